"""Uses the report's page as a person would. viewer.sh makes the pages and runs this."""

import os
import shutil
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PAGES = Path(os.environ["PAGES"])

# The x of each fully lit pixel in the top row of a canvas.
LIT_COLUMNS = """
  const row = arguments[0].getContext('2d').getImageData(0, 0, 128, 1).data;
  return [...Array(128).keys()].filter((x) => row[x * 4 + 2] > 200);"""


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless disable-gpu disable-quic no-first-run disable-background-networking "
                 "disable-component-update disable-sync disable-dev-shm-usage").split():
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Viewer(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, address="", page="suite.html", width=1400, scheme="light"):
        command = self.browser.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        command("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.browser.get("about:blank")
        self.browser.get((PAGES / page).as_uri() + address)
        self.await_text("h2", "")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)",
            selector)

    def await_text(self, selector, part):
        WebDriverWait(self.browser, 60, 0.02).until(
            lambda _: any(part in text for text in self.texts(selector)), f"{part} in {selector}")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def lit(self, canvas=0):
        return self.browser.execute_script(LIT_COLUMNS, self.all("canvas")[canvas])

    def test_opens_on_the_first_failure_at_its_failing_frame(self):
        self.open()
        self.assertEqual("".join(self.texts(".mark")), "✕✕✕!~✓✓–")
        (message,) = self.texts(".message")
        self.assertRegex(message, "^expected at least 48, got 20\nposition was last changed in frame 25")
        self.assertEqual(self.texts("#frame"), ["frame 25"])
        self.assertEqual(self.lit(), list(range(20, 28)))
        self.assertEqual(self.texts(".pad .held"), ["▶"])
        self.assertEqual(self.texts(".variable .reading"), ["20", "WALKING"])
        self.assertIn("at_least(48)", self.texts(".failing")[0])

    def test_keys_move_everything_to_one_frame(self):
        self.open()
        self.press(Keys.HOME, *[Keys.RIGHT] * 5, Keys.LEFT)
        self.assertEqual(self.texts("#frame"), ["frame 5"])
        self.assertEqual(self.lit(), list(range(8)))
        self.assertEqual(self.texts(".pad .held"), [])
        self.assertEqual(self.texts(".variable .reading"), ["0", "STANDING"])
        self.assertIn("game:run(5)", self.texts(".running")[0])
        self.press(" ")
        self.await_text("#frame", "frame 25")

    def test_the_scrubber_and_the_timeline_follow_the_mouse(self):
        for selector in ("#scrubber", ".surface"):
            self.open()
            self.all(selector)[0].click()
            self.assertEqual(self.texts("#frame"), ["frame 13"])

    def test_the_filter_and_the_list_work_by_keyboard(self):
        self.open()
        self.press("j")
        self.await_text("h2", "thinks within")
        self.press("/", "PASSES walks", Keys.ENTER)
        self.assertEqual(self.texts("#scenarios .name"), ["walks back", "walks a pixel a frame"])
        self.await_text("h2", "walks back")

    def test_a_blown_budget_shows_the_guilty_function(self):
        self.open("#2")
        self.assertEqual(self.texts(".cost .plot span"), ["budget 60,000"])
        self.assertEqual(len(self.all(".cost .reading .bad")), 1)
        self.assertRegex(self.texts(".profile table")[0], r"ponder\s+0 → 1")

    def test_a_golden_shows_expected_actual_and_difference(self):
        self.open("#3")
        self.assertEqual(self.texts(".golden figcaption"),
                         ["Expected", "Actual", "Difference: 64 pixels"])
        self.assertEqual([self.lit(i)[0] for i in range(3)], [0, 4, 0])

    def test_text_stays_text(self):
        self.open("#4")
        self.assertIn("</script><img src=x onerror=alert(1)> & \\x1B[31m", self.texts("h2")[0])
        self.assertEqual(self.texts(".message"), ["<b>bold</b>"])
        self.assertEqual(self.all("img"), [])

    def test_a_caught_bug_stands_beside_the_good_build(self):
        self.open("#6")
        self.assertEqual([self.lit(0)[0], self.lit(1)[0]], [10, 30])
        self.assertRegex(self.texts(".options")[0],
                         r"position parts from the good build at frame 11\b")

    def test_two_builds_stand_side_by_side_with_their_costs(self):
        self.open(page="diff.html")
        self.await_text("h2", "the builds part in frame 3")
        self.assertEqual([text[:3] for text in self.texts(".screens figcaption")][:2], ["New", "Old"])
        self.assertIn("canvas[200]", self.texts(".variable")[0])
        self.assertRegex(self.texts(".cost table")[0], r"flash, bytes\s+[\d,]+\s+[\d,]+\s+\+6 ")

    def test_coverage_leads_to_the_lines_that_never_ran(self):
        self.open()
        self.all("#coverage-link")[0].click()
        self.await_text("td a", "block.h")
        self.browser.find_element(By.PARTIAL_LINK_TEXT, "block.h").click()
        self.await_text(".failing", "canvas[i] = w;")

    def test_no_view_shows_a_missing_value(self):
        self.open()
        for name in self.texts("#scenarios .name")[1:]:
            self.press("j")
            self.await_text("h2", name[:9] if "<" in name else name)
            self.assertNotRegex(self.texts("main")[0], "undefined|NaN|null|cannot be shown")

    def test_a_phone_needs_no_sideways_scrolling_and_dark_is_dark(self):
        for address in ("#2", "#3", "#4", "#6", "#coverage"):
            self.open(address, width=360, scheme="dark")
            self.assertEqual(self.browser.execute_script(
                "return document.documentElement.scrollWidth > innerWidth"), False, address)
        self.assertEqual(self.all("body")[0].value_of_css_property("background-color"),
                         "rgba(16, 19, 24, 1)")

    def test_ten_thousand_frames_of_noise_stay_under_five_megabytes(self):
        self.assertLess((PAGES / "noise.html").stat().st_size, 5_000_000)
        self.open(page="noise.html")
        self.assertEqual(self.texts("#frame"), ["frame 10000"])
        last = self.lit()
        self.press(Keys.LEFT)
        self.assertNotEqual(self.lit(), last)
        self.press(Keys.HOME, Keys.RIGHT)
        self.assertRegex(self.texts("figcaption")[0], r"at frame 1\b")


if __name__ == "__main__":
    unittest.main()
