"""Narrow windows, and fingers."""

from browser import PageTest, needs_chromium


class Layout(PageTest):
    def test_no_table_is_cut_at_1280_pixels(self):
        for address, page in (("#2", "suite.html"), ("#coverage", "suite.html"), ("", "diff.html")):
            self.open(address, page, width=1280)
            self.assertEqual(set(self.each(".scrolls", "node.scrollWidth - node.clientWidth")), {0})

    @needs_chromium
    def test_a_phone_needs_no_sideways_scrolling_and_dark_is_dark(self):
        for address in ("#2", "#3", "#4", "#6", "#coverage"):
            self.open(address, width=360, scheme="dark")
            self.assertEqual(set(self.each("html, .scrolls", "node.scrollWidth - node.clientWidth")),
                             {0}, address)
        self.assertEqual(self.all("body")[0].value_of_css_property("background-color"),
                         "rgba(16, 19, 24, 1)")

    def touch(self, *moves):
        """Puts a finger on the middle of the timeline, moves it by each (x, y), and lifts it."""
        self.each(".surface", "node.scrollIntoView({ block: 'center' })")
        (box,) = self.each(".surface", "node.getBoundingClientRect().toJSON()")
        before = self.browser.execute_script("return scrollY")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        events = [("touchStart", [{"x": x, "y": y}]),
                  *[("touchMove", [{"x": x + across, "y": y + down}]) for across, down in moves],
                  ("touchEnd", [])]
        for kind, points in events:
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent",
                                         {"type": kind, "touchPoints": points})
        return before

    @needs_chromium
    def test_a_finger_scrolls_over_the_timeline_and_seeks_only_by_a_tap_or_sideways(self):
        self.open(width=360, height=640)
        self.assertGreater(self.each("#scrubber", "node.clientWidth")[0], 280)
        self.touch()
        self.await_text("#frame", "frame 13")
        self.touch((-20, 1), (-60, 2), (-120, 3))
        self.await_true(lambda: self.texts("#frame") == ["frame 1"], "the first frame")
        before = self.touch((1, 20), (2, 60), (3, 120))
        self.await_true(lambda: self.browser.execute_script("return scrollY") < before, "scrolling")
        self.assertEqual(self.texts("#frame"), ["frame 1"])
