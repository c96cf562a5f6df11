"""A score above full marks, in every file of the results."""
import json

from grading import RIGHT, SIX, WRONG, Grading

BONUS = SIX + "  - {name: bonus, points: 2, extra_credit: true, stdout: {numbers: [6]}}\n"


class ExtraCredit(Grading):
    def test_results_feedback_and_report(self):
        graded = self.grade(BONUS, {"one_11_90_a.asm": RIGHT, "two_12_91_a.asm": WRONG})["11"]
        self.assertEqual((graded["score"], graded["max_score"]), (12, 10))
        self.assertEqual([test.get("extra_credit") for test in graded["tests"]], [None, True])
        self.assertIn("PASS  2/2  bonus (extra credit)\n", self.read("out/feedback/11.txt"))
        self.assertEqual(self.sums("11"), [(10, "Tests, out of 10"), (2, "Tests, extra credit")])
        self.assertIn("1 with full marks, 1 of them with more", self.done.stdout)
        self.assertRegex(self.read("out/report.html"), r"<div>1<svg[^>]*></svg><small>&gt;100%")
        self.assertEqual(self.table("out/canvas.csv")[2][5], "12")
        before = self.tree("out")
        self.merge("out")
        self.assertEqual(self.tree("out"), before)

    def test_a_section_of_its_own(self):
        self.grade(SIX + "sections: [{name: More, extra_credit: true, tests: [{points: 3, stdout: 6}]}]",
                   {"a.asm": RIGHT, "b.asm": WRONG})
        self.assertEqual(self.sums("a"), [(10, "Tests, out of 10"), (3, "More, extra credit")])
        self.assertEqual(self.sums("b"), [(0, "Tests, out of 10"), (0, "More, extra credit")])

    def test_sites_that_may_not_count_it(self):
        self.grade(BONUS, {"Ana_21_assignsubmission_file/a.asm": RIGHT})
        self.assertEqual(self.table("out/moodle.csv")[1][2], "10")
        self.assertEqual(self.listed("above-maximum"), {"Moodle would skip 12, so it is uploaded as 10": ["21"]})
        self.write("s.csv", "Username,Six Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#ana,,#\n")
        self.grade(BONUS, {"ana.asm": RIGHT}, "--sheet", "s.csv")
        self.assertEqual(self.table("out/brightspace.csv")[1][1], "12")
        self.assertEqual(self.listed("above-maximum"), {"12 of 10 is uploaded as it is": ["ana"]})

    def test_gradescope(self):
        self.write("a.yaml", BONUS)
        self.write("root/submission/a.asm", RIGHT)
        self.phobos("grade", "autograder", "a.yaml", "root")
        results = json.loads(self.read("root/results/results.json"))
        self.assertEqual(results["score"], 12)
        self.assertEqual([(test["name"], test["score"], test["max_score"]) for test in results["tests"]],
                         [("prints six", 10, 10), ("bonus (extra credit: 2)", 2, 0)])
