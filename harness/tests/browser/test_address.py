"""The address holds what is in view."""

from selenium.webdriver import Keys

from browser import PageTest


class Address(PageTest):
    def view(self):
        return (self.texts("h2")[0][-21:], *self.texts(".tabs [aria-current]"), *self.texts("#frame"),
                *self.each("#filter", "node.value"), len(self.all("#scenarios a")))

    def test_a_copy_a_reload_and_back_all_show_the_same(self):
        self.open("#6")
        self.press(Keys.HOME, *[Keys.RIGHT] * 6, "/", "walks &?")
        self.press(*[Keys.BACKSPACE] * 2, Keys.ESCAPE)
        wanted = ("walks a pixel a frame", "block_stuck.elf caught", "frame 7", "walks ", 3)
        self.assertEqual(self.view(), wanted)
        self.await_true(lambda: self.browser.current_url.endswith("#6/1?frame=7&filter=walks+"),
                        "the whole address")

        self.browser.refresh()
        self.await_text("#frame", "frame")
        self.assertEqual(self.view(), wanted)

        self.choose("walks back")
        self.assertEqual(self.view()[-3:], ("frame 2", "walks ", 3))
        self.browser.back()
        self.await_text("h2", "a pixel")
        self.assertEqual(self.view(), wanted)

    def test_tabs_keep_the_frame(self):
        self.open("#6/1?frame=20")
        self.press(Keys.RIGHT, Keys.RIGHT)
        self.all(".tabs a")[0].click()
        self.await_text(".tabs [aria-current]", "block.elf")
        self.assertEqual((self.texts("#frame"), self.lit()[0]), (["frame 22"], 22))

    def test_a_filter_may_hold_any_text(self):
        self.open()
        self.press("/", "</script> & ?#%")
        self.await_true(lambda: self.browser.current_url.endswith("%3F%23%25"), "the filter")
        self.browser.refresh()
        self.await_text("h2", "")
        self.assertEqual(self.each("#filter", "node.value"), ["</script> & ?#%"])

    def test_what_is_not_there_is_named(self):
        for address, missing in (("#999", "scenario 999"), ("#6/2", "bug build 2 of scenario 6"),
                                 ("#1/x", "bug build x of scenario 1"), ("#coverage/99", "such file")):
            self.open(address)
            self.assertEqual(self.texts("h2"), ["This report has no " + missing])
        self.all("main a")[0].click()
        self.await_text("h2", "walks further")
        self.open("#1?frame=999")
        self.assertEqual(self.texts("#notice, #frame"), ["frame 25", "There is no frame 999 here."])
