"""Each site's download and sheet, and what students really hand in."""
import io
import tarfile

from grading import RIGHT, SIX, WRONG, Grading, zipped

INCLUDING = '.include "macros.asm"\n'
PASTED = "<p>.data</p><p>t:&nbsp;.asciiz &quot;6&quot;</p>\n<pre>.text\nla $a0, t<br>li $v0, 4<br />syscall</pre>"
DUE = SIX + "due: 2025-03-01 21:00\ntime_zone: Europe/Oslo\nlate: [90%, 50%]\n"


class Sites(Grading):
    def test_canvas(self):
        files = {
            "onesample_11_901_hw-2.asm": INCLUDING, "onesample_11_902_macros-1.asm": RIGHT,
            "two_samplé_LATE_12_903_my_1_2_hw.asm": WRONG,
            "three_13_text.html": f"<html><head><title>x</title></head><h1>Six: Three</h1><div>{PASTED}</div></html>",
            "four_14_904_hw.asm": '.include "part-1.asm"\n', "four_14_905_part-1.asm": RIGHT,
            "LATE_anon_aB3_906_hw.zip": zipped({"hw/hw.asm": RIGHT, "__MACOSX/hw/._hw.asm": "\0\5"}),
            "five_15_link.html": "<!DOCTYPE html><a href=x>x</a>", "notes.txt": "x",
        }
        self.assertEqual(self.scores(SIX, files, as_zip=True),
                         {"11": 10, "12": 0, "13": 10, "14": 10, "15": 0, "aB3": 10})
        self.assertEqual([each["path"] for each in self.results["unmatched_files"]], ["notes.txt"])
        rows = self.table("out/canvas.csv")
        self.assertEqual(rows[0], ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Six"])
        self.assertEqual(rows[3], ["two_samplé", "12", "", "", "", "0"])

    def test_canvas_sheet(self):
        self.write("g.csv", 'Student,ID,Section,Quiz (7),Six (8),Final Score\n    Points Possible,,,5.00,50.00,\n'
                            '"One, A",11,S,4,,1\n"Two, B",12,S,3,,2\n"Three, C",13,S,2,EX,3\n')
        graded = self.grade(SIX, {"one_11_90_a.asm": RIGHT, "gone_99_91_a.asm": RIGHT}, "--sheet", "g.csv", as_zip=True)
        self.assertEqual(graded["12"]["tests"][0]["verdict"], "no-submission")
        self.assertEqual([row[1:] for row in self.table("out/canvas.csv")], [
            ["ID", "Section", "Six (8)", "Final Score"], ["", "", "50.00", ""],
            ["11", "S", "50", "1"], ["12", "S", "0", "2"], ["13", "S", "EX", "3"]])
        self.assertIn("99 gone: fits no one row", self.done.stdout)
        self.assertIn("scaled", self.done.stdout)
        self.grade(SIX.replace("Six", "Other"), {"one_11_90_a.asm": RIGHT}, "--sheet", "g.csv", status=66)
        self.assertIn("--column from:\n  Quiz (7)\n  Six (8)", self.done.stderr)

    def test_ids_with_decimals(self):
        self.write("g.csv", "Student,ID,Section,Six (8)\nA,4711.0,S,\nB,4712.00,S,\n")
        self.assertEqual(self.scores(SIX, {"a_4711_90_a.asm": RIGHT}, "--sheet", "g.csv", "--out-of", "10"),
                         {"4711": 10, "4712": 0})
        self.assertEqual(self.table("out/canvas.csv")[1:], [["A", "4711", "S", "10"], ["B", "4712", "S", "0"]])

    def test_canvas_names_with_numbers(self):
        files = {"team_1_4711_90210_hw.asm": RIGHT, "team_2_LATE_4712_90211_hw.asm": WRONG,
                 "team_3_4713_text.html": PASTED, "four_4714_90212_20250301_hw.asm": RIGHT}
        self.assertEqual(self.scores(SIX, files), {"4711": 10, "4712": 0, "4713": 10, "4714": 10})
        self.assertEqual(self.scores(SIX, {"lab_1_2_a.asm": RIGHT, "lab_1_2_b.asm": WRONG}),
                         {"lab_1_2_a": 10, "lab_1_2_b": 0})
        self.assertEqual(self.scores(SIX, {"a/lab_1_2_x.asm": RIGHT, "b/lab_1_2_x.asm": WRONG}), {"a": 10, "b": 0})

    def test_columns_in_any_order(self):
        cases = [
            ("canvas", "one_11_90_a.asm", "Six (8),Section,ID,Quiz (7),Student\n50,,,5,Points Possible\n,S,11,4,One\n",
             [["Student", "ID", "Section", "Six (8)"], ["Points Possible", "", "", "50"], ["One", "11", "S", "50"]]),
            ("canvas", "one_11_90_a.asm", "ID,Section,Student\n,,Points Possible\n11,S,One\n",
             [["Student", "ID", "Section", "Six"], ["Points Possible", "", "", "10"], ["One", "11", "S", "10"]]),
            ("moodle", "One_21_assignsubmission_file/a.asm", "GRADE,Identifier,Maximum Grade\n,Participant 21,10\n",
             [["GRADE", "Identifier", "Maximum Grade"], ["10", "Participant 21", "10"]]),
            ("blackboard", "HW_one_attempt_2025-03-01-10-00-00_a.asm", "Six [Total Pts: 10] |7,Username\n,one\n",
             [["Six [Total Pts: 10] |7", "Username"], ["10", "one"]]),
            ("brightspace", "31-5 - One - Mar 1, 2025 905 AM/a.asm",
             "End-of-Line Indicator,Six Points Grade <MaxPoints:10>,Name,Username\n#,,One,#s1\n",
             [["Username", "Six Points Grade <MaxPoints:10>", "Name", "End-of-Line Indicator"],
              ["#s1", "10", "One", "#"]])]
        for site, path, sheet, filled in cases:
            with self.subTest(sheet):
                self.write("g.csv", sheet)
                self.grade(SIX, {path: RIGHT}, "--sheet", "g.csv")
                self.assertEqual(self.table(f"out/{site}.csv"), filled)

    def test_another_assignments_grades_are_kept(self):
        files = {"one_11_90_a.asm": RIGHT}
        self.write("g.csv", "Student,ID,Section,Quiz (7)\nPoints Possible,,,10\nOne,11,S,4\n")
        self.grade(SIX, files, "--sheet", "g.csv", status=66)
        self.assertIn("--column from:\n  Quiz (7)", self.done.stderr)
        self.grade(SIX, files, "--sheet", "g.csv", "--column", "Quiz")
        self.assertEqual(self.table("out/canvas.csv")[2][3], "10")

    def test_a_maximum_after_a_no_break_space(self):
        self.write("g.csv", "Student,ID,Section,Six (7)\nPoints\u00a0Possible,,,50\nOne,11,S,\n")
        self.grade(SIX, {"one_11_90_a.asm": RIGHT}, "--sheet", "g.csv")
        self.assertEqual(self.table("out/canvas.csv")[2][3], "50")

    def test_the_sheet_of_another_class(self):
        self.write("g.csv", "Student,ID,Section,Six (7)\nPoints Possible,,,10\nOne,11,S,\n")
        self.grade(SIX, {"other_12_90_a.asm": RIGHT}, "--sheet", "g.csv", status=66)
        self.assertIn("no submission, such as that of '12', fits a row of g.csv", self.done.stderr)

    def test_moodle_groups(self):
        self.write("w.csv", "Identifier,Full name,Group,Grade\nParticipant 1,One,Team_A,\nParticipant 2,Two,Team_A,\n"
                            "Participant 3,Three,Team B,\nParticipant 4,Four,Team B,\nParticipant 5,Five,,\n")
        files = {f"{name}_assignsubmission_file/a.asm": RIGHT for name in ("Team A_3", "Renamed_4", "Five_5")}
        self.assertEqual(self.scores(SIX, files, "--sheet", "w.csv", "--out-of", "10"),
                         {"1": 10, "2": 10, "3": 0, "4": 0, "5": 10, "group-4": 10})
        self.assertEqual([row[3] for row in self.table("out/moodle.csv")[1:]], ["10", "10", "", "", "10"])
        self.assertIn("group-4 Renamed: no row of w.csv has this name or group", self.done.stdout)

    def test_moodle(self):
        files = {"Sample One_21_assignsubmission_file/src/hw.asm": INCLUDING,
                 "Sample One_21_assignsubmission_file/src/macros.asm": RIGHT,
                 "Sample Two_22_assignsubmission_file_/hw.asm": RIGHT,
                 "Sample Two_22_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry, my syscall is late</p>",
                 "Participant_23_assignsubmission_file_hw.asm": WRONG,
                 "Sample Four_24_assignsubmission_onlinetext/onlinetext.html": f"<!DOCTYPE html><body>{PASTED}</body>"}
        self.assertEqual(self.scores(SIX, files, as_zip=True), {"21": 10, "22": 10, "23": 0, "24": 10})
        self.assertEqual(self.table("out/moodle.csv")[1][:3], ["Participant 21", "Sample One", "10"])
        self.write("w.csv", "\ufeffIdentifier,Full name,Grade,Maximum Grade,Last modified (submission),"
                            "Last modified (grade),Feedback comments\n"
                            'Participant 22,Sample Two,,10.00,"Saturday, 1 March 2025, 9:05 PM",-,\n'
                            "Participant 25,Sample Five,,10.00,-,-,\n")
        self.grade(DUE, files, "--sheet", "w.csv", as_zip=True)
        late, absent = self.table("out/moodle.csv")[1:]
        self.assertEqual((late[2], absent[2]), ("9", "0"))
        self.assertIn("1 day late, so 90% of 10", late[6])
        self.assertIn("nothing was handed in", absent[6])

    def test_moodle_in_another_language(self):
        self.write("w.csv", "ID;Vollständiger Name;Bewertung\nTeilnehmer/in21;Sample One;\n")
        self.grade(SIX, {"Sample One_21_assignsubmission_file/a.asm": RIGHT},
                   "--sheet", "w.csv", "--column", "Bewertung", "--out-of", "10")
        self.assertIn("Teilnehmer/in21;Sample One;10", self.read("out/moodle.csv"))

    def test_blackboard(self):
        def attempt(user, time, files, text="There is no student submission text data for this assignment."):
            stem = f"HW_1_{user}_attempt_2025-03-{time}"
            names = "".join(f"\tOriginal filename: {name}\r\n\tFilename: {stem}_{i}.asm\r\n\r\n"
                            for i, name in enumerate(files))
            receipt = (f"Name: Sample ({user})\r\nAssignment: HW_1\r\n\r\nSubmission Field:\r\n{text}\r\n\r\n"
                       f"Comments:\r\nNone\r\n\r\nFiles:\r\n{names}")
            return {f"{stem}.txt": receipt, **{f"{stem}_{i}.asm": text for i, text in enumerate(files.values())}}
        files = {**attempt("s_one", "01-10-00-00", {"hw.asm": WRONG}),
                 **attempt("s_one", "02-10-00-00", {"hw.asm": INCLUDING, "macros.asm": RIGHT}),
                 **attempt("two", "01-21-00-59", {}, PASTED), **attempt("three", "01-10-00-00", {})}
        self.write("b.xls", '"Last Name"\t"First Name"\t"Username"\t"HW_1 [Total Pts: 10 Score] |77"\n'
                            '"One"\t"Sämple"\t"s_one"\t"Needs Grading"\n'.encode("utf-16"))
        self.assertEqual(self.scores(DUE, files, "--sheet", "b.xls", as_zip=True), {"s_one": 9, "two": 10, "three": 0})
        self.assertIn('"One","Sämple","s_one","9"\n', self.read("out/blackboard.csv"))

    def test_brightspace(self):
        files = {"31-5 - Sample One - Mar 1, 2025 905 AM/hw.asm": WRONG,
                 "31-5 - Sample One - Mar 1, 2025 1205 PM/hw.asm": RIGHT,
                 "31-5 - Sample One - Mar 9, 2025 100 PM/report.pdf": "%PDF-",
                 "32-5 - Sample Two - Mar 2, 2025 905 PM - hw.asm": RIGHT, "index.html": "x"}
        self.assertEqual(self.scores(DUE, files, as_zip=True), {"31": 10, "32": 5})
        self.assertEqual(self.results["unmatched_files"], [])
        head = "Username,Last Name,First Name,Six Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n"
        self.write("d.csv", head + "#s1,One,Sample,,#\n#s2,Two,Sample,,#\n#s3,Three,Sample,,#\n")
        self.grade(DUE, files, "--sheet", "d.csv", as_zip=True)
        self.assertEqual([row[3] for row in self.table("out/brightspace.csv")[1:]], ["10", "5", "0"])

        self.write("d.csv", head + "#s1,One,Sample,,#\n#s2,Two,Sample,,#\n#s3,Two,Sample,,#\n")
        self.grade(DUE, files, "--sheet", "d.csv", as_zip=True)
        self.assertEqual([row[3] for row in self.table("out/brightspace.csv")[1:]], ["10", "", ""])

    def test_brightspace_numbers_are_not_the_sheets(self):
        self.write("d.csv", "OrgDefinedId,Last Name,First Name,Six Points Grade,End-of-Line Indicator\n"
                            "#32,One,Sample,,#\n#9,Two,Sample,,#\n#31,Three,Sample,,#\n")
        files = {"31-5 - Sample One - Mar 1, 2025 905 AM/hw.asm": RIGHT,
                 "32-5 - Sample Two - Mar 1, 2025 905 AM/hw.asm": WRONG}
        self.assertEqual(self.scores(SIX, files, "--sheet", "d.csv", "--out-of", "10"), {"31": 10, "32": 0, "#31": 0})
        self.assertEqual([row[3] for row in self.table("out/brightspace.csv")[1:]], ["10", "0", "0"])

    def test_a_later_attempt_without_code(self):
        later = {"remark.txt": "Sorry", "pictures.zip": zipped({"a.png": "x"}), "blank.asm": "\n", "fixed.txt": WRONG}
        files = {}
        for number, (name, contents) in enumerate(later.items()):
            files[f"{number}-5 - Sample - Mar 1, 2025 905 AM/hw.asm"] = RIGHT
            files[f"{number}-5 - Sample - Mar 9, 2025 905 AM/{name}"] = contents
        self.assertEqual(self.scores(DUE, files, as_zip=True), {"0": 10, "1": 10, "2": 10, "3": 0})

    def test_gradescope_ids_that_students_share(self):
        people = [("0", "one@example.edu"), ("0", "two@example.edu"), ("7", "three@example.edu")]
        files = {f"submission_{i}/hw.asm": text for i, text in enumerate([RIGHT, WRONG, RIGHT])}
        files["submission_metadata.yml"] = "".join(
            f"submission_{i}:\n  :submitters:\n  - :sid: '{sid}'\n    :email: {email}\n"
            for i, (sid, email) in enumerate(people))
        self.assertEqual(self.scores(SIX, files), {"one@example.edu": 10, "two@example.edu": 0, "7": 10})

    def test_gradescope_into_another_sites_sheet(self):
        people = [("12", "Ana One", RIGHT), ("77", "Bo Two", WRONG), ("", "Pat O’Mun\u0303oz", RIGHT)]
        files = {f"submission_{i}/hw.asm": text for i, (_, _, text) in enumerate(people)}
        files["submission_metadata.yml"] = "".join(
            f"submission_{i}:\n  :submitters:\n  - :sid: '{sid}'\n    :name: {name}\n"
            for i, (sid, name, _) in enumerate(people))
        self.write("g.csv", 'Student,ID,SIS User ID,Six (8)\n"One, Ana",11,12,\n"Absent, Al",12,13,\n'
                            '"Two, Bo",14,0077,\n"O\'Muñoz, Pat",15,,\n')
        self.grade(SIX, files, "--sheet", "g.csv", "--out-of", "10")
        self.assertEqual([row[3] for row in self.table("out/canvas.csv")[1:]], ["10", "0", "0", "10"])
        self.assertNotIn("fits no", self.done.stdout)

        files["submission_metadata.yml"] = files["submission_metadata.yml"].replace("'12'", "'13'")
        self.grade(SIX, files, "--sheet", "g.csv", "--out-of", "10")
        self.assertEqual([row[3] for row in self.table("out/canvas.csv")[1:]], ["", "", "0", "10"])
        self.assertIn("13 Ana One: fits no one row", self.done.stdout)

    def test_a_number_that_two_students_have(self):
        self.write("g.csv", "Student,ID,SIS User ID,Six (8)\nOne,11,12,\nTwo,12,13,\nThree,14,15,\n")
        self.grade(SIX, {"12.asm": RIGHT, "15.asm": RIGHT}, "--sheet", "g.csv", "--out-of", "10")
        self.assertEqual([row[3] for row in self.table("out/canvas.csv")[1:]], ["", "", "10"])
        self.assertIn("12: fits no one row", self.done.stdout)

    def test_gradescope(self):
        metadata = """---
submission_1:
  :submitters:
  - :name: Sample One
    :sid: '41'
    :email: one@example.edu
  - :name: Sample Two
    :sid:
    :email: two@example.edu
  :history:
  - :created_at: &1 2025-03-01 20:30:00.123456000 Z
  :created_at: *1
  :results:
    output: |-
      submission_2:
        text
"""
        files = {"assignment_9_export/submission_metadata.yml": metadata,
                 "assignment_9_export/submission_1/hw.asm": RIGHT, "assignment_9_export/submission_2/hw.asm": RIGHT}
        self.assertEqual(self.scores(DUE, files, as_zip=True), {"41": 9, "two@example.edu": 9})
        self.assertEqual(len(self.results["unmatched_files"]), 1)


class Mess(Grading):
    def test_everyone_gets_a_row(self):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as archive:
            archive.add(self.write("x.asm", RIGHT), "x/x.asm")
        graded = self.grade(SIX, {
            "empty.asm": " \n", "word.docx": "PK", "renamed.asm": zipped({"word/document.xml": ""}),
            "bad.zip": "PK\3\4", "essay.txt": "Sorry", "notepad.asm.txt": RIGHT, "bare/mips1": RIGHT,
            "wide.s": RIGHT.encode("utf-16"),
            "nested.zip": zipped({"in.zip": zipped({"a\\b.asm": RIGHT})}), "tarred.tar.gz": packed.getvalue(),
            "j.doe/hw.asm": RIGHT, "j.doe/old/hw.asm": WRONG, "j.doe/.git/x.asm": WRONG,
            "README.md": "x", ".DS_Store": ""})
        self.assertEqual({name: each.get("problem", each["score"]) for name, each in graded.items()}, {
            "empty": "empty.asm: it is empty", "word": "word.docx: it is a Word document, not plain text",
            "renamed": "renamed.asm: it is a Word document, not plain text", "bad": "bad.zip: it is a damaged archive",
            "essay": "essay.txt: it is not MIPS assembly",
            "notepad": 10, "bare": 10, "wide": 10, "nested": 10, "tarred": 10, "j.doe": 10})
        self.assertIn("old/hw.asm was left out", graded["j.doe"]["notes"])

    def test_students_who_look_like_litter(self):
        graded = self.grade(SIX, {". Sample_21_assignsubmission_file/hw.asm": RIGHT,
                                  "Two_22_assignsubmission_file_hw.asm~": RIGHT}, as_zip=True)
        self.assertEqual(graded["21"]["score"], 10)
        self.assertEqual(graded["22"]["problem"], "hw.asm~: it is an editor's backup")
        self.assertEqual(self.scores(SIX, {"readmer.asm": RIGHT, "README.txt": "x", "a.yaml~": "x"}), {"readmer": 10})

    def test_two_versions_of_a_program(self):
        files = {"a/hw.asm": "main:\n" + RIGHT, "a/hw_old.asm": "main:\n" + WRONG, "b.asm": "oops"}
        self.assertEqual(self.scores(SIX, files), {"a": 0, "b": 0})
        self.assertRegex(self.done.stdout, "1 student whose main file is not clear.*\n  a\n")
        self.assertEqual(self.scores(SIX + "sources: hw.asm\n", files), {"a": 10, "b": 0})

    def test_versions_in_two_folders(self):
        self.grade(SIX, {"a/v1/hw.asm": WRONG, "a/v2/hw.asm": RIGHT, "b/hw.asm": RIGHT, "b/old/hw.asm": WRONG})
        self.assertIn("1 student who lost points, and had a file that was not graded:\n  a: v2/hw.asm was left out",
                      self.done.stdout)
        self.assertIn("old/hw.asm was left out", self.read("out/report.html"))

    def test_a_remark_beside_code_in_a_text_file(self):
        files = {"a/hw.txt": RIGHT, "a/notes.txt": "I print with\nsyscall 1, and\nmove $v0 is in .text",
                 "b.txt": "f: jr $31"}
        graded = self.grade(SIX, files)
        self.assertEqual([each["tests"][0]["verdict"] for each in graded.values()], ["pass", "fault"])

    def test_a_zip_of_a_folder(self):
        self.assertEqual(self.scores(SIX, {"all/a.asm": RIGHT, "all/b/x.asm": WRONG}, as_zip=True), {"a": 10, "b": 0})

    def test_each(self):
        self.write("a.yaml", SIX)
        self.write("a/main.asm", RIGHT)
        self.write("b/main.asm", WRONG)
        self.assertIn("--each", self.phobos("grade", "a.yaml", "a", "b", "-o", "out", status=66).stderr)
        self.phobos("grade", "a.yaml", "a/", "b", "--each", "-o", "out")
        self.assertEqual([(row[0], row[3]) for row in self.table("out/grades.csv")[1:]], [("a", "10"), ("b", "0")])

    def test_paths_and_links_lead_nowhere(self):
        files = {"a.asm": RIGHT, "../up.asm": RIGHT, "/abs.asm": RIGHT}
        self.assertEqual(self.scores(SIX, files, as_zip=True), {"a": 10})
        self.assertEqual(len(self.results["unmatched_files"]), 2)
        (self.folder / "class2/thief").mkdir(parents=True)
        (self.folder / "class2/thief/hw.asm").symlink_to(self.write("solution.asm", RIGHT))
        self.assertIn("it is a link", self.grade(SIX, {})["thief"]["problem"])

    def test_bombs(self):
        bomb = {f"s/{i}.asm": b" " * (4 << 20) for i in range(40)}
        packed = zipped(bomb)
        self.write("a.yaml", SIX)
        self.write("bomb.zip", packed)
        self.assertIn("ZIP bomb", self.phobos("grade", "a.yaml", "bomb.zip", "-o", "out", status=66).stderr)
        graded = self.grade(SIX, {"a.zip": zipped({"1.zip": packed, "2.zip": packed}), "b.asm": RIGHT})
        self.assertIn("ZIP bomb", graded["a"]["problem"])
        self.assertEqual(graded["b"]["score"], 10)

    def test_a_download_that_was_cut_short(self):
        self.write("a.yaml", SIX)
        self.write("cut.zip", zipped({f"{i}.asm": RIGHT for i in range(9)})[:400])
        self.assertIn("cut short", self.phobos("grade", "a.yaml", "cut.zip", "-o", "out", status=66).stderr)
