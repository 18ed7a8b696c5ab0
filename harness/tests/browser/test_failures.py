"""What the page says of the failures in fixtures/runner/page/, and of the examples' bug builds."""

import json

from browser import PAGES, PageTest


class Failures(PageTest):
    def show(self, name, page="failures"):
        """Opens a scenario by its name, and returns its result."""
        results = json.loads((PAGES / f"{page}.json").read_text())["scenarios"]
        (scenario,) = [result for result in results if name in result["name"]]
        self.open(f"#{scenario['number']}", f"{page}.html")
        return scenario

    def test_the_failing_variable_is_the_top_lane(self):
        for name, lane in (("forty bytes", "canvas[5]"), ("by pairs", "canvas[110]"),
                           ("a field of a copy", "dot.state"), ("an element of a copy", "canvas[700]"),
                           ("a whole array", "canvas[110]"), ("a wait", "position")):
            self.show(name)
            self.assertEqual(self.texts(".lane b")[0], lane, name)

    def test_no_variable_vanishes_unmentioned(self):
        for name, read in (("forty bytes", 40), ("by pairs", 1024), ("an element of a copy", 1024)):
            self.show(name)
            self.all("#unfold")[0].click()
            left_out = read - len(self.all(".variable"))
            self.assertEqual(left_out > 0, read > 40)
            self.assertEqual(f"no room for {left_out} more variables" in self.texts(".options")[0],
                             left_out > 0, name)

    def test_a_helper_is_quoted_with_or_without_a_trace(self):
        for name, line in (("in a helper", "at_least(48)"), ("before any frame", "error(")):
            self.show(name)
            self.assertEqual(self.texts(".excerpt h3"), ["fixtures/runner/page/_helper.lua"])
            self.assertIn(line, self.texts(".excerpt .failing")[0])

    def test_the_buttons_last_held_are_named_and_frames_are_links(self):
        self.show("in a helper")
        self.assertIn("frame 6, after releasing right at frame 4", self.texts(".verdict p")[0])
        self.assertRegex(self.texts(".message .call")[0], r"^walk_until \(block.h:\d+\)$")
        self.all(".message .link")[0].click()
        self.assertEqual(self.texts("#frame, .pad .held"), ["frame 4", "▶"])

    def test_one_frame_and_a_bell(self):
        self.show("one frame")
        self.assertEqual(self.texts("option"), ["1 frame"])
        self.assertIn(r"one frame \x07 \u202E", self.texts("h2")[0])

    def test_the_worst_work_is_the_worst_and_is_set_beside_another_frame(self):
        run = self.show("slow before its budget")["run"]
        self.assertEqual(self.texts(".profile h3"), [f"Worst work: frame 4, {run['work_max']:,} cycles"])
        self.assertRegex(self.texts(".profile table")[0], r"ponder\s+0 → 1")

    def test_a_bug_build_opens_where_it_first_parts(self):
        for name, parting in (("speed builds", "hat.x parts from the good build at frame 4."),
                              ("most crowded", "The work parts from the good build at frame 5.")):
            self.show(name, "examples")
            self.assertEqual(self.texts("#parting"), [parting])
            self.assertEqual(self.texts("#frame"), [parting[-8:-1]])
        self.show("only the picture")
        self.assertEqual(self.texts("#parting"), ["The picture parts from the good build at frame 11."])

    def test_the_good_build_gets_what_a_search_found(self):
        bug = self.show("nothing snags", "examples")["catches"][0]
        self.assertRegex(self.texts("#parting")[0], r"^hero.[xy] parts from the good build at frame")
        self.all(".verdict p .link")[0].click()
        self.assertEqual(self.texts("#frame"), [f"frame {bug['frames']}"])
        self.assertEqual(self.texts(".stage figcaption"), ["Bug doors-box.elf", "Good doors.elf"])
        self.assertEqual(self.each(".finding img", "node.naturalWidth > 0"), [True])
        self.assertIn("with the inputs that broke it", self.texts(".finding pre")[0])

    def test_a_bug_that_was_measured_is_shown_on_presses_that_a_search_found(self):
        scenario = self.show("runs and jumps as it did", "examples")
        for build in range(1, len(scenario["catches"]) + 1):
            self.open(f"#{scenario['number']}/{build}", "examples.html")
            (frame,) = self.texts("#frame")
            self.assertIn(f"parts from the good build at {frame}.", self.texts("#parting")[0])
            self.assertIn("caught this bug by measuring", self.texts(".witness")[0])

    def test_a_bug_that_left_no_frames_says_how_to_see_it(self):
        self.show("is caught outside the frames")
        self.assertEqual(self.texts("#parting"), ["These frames are the same in the good build."])
        self.assertIn("ardujig diff build/firmware/tests/twin.elf", self.texts("#unseen")[0])
