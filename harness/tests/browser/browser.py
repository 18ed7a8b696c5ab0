"""Uses a page as a person would. e2e/viewer.sh makes the pages, and runs the tests beside this."""

import atexit
import functools
import os
import shutil
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from marionette import start_firefox

PAGES = Path(os.environ.get("PAGES", ".")).absolute()
IS_FIREFOX = os.environ.get("TESTED_BROWSER") == "firefox"
needs_chromium = unittest.skipIf(IS_FIREFOX, "only Chromium can pose as a phone")

# The x of each fully lit pixel in the top row of a canvas.
LIT_COLUMNS = """
  const row = arguments[0].getContext('2d').getImageData(0, 0, 128, 1).data;
  return [...Array(128).keys()].filter((x) => row[x * 4 + 2] > 200);"""


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless disable-gpu disable-quic no-first-run disable-background-networking "
                 "disable-component-update disable-sync disable-dev-shm-usage").split():
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@functools.cache
def the_browser():
    browser = start_firefox() if IS_FIREFOX else start_chromium()
    atexit.register(browser.quit)
    return browser


class Page:
    @property
    def browser(self):
        return the_browser()

    def open(self, address="", page="suite.html", width=1400, height=900, scheme="light"):
        if IS_FIREFOX:
            self.browser.set_window_rect(width=width, height=height)
        else:
            command = self.browser.execute_cdp_cmd
            command("Emulation.setDeviceMetricsOverride",
                    {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
            command("Emulation.setEmulatedMedia",
                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.browser.get("about:blank")
        self.browser.get((PAGES / page).as_uri() + address)
        self.await_text("h2", "")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def each(self, selector, expression):
        """The JavaScript expression, for each `node` that the selector finds."""
        return self.browser.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map((node) => {expression})",
            selector)

    def texts(self, selector):
        return self.each(selector, "node.innerText")

    def is_in_view(self, selector):
        (box,) = self.each(selector, "({ ...node.getBoundingClientRect().toJSON(), innerHeight })")
        return box["top"] >= 0 and box["bottom"] <= box["innerHeight"]

    def await_true(self, test, what):
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: test(), what)

    def await_text(self, selector, part):
        self.await_true(lambda: any(part in text for text in self.texts(selector)),
                        f"{part} in {selector}")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def choose(self, name):
        """Opens the scenario whose name has that text."""
        self.browser.find_element(By.PARTIAL_LINK_TEXT, name).click()
        self.await_text("h2", name)

    def lit(self, canvas=0):
        return self.browser.execute_script(LIT_COLUMNS, self.all("canvas")[canvas])


class PageTest(Page, unittest.TestCase):
    def tearDown(self):
        if not IS_FIREFOX:
            self.assertEqual(self.browser.get_log("browser"), [])
