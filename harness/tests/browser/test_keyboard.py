"""The page by keyboard alone."""

from selenium.webdriver import Keys

from browser import PageTest


class Keyboard(PageTest):
    def has_focus(self, selector):
        return self.browser.execute_script("return document.activeElement.matches(arguments[0])",
                                           selector)

    def focus(self, selector):
        self.browser.execute_script("arguments[0].focus()", self.all(selector)[0])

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

    def test_the_filter_and_the_list_work(self):
        self.open()
        self.press("j")
        self.await_text("h2", "thinks within")
        self.press("/", "PASSES walks", Keys.ENTER)
        self.assertEqual(self.texts("#scenarios .name"), ["walks back", "walks a pixel a frame"])
        self.await_text("h2", "walks back")
        self.press("/", Keys.DOWN, Keys.DOWN, " ")
        self.await_text("h2", "a pixel")
        self.assertTrue(self.has_focus(".surface"))

    def test_the_timeline_is_two_presses_away_and_the_list_is_one_stop(self):
        self.open()
        self.press(Keys.TAB, Keys.ENTER)
        self.assertTrue(self.has_focus(".surface"))
        self.press("/", Keys.TAB)
        self.assertTrue(self.has_focus("#scenarios [aria-current]"))
        self.press(Keys.TAB)
        self.assertTrue(self.has_focus("main *"))
        self.press("t")
        self.assertTrue(self.has_focus(".surface"))

    def test_arrows_and_space_act_on_what_has_the_focus(self):
        self.open("#6/1?frame=9")
        self.focus(".tabs a")
        self.press(Keys.LEFT, Keys.HOME, " ")
        self.await_text(".tabs [aria-current]", "block.elf")
        self.assertEqual(self.texts("#play, #frame"), ["Play", "frame 9"])

        self.open(page="noise.html")
        self.focus("select")
        self.press(Keys.UP)
        self.assertEqual(self.texts("#frame, .axis span"), ["frame 10000", "frame 9971", "frame 10000"])
        self.press("t", Keys.LEFT)
        self.assertEqual(self.texts("#frame"), ["frame 9999"])
