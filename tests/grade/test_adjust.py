"""Style marks, penalties, appeals and comments from a sheet."""
from grading import RIGHT, SIX, WRONG, Grading

PAIR = {"ana.asm": RIGHT, "bo.asm": WRONG}
CANVAS = {"one_11_90_a.asm": RIGHT, "two_12_91_a.asm": WRONG}
EXPORT = ('Student,ID,SIS Login ID,Section,Six (7)\nPoints Possible,,,,10\n"Núñez, José",11,jose,A,\n'
          '"Lee, Bo",12,blee,A,\n"Lee, Bo",13,11b,A,\n"Poe, Cy",14,12,A,\n')
BROKEN_JUDGE = "name: Six\ntests: [{points: 10, judge: [sh, -c, 'exit 3']}]"


class Adjusting(Grading):
    def adjust(self, sheet, *options, files=PAIR, assignment=SIX, status=0):
        self.write("marks.csv", sheet)
        graded = self.grade(assignment, files, "--adjust", "marks.csv", *options, status=status)
        return graded and {name: each["score"] for name, each in graded.items()}

    def refused(self, sheet, message, *options, **others):
        self.adjust(sheet, *options, status=66, **others)
        self.assertIn(message, self.done.stderr)
        self.assertFalse((self.folder / "out").exists())


