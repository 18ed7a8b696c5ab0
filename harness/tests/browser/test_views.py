"""What each view of the report shows."""

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from browser import PAGES, PageTest


class Views(PageTest):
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

    def test_the_scrubber_and_the_timeline_follow_the_mouse(self):
        for selector in ("#scrubber", ".surface"):
            self.open()
            self.all(selector)[0].click()
            self.assertEqual(self.texts("#frame"), ["frame 13"])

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
        self.assertEqual(self.texts("#parting"), ["position parts from the good build at frame 11."])
        self.assertEqual([self.lit(0)[0], self.lit(1)[0]], [10, 11])
        self.press(Keys.END)
        self.assertEqual([self.lit(0)[0], self.lit(1)[0]], [10, 30])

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

    def test_coverage_jumps_from_one_stretch_that_never_ran_to_the_next(self):
        self.open("#coverage", "failures.html", height=400)
        seen = []
        while len(seen) < 2 or seen[-1] != seen[0]:
            self.press("n")
            self.await_true(lambda: self.texts(".covered h3, .wanted") not in ([], *seen[-1:]), "a jump")
            self.assertEqual(len(self.all(".wanted.failing")), 1)
            self.assertTrue(self.is_in_view(".wanted") and self.is_in_view("#next-miss"))
            seen.append(self.texts(".covered h3, .wanted"))
        lines = [line for file, line in seen[1:] if file.endswith("block.h")]
        self.assertEqual(len(lines), 1)
        self.assertIn("draw_noise", lines[0])
        self.assertIn("firmware/tests/walker.h", [file for file, _ in seen])

    def test_the_filter_failed_finds_as_many_as_the_header_counts(self):
        self.open("#?filter=failed")
        self.assertEqual(self.texts("#totals .bad"), ["4 failed"])
        self.assertEqual("".join(self.texts(".mark")), "✕✕✕!")

    def test_the_page_of_physics_has_the_look_of_the_report(self):
        looks = []
        for page in ("suite.html", "physics.html"):
            self.open(page=page)
            looks.append([self.all(part)[0].value_of_css_property(name)
                          for part in ("header", "h1", "h2", ".panel", ".panel > h3")
                          for name in ("font-family", "font-size", "background-color", "padding-top")])
        self.assertEqual(*looks)
        self.assertEqual(self.texts("h2"), ["Physics of hopper.elf"])

    def test_no_view_shows_a_missing_value(self):
        self.open()
        for name in self.texts("#scenarios .name")[1:]:
            self.press("j")
            self.await_text("h2", name[:9] if "<" in name else name)
            self.assertNotRegex(self.texts("main")[0], "undefined|NaN|null|cannot be shown")

    def test_ten_thousand_frames_of_noise_stay_under_five_megabytes(self):
        self.assertLess((PAGES / "noise.html").stat().st_size, 5_000_000)
        self.open(page="noise.html")
        self.assertEqual(self.texts("#frame"), ["frame 10000"])
        last = self.lit()
        self.press(Keys.LEFT)
        self.assertNotEqual(self.lit(), last)
        self.press(Keys.HOME, Keys.RIGHT)
        self.assertRegex(self.texts("figcaption")[0], r"at frame 1\b")
