"""Grading again into the same folder: whose grade changed and why, and --only."""
from grading import RIGHT, SIX, WRONG, Grading

CLASS = {"ana.asm": RIGHT, "bo.asm": WRONG, "cy.asm": WRONG}
LATE = SIX + "due: 2025-03-01\ntime_zone: UTC\nlate: 50%\n"


class Regrading(Grading):
    def changes(self):
        """Each changed student's scores and causes, whose words the summary and the report must show too."""
        changes = self.results.get("grade_changes", [])
        for reason in [reason for change in changes for reason in change["reasons"]]:
            self.assertIn(reason["text"], self.done.stdout)
            self.assertIn(reason["text"].replace("'", "&#39;"), self.read("out/report.html"))
        return {change["id"]: (change["old_score"], change["new_score"], *(each["cause"] for each in change["reasons"]))
                for change in changes}


class Changes(Regrading):
    def test_a_mended_test(self):
        self.grade(SIX, CLASS)
        self.assertNotIn("changed", self.done.stdout.lower())
        self.grade(SIX.replace("'6'", "'7'"), CLASS)
        self.assertEqual(self.changes(), {"ana": (10, 0, "test"), "bo": (0, 10, "test"), "cy": (0, 10, "test")})
        self.assertIn("  bo: from 0 to 10\n      test 'prints six' went from 0 (wrong-answer) to 10 (pass)\n",
                      self.done.stdout)

    def test_a_new_submission_and_a_new_class(self):
        self.grade(SIX, CLASS)
        self.grade(SIX, {"ana.asm": "# the same grade\n" + RIGHT, "bo.asm": RIGHT, "di.asm": RIGHT})
        self.assertEqual(self.changes(), {"bo": (0, 10, "submission", "test"), "cy": (0, 0, "student-removed"),
                                          "di": (0, 10, "student-added")})
        self.assertIn("di: from no grade to 10", self.done.stdout)

    def test_tests_added_removed_and_reweighted(self):
        self.grade(SIX + "  - {name: old, points: 2, stdout: '7'}\n", CLASS)
        self.grade("name: Six\ntests: [{name: new, stdout: '7'}, {name: prints six, points: 5, stdout: '6'}]", CLASS)
        self.assertEqual([each["text"] for each in self.results["assignment_changes"]],
                         ["full marks went from 12 to 6", "test 'new' was added",
                          "test 'prints six' is worth 5, not 10", "test 'old' was removed"])
        self.assertEqual(self.changes()["ana"], (10, 5, "test"))
        self.assertEqual(self.changes()["bo"], (2, 1, "test-added", "test-removed"))

    def test_rules_lateness_and_adjustments(self):
        self.write("times.csv", "id,submitted\nana,2025-03-02 10:00\n")
        self.write("marks.csv", "id,points,comment\nana,1,Appeal\n")
        self.grade(LATE + "rules: [{name: Old, forbid: li, deduct: 1}]", CLASS)
        self.grade(LATE + "rules: [{name: New, forbid: li, deduct: 2}]", CLASS, "--times", "times.csv",
                   "--adjust", "marks.csv")
        self.assertEqual(self.changes(), {"ana": (9, 5, "rule", "rule", "lateness", "adjustment")})
        self.assertEqual([each["text"] for each in self.results["grade_changes"][0]["reasons"]],
                         ["the rule 'Old' no longer costs 1", "the rule 'New' now costs 2",
                          "lateness leaves 50%, not 100% (1 day late)", "adjusted: +1 (Appeal)"])

    def test_a_set_score_does_not_hide_a_change(self):
        self.write("marks.csv", "id,score\nbo,5\n")
        self.grade(SIX, CLASS, "--adjust", "marks.csv")
        self.grade(SIX, {**CLASS, "bo.asm": RIGHT})
        self.assertEqual(self.changes(), {"bo": (5, 5, "submission", "test", "adjustment")})
        self.assertEqual(self.listed("set-lower"), {"5, where the work earns 10": ["bo"]})

    def test_a_grade_after_an_internal_error(self):
        judged = "name: T\ntests: [{judge: [sh, -c, '%s']}]"
        self.grade(judged % "exit 3", {"a.asm": RIGHT}, status=70)
        self.grade(judged % "echo fail", {"a.asm": RIGHT})
        self.assertEqual(self.changes(), {"a": (0, 0, "test")})
        self.assertTrue(self.results["grade_changes"][0]["had_no_grade"])

    def test_a_merge_keeps_the_changes_and_a_regrade_starts_anew(self):
        self.grade(SIX, CLASS)
        self.grade(SIX, {**CLASS, "bo.asm": RIGHT})
        before = self.tree("out")
        self.merge("out")
        self.assertEqual(self.tree("out"), before)
        self.grade(SIX, {**CLASS, "bo.asm": RIGHT})
        self.assertEqual(self.changes(), {})
        self.assertIn("This run changed no grade.", self.done.stdout)

    def test_merged_shards_say_the_same_as_one_run(self):
        self.grade(SIX, CLASS)
        self.phobos("grade", "merge", "out", "-o", "whole")
        self.write("class1/bo.asm", RIGHT)
        self.phobos("grade", "a.yaml", "class1", "-o", "whole", "-j", 3)
        for number in 1, 2:
            self.phobos("grade", "a.yaml", "class1", "--shard", f"{number}/2", "-o", f"s{number}")
        self.merge("s1", "s2")
        self.assertEqual(list(self.changes()), ["bo"])
        self.assertEqual(self.tree("out"), self.tree("whole"))

    def test_another_assignment_is_not_compared(self):
        self.grade(SIX, CLASS)
        self.grade("name: Seven\ntests: [{stdout: '7'}]", CLASS)
        self.assertEqual(self.changes(), {})
        self.assertIn("replace the results of 'Six'", self.done.stdout)

    def test_other_files_in_the_folder_stay(self):
        self.grade(SIX, CLASS)
        self.write("out/similarity.json", "{}")
        self.grade(SIX, {"ana.asm": WRONG})
        self.assertEqual(self.read("out/similarity.json"), "{}")