class Scores(Adjusting):
    def test_it_shows_everywhere(self):
        self.adjust("id,points,score,comment\n11,-1.5,,Magic numbers\n11,0.5,,Tidy\n12,,7,Appeal upheld\n"
                    "12,,,See me\n", files=CANVAS)
        one, two = self.results["submissions"]
        self.assertEqual((one["score"], one["raw_score"], one["unadjusted_score"], two["score"]), (9, 10, 10, 7))
        self.assertEqual(two["adjustments"], [{"sets_score": True, "score": 7, "comment": "Appeal upheld"},
                                              {"comment": "See me"}])
        self.assertEqual(self.sums("11"), [(10, "Tests, out of 10"), (-1.5, "Adjusted: Magic numbers"),
                                           (0.5, "Adjusted: Tidy")])
        self.assertEqual(self.sums("12")[-1], (7, "Set to 7: Appeal upheld"))
        self.assertIn("Comments\n  See me\n", self.read("out/feedback/12.txt"))
        heading, row, _ = self.table("out/grades.csv")
        self.assertEqual(heading[7:], ["remarks", "prints six", "adjustment"])
        self.assertEqual([row[3], *row[7:]],
                         ["9", "adjusted by -1.5 (Magic numbers); adjusted by +0.5 (Tidy)", "10", "-1"])
        self.assertEqual([row[5] for row in self.table("out/canvas.csv")[2:]], ["9", "7"])
        self.assertIn("Appeal upheld", self.read("out/report.html"))
        self.assertIn("2 students with adjustments: 1 up, 1 down, 0 the same", self.done.stdout)

    def test_they_come_after_lateness(self):
        self.write("times.csv", "id,submitted\nana,2025-03-02 10:00\n")
        scores = self.adjust("id,points\nana,2\n", "--times", "times.csv",
                             assignment=SIX + "due: 2025-03-01\ntime_zone: UTC\nlate: 50%\n")
        self.assertEqual(scores["ana"], 7)
        self.assertEqual([points for points, _ in self.sums("ana")], [10, -5, 2])

    def test_only_the_end_is_kept_from_going_below_zero(self):
        self.assertEqual(self.adjust("id,points\nana,-12\nana,3\nbo,-3\nbo,1\n"), {"ana": 1, "bo": 0})
        self.assertEqual(self.sums("bo")[-1], (2, "No score goes below 0"))

    def test_above_full_marks_is_allowed_and_listed(self):
        self.assertEqual(self.adjust("id,points\nana,2\n")["ana"], 12)
        self.assertEqual(self.listed("adjusted-above"), {"from 10 to 12 of 10": ["ana"]})

    def test_rows_apply_in_order(self):
        self.assertEqual(self.adjust("id,points,score\nana,-2,\nana,,5\nbo,,5\nbo,-2,\n"), {"ana": 5, "bo": 3})
        self.assertEqual(self.listed("adjustment-order"), {"-2, then set to 5, which gives 5": ["ana"],
                                                           "set to 5, then -2, which gives 3": ["bo"]})
        self.assertEqual(self.listed("set-lower"), {"5, where the work earns 10": ["ana"]})

    def test_a_score_of_zero_is_set(self):
        self.assertEqual(self.adjust("id,points,score\nana,,0\n")["ana"], 0)
        self.assertEqual(self.merge("out")["ana"]["score"], 0)

    def test_a_repeated_row_counts_and_is_listed(self):
        self.assertEqual(self.adjust("id,points,comment\nana,-1,late\nana,-1,late\n")["ana"], 8)
        self.assertEqual(self.listed("adjustment-repeated"), {"-1 (late)": ["ana"]})

    def test_several_sheets(self):
        self.write("appeals.csv", "id,points\nana,1\n")
        self.assertEqual(self.adjust("id,points\nana,-3\n", "--adjust", "appeals.csv")["ana"], 8)
        self.adjust("id,points\nana,-3\n", "--adjust", "./marks.csv", status=66)
        self.assertIn("given twice", self.done.stderr)

    def test_only_a_set_score_is_a_grade_after_an_internal_error(self):
        self.adjust("id,points,score,comment\nana,2,,Tidy\nbo,,6,\n", assignment=BROKEN_JUDGE, status=70)
        self.assertEqual([row[3] for row in self.table("out/grades.csv")[1:]], ["", "6"])
        self.assertEqual(list(self.listed("internal-error").values()), [["ana"]])
        self.assertIn("Tidy", self.read("out/feedback/ana.txt"))
        self.write("marks.csv", "id,score\nana,5\nbo,6\n")
        self.merge("out", "--adjust", "marks.csv")
        self.write("marks.csv", "id,score\n")
        self.assertTrue(self.merge("out", "--adjust", "marks.csv", status=70)["bo"]["incomplete"])

    def test_students_who_handed_in_nothing(self):
        self.write("export.csv", EXPORT.replace("11b,A,", "11b,A,4").replace("12,A,\n", "12,A,3\n"))
        scores = self.adjust("id,points,score\n13,,8\n14,1,\n", "--sheet", "export.csv", files=CANVAS)
        self.assertEqual((scores["13"], scores["14"]), (8, 1))
        self.assertEqual([row[-1] for row in self.table("out/canvas.csv")[4:]], ["8", "3"])
        self.assertEqual(list(self.listed("cell-kept").values()), [["14"]])
        self.assertEqual(self.sums("13")[-1], (8, "Set to 8"))

    def test_a_moodle_group_or_one_member(self):
        self.write("w.csv", "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Ana,Team 2,,10\n"
                            "Participant 2,Bo,Team 1,,10\nParticipant 3,Cy,Team 2,,10\n")
        files = {"Team 1_71_assignsubmission_file/a.asm": RIGHT, "Team 2_72_assignsubmission_file/a.asm": RIGHT}
        sheet = "id,points\nteam 2,-1\nParticipant 3,-2\n"
        self.assertEqual(self.adjust(sheet, "--sheet", "w.csv", files=files), {"1": 9, "2": 10, "3": 7})
        self.assertEqual([each["score"] for each in self.merge("out", "--adjust", "marks.csv").values()], [9, 10, 7])
        for heading in "id", "team":
            self.adjust(f"{heading},points\nTeam 3,-1\n", "--sheet", "w.csv", files=files, status=66)
        sheet = "ID,Vollständiger Name,points\nTeilnehmer/in1,Ana,-4\n"
        self.assertEqual(self.adjust(sheet, "--sheet", "w.csv", files=files)["1"], 6)
        self.assertEqual(self.listed("adjustment-match"), {})


