"""Grading with scripted keys, and by the screen."""
import json

from harness import Case
from samples import ECHO, GAME, settings

SOLUTION = settings() + GAME
CLASS = {
    "right": "# Another comment, so other settings.\n" + settings(128) + GAME,
    "long-steps": SOLUTION.replace("addi $s0, $s0, 4", "addi $s0, $s0, 8"),
    "leaves-a-trail": SOLUTION.replace("sw   $t1, ($s0)", ""),
    "draws-nothing": "lw $t0, 0xffff0000\nagain: lw $t0, 0xffff0004\nj again\n",
}
BITMAP = "bitmap: {size: 64, unit: 8, base: gp}\n"


class Grading(Case):
    def run_grader(self, assignment, submissions, status=0):
        self.write("assignment.yaml", "name: Dot\n" + assignment)
        for name, source in submissions.items():
            self.write(f"class/{name}.asm", source)
        return self.phobos("grade", "assignment.yaml", "class", "-o", "results", status=status)

    def grade(self, assignment, submissions=CLASS):
        """The results of the tests of each submission."""
        self.run_grader(assignment, submissions)
        results = json.loads((self.folder / "results" / "results.json").read_text())
        return {graded["id"]: graded["tests"] for graded in results["submissions"]}

    def passes(self, *arguments):
        return {name: "".join("+" if test["verdict"] == "pass" else "-" for test in tests)
                for name, tests in self.grade(*arguments).items()}

    def test_against_the_reference_with_the_settings_of_its_comment(self):
        self.write("solution.asm", SOLUTION)
        self.assertEqual(self.passes("""
reference: solution.asm
tests:
  - {keys: "<5ms><stop>", screen: reference}
  - {keys: "dd<5ms><stop>", screen: reference}
  - {keys: "dd<5ms><stop>", screen: {at: [2, 0], size: 6x8, colour: reference}}
  - {keys: "dd<5ms><stop>"}
"""), {"right": "++++", "long-steps": "+---", "leaves-a-trail": "+-+-", "draws-nothing": "----"})

    def test_by_units_areas_and_rows(self):
        self.assertEqual(self.passes(BITMAP + """
tests:
  - {keys: "d<5ms><stop>", screen: {at: [1, 0], colour: "#ff0000"}}
  - {keys: "d<5ms><stop>", screen: {at: [0, 1], size: 8x7, color: 0x0000ff}}
  - keys: "d<5ms><stop>"
    screen: [{colour: 0xff}, {at: [1, 0], colour: 0xff0000}]
  - keys: "d<5ms><stop>"
    screen:
      colours: {r: 0xff0000, b: 0xff}
      rows: |
        ?rb
        bbb
  - {keys: "<5ms><stop>", screen: {rows: ".."}}
"""), {"right": "++++-", "long-steps": "-+---", "leaves-a-trail": "++-+-", "draws-nothing": "----+"})

    def test_feedback_shows_the_difference_and_who_drew_it(self):
        results = self.grade(BITMAP + """
tests:
  - keys: "d<5ms><stop>"
    screen: {rows: brb, colours: {r: 0xff0000, b: 0xff}}
""")
        trail = results["leaves-a-trail"][0]
        self.assertEqual((trail["verdict"], trail["summary"]),
                         ("wrong-answer", "the screen has #ff0000 in column 0, row 0, not #0000ff"))
        for part in "d<5ms><stop>", "sw   $t2, ($s0)", "aba?????   bbaaaaaa\n", "a #0000ff  b #ff0000":
            self.assertIn(part, trail["detail"])
        self.assertIn("Nothing was stored at its address, 0x10008000", results["draws-nothing"][0]["detail"])

    def test_the_mmio_display_is_the_output(self):
        self.assertEqual(self.passes("tests: [{keys: hello., stdout: HELLO}]",
                                     {"right": ECHO, "lower": ECHO.replace("0xdf", "0xff")}),
                         {"right": "+", "lower": "-"})

    def test_keys_in_the_options_are_a_default(self):
        results = self.grade("options: {keys: ab.}\ntests: [{stdout: AB}, {keys: c., stdout: C}, {stdout: X}]",
                             {"s": ECHO})
        self.assertEqual([test["verdict"] for test in results["s"]], ["pass", "pass", "wrong-answer"])
        self.assertIn("Keys:\n    ab.", results["s"][2]["detail"])

    def test_a_key_may_be_a_nul(self):
        self.assertEqual(self.passes('tests: [{keys: "a\\0b.", stdout: "A\\0B"}]', {"s": ECHO}), {"s": "+"})

    def test_with_mmio_the_input_is_keys(self):
        number = "li $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\n"
        self.assertEqual(self.passes('options: {mmio: true}\ntests: [{stdin: "7\\nab.", stdout: 7AB},'
                                     '{keys: c, stdin: "7\\nab.", stdout: 7CAB}]', {"s": number + ECHO}), {"s": "++"})

    def test_the_display_delay_counts_and_the_speed_does_not(self):
        def steps(options):
            result = self.grade(f"options: {{{options}}}\ntests: [{{keys: abc., stdout: ABC}}]", {"s": ECHO})["s"][0]
            self.assertEqual(result["verdict"], "pass")
            return result["steps"]
        self.assertGreater(steps("display_delay: 100000"), 200000)
        self.assertEqual(steps("speed: 10, no_devices: true"), steps(""))

    def test_a_bitmap_in_the_options_is_a_default(self):
        self.assertEqual(self.passes("""
options: {bitmap: 64, bitmap_unit: 8, bitmap_base: gp}
tests:
  - {keys: "d<5ms><stop>", screen: {at: [1, 0], colour: 0xff0000}}
  - {keys: "d<5ms><stop>", bitmap: {size: 8x64}, screen: {at: [0, 1], colour: 0xff0000}}
  - {keys: "d<5ms><stop>", bitmap: {base: heap}, screen: {colour: 0}}
""", {"s": GAME}), {"s": "+++"})

    def test_a_submission_with_absurd_settings_fails_alone(self):
        results = self.grade("tests: [{keys: q, screen: {at: [7, 7], colour: 0xff}}]",
                             {"right": SOLUTION, "huge": settings(9999) + GAME, "tiny": settings(8) + GAME})
        self.assertEqual(results["right"][0]["verdict"], "pass")
        self.assertIn("4096", results["huge"][0]["summary"])
        self.assertIn("1 by 1 units", results["tiny"][0]["summary"])

    def test_mistakes_in_the_assignment(self):
        self.write("solution.asm", GAME)
        for test, cause in (
                ("keys: '<soon>', stdout: x", "'<soon>'"), ("screen: {colour: red}", "0xff8000"),
                ("screen: {at: 3, colour: 0}", "[3, 4]"), ("screen: {at: [0, 0]}", "give a 'colour'"),
                ("screen: {rows: 'ab'}", "what 'a' is"), ("screen: {rows: \"..\\n.\"}", "row 2"),
                ("bitmap: {base: top}, stdout: x", "heap"), ("keys: q, screen: reference", "leaves the screen black")):
            with self.subTest(test):
                done = self.run_grader("reference: solution.asm\ntests: [{" + test + "}]", CLASS, status=None)
                self.assertNotEqual(done.returncode, 0)
                self.assertRegex(done.stderr, r"assignment\.yaml:3: ")
                self.assertIn(cause, done.stderr)
