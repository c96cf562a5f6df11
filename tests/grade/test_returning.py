"""Feedback on its way back to a site: as a ZIP, and in a column of comments."""
import csv
import html
import io
import os
import re
import zipfile

from grading import RIGHT, SIX, WRONG, Grading, printing

MOODLE = {"Ana One_21_assignsubmission_file/a.asm": RIGHT, "Bo Two_22_assignsubmission_file/a.asm": WRONG}
WORKSHEET = [["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)", "Feedback comments"],
             ["Participant 21", "Ana One", "", "20.00", "-", ""], ["Participant 22", "Bo Two", "", "20.00", "-", ""]]


def shown(cell):
    """The feedback in a comment, as a browser shows it."""
    return html.unescape(re.fullmatch(r"<pre>((?:[^<>]|<br>)*)</pre><p><small>phobos \w+</small></p>", cell)[1]
                         .replace("<br>", "\n"))


class Returning(Grading):
    def sheet(self, rows):
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        self.write("s.csv", text.getvalue())
        return "--sheet", "s.csv"

    def packed(self, site):
        with zipfile.ZipFile(self.folder / f"out/{site}-feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}


class Zips(Returning):
    def test_canvas(self):
        export = [["Student", "ID", "Section", "Six (7)"], ["Points Possible", "", "", "10"],
                  ["Núñez_2, José", "11", "A", ""], ["李 2", "12", "A", ""], ["Text", "13", "A", ""],
                  ["Absent", "14", "A", ""], ["Excused", "15", "A", "EX"]]
        self.grade(SIX, {"one_LATE_11_901_hw_2.asm": RIGHT, "two_12_902_a.asm": WRONG, "two_12_903_b.pdf": "%PDF",
                         "three_13_text.html": "<div>nop</div>", "five_15_905_a.asm": RIGHT}, *self.sheet(export))
        self.assertEqual(self.packed("canvas"), {"nunezjose_11_901_feedback.txt": self.read("out/feedback/11.txt"),
                                                 "student_12_902_feedback.txt": self.read("out/feedback/12.txt")})
        self.assertEqual(sorted(self.listed("no-feedback-file").values()), [["13"], ["14"], ["15"]])

    def test_canvas_quizzes_and_anonymous_ids_get_none(self):
        for name in "one_sample11_question_5_901_a.asm", "anon_12345_901_a.asm":
            self.grade(SIX, {name: RIGHT})
            self.assertEqual(len(self.listed("no-feedback-file")), 1)
            self.assertNotIn("canvas-feedback.zip", self.tree("out"))

    def test_each_member_of_a_moodle_group(self):
        rows = [["Identifier", "Full name", "Group", "Grade", "Maximum Grade"],
                ["Participant 1", "A_b/c", "T", "", "10"], ["Participant 2", "Bo", "T", "", "10"],
                ["Participant 3", "Cy", "U", "", "10"]]
        self.grade(SIX, {"T_71_assignsubmission_file/a.asm": RIGHT}, *self.sheet(rows))
        self.assertEqual(self.packed("moodle"), {
            f"{name}_{number}_assignsubmission_file_/feedback.txt": self.read(f"out/feedback/{number}.txt")
            for name, number in [("abc", 1), ("bo", 2), ("cy", 3)]})

    def test_a_number_from_another_sheet_is_no_participant(self):
        self.grade(SIX, MOODLE, *self.sheet([["id", "name"], ["500", "Ana One"], ["501", "Bo Two"], ["23", "Cy"]]))
        self.assertEqual([name.split("_")[1] for name in self.packed("moodle")], ["21", "22"])
        self.assertEqual(list(self.listed("no-feedback-file").values()), [["23"]])

    def test_the_bytes_are_the_same_anywhere(self):
        self.grade(SIX, MOODLE, "-j", 1)
        for zone in "Pacific/Kiritimati", "America/Los_Angeles":
            self.phobos("grade", "a.yaml", "class1", "-o", zone, "-j", 3, env={**os.environ, "TZ": zone})
            self.assertEqual(self.tree(zone), self.tree("out"))
        self.assertIn(self.read("out/feedback/21.txt").encode(), self.tree("out")["moodle-feedback.zip"])

    def test_it_is_replaced_only_if_phobos_wrote_it(self):
        self.grade(SIX, MOODLE)
        self.grade(SIX, {"a.asm": RIGHT})
        self.assertNotIn("moodle-feedback.zip", self.tree("out"))
        self.write("out/moodle-feedback.zip", "mine")
        self.grade(SIX, MOODLE, status=74)


class Comments(Returning):
    def test_it_is_the_feedback_as_text(self):
        self.write("marks.csv", 'id,comment\n21,"=1+1 <img src=x> ""quoted"" \\"\n')
        self.grade(SIX, {**MOODLE, "Bo Two_22_assignsubmission_file/a.asm": printing("</pre><script>&amp;")},
                   *self.sheet(WORKSHEET), "--adjust", "marks.csv")
        self.assertEqual([shown(row[5]) for row in self.table("out/moodle.csv")[1:]],
                         [self.read("out/feedback/21.txt"), self.read("out/feedback/22.txt")])

    def test_earlier_feedback_is_replaced_but_not_a_persons_words(self):
        self.grade(SIX, MOODLE, *self.sheet(WORKSHEET))
        rows = self.table("out/moodle.csv")
        uploaded = rows[2][5]
        for cell, is_kept in [(uploaded, False), (html.unescape(re.sub("<[^>]*>", "", uploaded)), False),
                              (uploaded.replace("Expected", "I expected"), True), (uploaded + "See me", True),
                              ("Well done", True)]:
            with self.subTest(cell):
                rows[2][5] = cell
                self.grade(SIX, dict.fromkeys(MOODLE, RIGHT), *self.sheet(rows))
                self.assertEqual(self.table("out/moodle.csv")[2][5] == cell, is_kept)
                self.assertEqual(self.listed("comment-kept"), {"": ["22"]} if is_kept else {})

    def test_long_feedback_loses_its_details(self):
        tests = "".join(f"  - {{name: t{i}, stdin: '{'x' * 190}', stdout: '{'y' * 190}'}}\n" for i in range(60))
        self.grade("name: Six\ntests:\n" + tests, MOODLE, *self.sheet(WORKSHEET))
        cell = self.table("out/moodle.csv")[1][5]
        self.assertLess(len(cell), 32767)
        self.assertRegex(shown(cell), r"(?s)FAIL  0/1  t59\n.*too long to be shown here")

    def test_blackboard(self):
        files = {f"Six_{name}_attempt_2025-03-01-10-00-00_a.asm": RIGHT for name in ("ana", "bo")}
        headings = ["Last Name", "Username", "Six [Total Pts: 10] |1", "Grading Notes", "Notes Format",
                    "Feedback to Learner", "Feedback Format"]
        self.grade(SIX, files, "--site", "blackboard", *self.sheet(
            [headings, ["One", "ana", "", "staff only", "HTML", "", ""], ["Two", "bo", "", "", "", "Mine", "HTML"]]))
        _, ana, bo = self.table("out/blackboard.csv")
        self.assertEqual((ana[3], shown(ana[5]), ana[6]),
                         ("staff only", self.read("out/feedback/ana.txt"), "SMART_TEXT"))
        self.assertEqual(bo[5:], ["Mine", "HTML"])


class AboveTheMaximum(Returning):
    def grade_above(self, *options):
        self.write("marks.csv", "id,points\n21,1\n")
        self.grade(SIX, MOODLE, "--adjust", "marks.csv", *options)
        return self.table("out/moodle.csv")[1][2]

    def test_moodle_gets_its_maximum(self):
        self.assertEqual(self.grade_above(), "10")
        self.assertEqual(self.listed("above-maximum"), {"Moodle would skip 11, so it is uploaded as 10": ["21"]})
        self.assertEqual(self.grade_above(*self.sheet(WORKSHEET)), "20")
        self.assertEqual(self.listed("above-maximum"), {"Moodle would skip 22, so it is uploaded as 20": ["21"]})

    def test_a_raised_maximum_leaves_room(self):
        self.assertEqual(self.grade_above(*self.sheet(WORKSHEET), "--out-of", 10), "11")
        self.assertEqual(self.listed("above-maximum"), {})