class Sheets(Adjusting):
    def test_as_people_save_them(self):
        for sheet in ["ID;Points;Comment\r\nana;-1,5;x\r\n", 'id,points\nana,"-1,5"\n', "id\tpoints\nANA\t\u22121.50\n",
                      "Style marks,\n\nPoints,Id\n - 1.5 , ana \n,\n,bo\n", "id,points\nana,'-1.5\n",
                      "id,points\nana,-15%\n", "id,points\nana,-2\nana,+.5\n", "id,points,score\nana,0,8.5\nbo,-,-\n",
                      "\ufeffid\tpoints\r\nana\t-1,5\r\n".encode("utf-16-le"), "name,points\nAna,-1.5\ngone,\n",
                      "id,points\nana,(1.50)\n", "id,points\nana,-15E-1\nbo,5.55E-17\n", "id,points\nana,－１．５\n"]:
            with self.subTest(sheet):
                self.assertEqual(self.adjust(sheet), {"ana": 8.5, "bo": 0})

    def test_a_comment_keeps_its_lines_and_stays_text(self):
        self.adjust('id,points,comment\nana,-1,"Café, <b>\r\n\r\nsecond \x1b[2J"\n'.encode("cp1252"))
        self.assertRegex(self.read("out/feedback/ana.txt"), r"Adjusted: Café, <b>\n\n {18}second \\x1b\[2J\n")
        self.assertNotIn("Café, <b>", self.read("out/report.html"))

    def test_what_is_not_clear_is_refused(self):
        for sheet, message in [
                ("id,points\nanna,1\n", "marks.csv:2: 'anna' fits no student; did you mean 'ana'?"),
                ("id,points\nana,1\n,2\n", "marks.csv:3: the row does not say whom it is for"),
                ("id,points\nana,two\n", "'two' is not a number"), ("id,points\nana,1 2\n", "'1 2' is not a number"),
                ("id,points\nana,1.2.2025\n", "is not a number"), ("id,points\nana,1/2\n", "is not a number"),
                ("id,points\nana,99999999999\n", "too large"), ("id,score\nana,-1\n", "is below 0"),
                ("id,points,score\nana,1,5\n", "both points to add and a score to set"),
                ("id,points\nana,-1,5\n", "'5' is under no heading"),
                ("id,points,comment\nana,-1,5\n", "'5' may be decimals"),
                ("id,comment\nana,good, but slow\n", "'but slow' is under no heading"),
                ("id,points,points\nana,1,2\n", "two columns are headed 'points'"),
                ("id,style\nana,1\n", "no column is headed points"),
                ("id,style,comment\nana,1,x\n", "head the column 'style' points"),
                ("ana,1\nbo,2\n", "needs a heading")]:
            with self.subTest(sheet):
                self.refused(sheet, message)

    def test_thousands_are_in_doubt_only_where_they_could_be_meant(self):
        self.refused('id,score\nana,"1,250"\n', "could be in thousands", assignment=SIX.replace("10", "2000"))
        self.assertEqual(self.adjust('id,score\nana,"1,250"\n')["ana"], 1.25)

    def test_every_problem_is_named_at_once(self):
        self.refused("id,points\nx,1\nana,?\n", "marks.csv:2")
        self.assertIn("marks.csv:3", self.done.stderr)

    def test_an_ignored_column_is_listed(self):
        self.adjust("id,points,bonus\nana,-1,2\n")
        self.assertEqual(self.listed("adjust-columns"), {"'bonus' in marks.csv": []})


class Matching(Adjusting):
    def setUp(self):
        super().setUp()
        self.write("export.csv", EXPORT)

    def adjusted(self, sheet):
        self.adjust(sheet, "--sheet", "export.csv", files=CANVAS)
        return [each["id"] for each in self.results["submissions"] if "adjustments" in each]

    def test_by_id_login_or_name(self):
        for sheet, student in [("id,points\n0011.0,1\n", "11"), ("id,points\nJose,1\n", "11"),
                               ("name,points\njose nunez,1\n", "11"), ("id,points\n12,1\n", "12"),
                               ("username,points\n12,1\n", "14"), ("id,name,points\n13,Bo Lee,1\n", "13"),
                               ("id,first name,last name,points\n,Cy,Poe,1\n", "14")]:
            with self.subTest(sheet):
                self.assertEqual(self.adjusted(sheet), [student])
                self.assertEqual(self.listed("adjustment-match"), {})

    def test_namesakes_and_contradictions_are_refused(self):
        for sheet, message in [("id,points\nBo Lee,1\n", "'Bo Lee' fits several students: 12, 13"),
                               ("id,name,points\n11,Cy Poe,1\n", "'11' and 'Cy Poe' are different students")]:
            self.refused(sheet, message, "--sheet", "export.csv", files=CANVAS)

    def test_a_row_that_fits_in_part_is_listed(self):
        self.assertEqual(self.adjusted("id,name,points\n99,Cy Poe,1\n11,Zed,1\n"), ["11", "14"])
        self.assertEqual(self.listed("adjustment-match"), {
            "marks.csv:2: '99' fits no student, so the row went by 'Cy Poe'": ["14"],
            "marks.csv:3: the row has this id, but the name 'Zed'": ["11"]})