class Only(Regrading):
    def test_late_work_is_not_made_punctual_by_having_no_time(self):
        self.write("times.csv", "id,submitted\nana,2025-03-02 10:00\n")
        self.grade(LATE, CLASS, "--times", "times.csv")
        self.grade(LATE, CLASS, "--only", "ana", status=64)
        self.assertIn("give its time with --times", self.done.stderr)
        self.assertEqual(self.scores(LATE, CLASS, "--only", "ana", "--times", "times.csv")["ana"], 5)

    def test_the_others_are_kept_whole(self):
        before = self.grade(SIX, CLASS)
        feedback = self.read("out/feedback/cy.txt")
        after = self.grade(SIX, {"ana.asm": WRONG, "bo.asm": RIGHT, "cy.asm": RIGHT}, "--only", "bo")
        self.assertEqual(after, {**before, "bo": after["bo"]})
        self.assertEqual(self.read("out/feedback/cy.txt"), feedback)
        self.assertEqual(self.changes(), {"bo": (0, 10, "submission", "test")})
        self.assertEqual(self.results["review"], [])

    def test_several_and_new_students(self):
        self.grade(SIX, CLASS)
        everybody = {f"{name}.asm": RIGHT for name in ("ana", "bo", "cy", "di", "ed")}
        self.assertEqual(self.scores(SIX, everybody, "--only", "BO, cy", "--only", "di"),
                         {"ana": 10, "bo": 10, "cy": 10, "di": 10})
        self.assertEqual(self.listed("not-chosen"), {"": ["ed"]})

    def test_one_file_that_came_by_mail(self):
        self.grade(SIX, {"one_11_90_a.asm": RIGHT, "two_12_91_a.asm": WRONG, "stray.txt": "x"})
        self.assertEqual(self.scores(SIX, {"12.asm": RIGHT}, "--only", "two"), {"11": 10, "12": 10})
        self.assertEqual([(row[0], row[5]) for row in self.table("out/canvas.csv")[2:]], [("one", "10"), ("two", "10")])
        self.assertEqual(len(self.results["unmatched_files"]), 1)

    def test_what_there_is_to_review_goes_with_each_result(self):
        assignment = SIX + "sources: hw.asm\n"
        self.grade(assignment, {"ana/x.asm": RIGHT, "bo/x.asm": RIGHT})
        self.grade(assignment, {"ana/hw.asm": RIGHT, "bo/hw.asm": RIGHT}, "--only", "bo")
        self.assertEqual(self.listed("file-guessed"), {"x.asm was graded as hw.asm": ["ana"]})

    def test_adjustments(self):
        self.write("marks.csv", "id,points\nana,-1\nbo,1\n")
        self.grade(SIX, CLASS, "--adjust", "marks.csv")
        self.assertEqual(self.scores(SIX, CLASS, "--only", "bo"), {"ana": 9, "bo": 1, "cy": 0})
        self.write("marks.csv", "id,points\nbo,2\ncy,3\n")
        self.assertEqual(self.scores(SIX, CLASS, "--only", "bo", "--adjust", "marks.csv"), {"ana": 9, "bo": 2, "cy": 0})
        self.assertEqual(self.listed("adjustment-waiting"), {"": ["cy"]})

    def test_a_mended_test_is_allowed_and_listed_until_all_have_had_it(self):
        mended = SIX.replace("'6'", "'7'")
        self.grade(SIX, CLASS)
        self.assertEqual(self.scores(mended, CLASS, "--only", "bo"), {"ana": 10, "bo": 10, "cy": 0})
        self.assertEqual(self.listed("earlier-assignment"), {"": ["ana", "cy"]})
        self.grade(mended, CLASS, "--only", "cy")
        self.assertEqual(self.listed("earlier-assignment"), {"": ["ana"]})
        self.grade(SIX, CLASS, "--only", "bo,cy")
        self.assertEqual(self.listed("earlier-assignment"), {})

    def test_what_is_refused(self):
        self.grade(SIX, CLASS, "--only", "bo", status=66)
        self.assertIn("needs the results of the whole class", self.done.stderr)
        self.grade(SIX, CLASS)
        before = self.tree("out")
        self.write("s.csv", "id\nana\nbo\n")
        for assignment, files, options, status, message in [
                (SIX + "  - {stdout: '7'}", CLASS, ["bo"], 66, "had 1 test and has 2 now"),
                (SIX.replace("10", "5"), CLASS, ["bo"], 66, "test 'prints six' has another"),
                (SIX.replace("Six", "Seven"), CLASS, ["bo"], 66, "are of 'Six'"),
                (SIX, CLASS, ["anna"], 64, "'anna' fits no student; did you mean 'ana'?"),
                (SIX, CLASS, [","], 64, "names nobody"),
                (SIX, {"ana.asm": RIGHT}, ["bo"], 64, "nothing from 'bo'"),
                (SIX, {"ana.asm": RIGHT}, ["bo", "--sheet", "s.csv"], 64, "nothing from 'bo'"),
                (SIX, CLASS, ["bo", "--shard", "1/2"], 64, "cannot go with --shard")]:
            self.grade(assignment, files, "--only", *options, status=status)
            self.assertIn(message, self.done.stderr)
        self.assertEqual(self.tree("out"), before)