class Surviving(Adjusting):
    def test_a_run_without_the_sheet_keeps_them(self):
        self.adjust("id,points,comment\nana,-1,Style\n")
        before = self.tree("out")
        (self.folder / "marks.csv").unlink()
        self.grade(SIX, PAIR)
        self.assertIn("adjustments of 1 student were kept", self.done.stdout)
        self.assertEqual(self.tree("out"), before)
        self.assertEqual(self.scores(SIX.replace("10", "20"), PAIR)["ana"], 19)

    def test_a_merge_adjusts_without_counting_twice(self):
        self.grade(SIX, PAIR)
        self.write("marks.csv", "id,points\nana,-1\nbo,2\n")
        for options in ["--adjust", "marks.csv"], ["--adjust", "marks.csv"], []:
            self.assertEqual([each["score"] for each in self.merge("out", *options).values()], [9, 2])

    def test_a_new_sheet_replaces_them_and_says_what_is_lost(self):
        self.adjust("id,points,comment\nana,-1,Style\nbo,1,\n")
        self.assertEqual(self.adjust("id,points\nbo,1\n"), {"ana": 10, "bo": 1})
        self.assertEqual(self.listed("adjustment-dropped"), {"-1 (Style)": ["ana"]})
        self.assertEqual(self.adjust("id,points\n"), {"ana": 10, "bo": 0})
        self.assertEqual(self.scores(SIX, PAIR), {"ana": 10, "bo": 0})

    def test_they_wait_for_a_student_who_is_missing(self):
        self.adjust("id,points\nana,-1\n")
        for _ in range(2):
            self.grade(SIX, {"bo.asm": WRONG})
            self.assertEqual(self.listed("adjustment-unused"), {"": ["ana"]})
        self.merge("out")
        self.assertEqual(self.scores(SIX, PAIR)["ana"], 9)
        self.assertNotIn("unused_adjustments", self.results)

    def test_they_do_not_pass_to_another_assignment(self):
        self.adjust("id,points\nana,-1\n")
        before = self.tree("out")
        self.grade(SIX.replace("Six", "Seven"), PAIR, status=74)
        self.assertIn("holds adjustments to 'Six', and this is 'Seven'", self.done.stderr)
        self.assertEqual(self.tree("out"), before)
        self.assertEqual(self.adjust("id,points\nbo,1\n", assignment=SIX.replace("Six", "Seven")), {"ana": 10, "bo": 1})
        self.assertEqual(self.listed("adjustment-dropped"), {"-1": ["ana"]})

    def test_results_that_cannot_be_read_are_not_graded_over(self):
        self.adjust("id,points\nana,-1\n")
        self.write("out/results.json", self.read("out/results.json").replace('"version": 1', '"version": 2'))
        self.grade(SIX, PAIR, status=74)
        self.assertIn("newer phobos", self.done.stderr)

    def test_the_sheet_is_never_written_over(self):
        self.grade(SIX, PAIR)
        self.grade(SIX, PAIR, "--adjust", "out/grades.csv", status=74)
        self.assertIn("out/grades.csv: this command reads it", self.done.stderr)


class Shards(Adjusting):
    def setUp(self):
        super().setUp()
        self.adjust("id,points\nana,-1\nbo,2\n")
        self.whole = self.tree("out")
        (self.folder / "out").rename(self.folder / "whole")

    def shard(self, number, *options):
        self.phobos("grade", "a.yaml", "class1", "--shard", f"{number}/2", "-o", f"s{number}", *options)

    def test_given_to_the_shards(self):
        for number in 1, 2:
            self.shard(number, "--adjust", "marks.csv")
        self.shard(2)
        self.merge("s1", "s2")
        self.assertEqual(self.tree("out"), self.whole)

    def test_given_to_the_merge_once(self):
        for number in 1, 2:
            self.shard(number)
        for options in ["--adjust", "marks.csv"], []:
            self.merge("s1", "s2", *options)
            self.assertEqual(self.tree("out"), self.whole)

    def test_given_to_only_some_shards(self):
        self.shard(1, "--adjust", "marks.csv")
        self.shard(2)
        self.merge("s1", "s2", status=66)
        self.assertIn("s2/results.json was not given the same --adjust", self.done.stderr)
        self.merge("s1", "s2", "--adjust", "marks.csv")
        self.assertEqual(self.tree("out"), self.whole)

    def test_a_new_student_moves_the_others_between_shards(self):
        for number in 1, 2:
            self.shard(number, "--adjust", "marks.csv")
        self.write("class1/al.asm", RIGHT)
        for number in 1, 2:
            self.shard(number)
        self.assertEqual([each["score"] for each in self.merge("s1", "s2").values()], [10, 9, 2])

    def test_what_old_shards_undo_of_a_later_sheet_is_listed(self):
        for number in 1, 2:
            self.shard(number, "--adjust", "marks.csv")
        self.write("marks.csv", "id,points\nana,-1\nbo,5\n")
        self.merge("s1", "s2", "--adjust", "marks.csv")
        self.merge("s1", "s2")
        self.assertEqual(self.listed("adjustment-dropped"), {"+5": ["bo"]})
