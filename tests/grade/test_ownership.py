"""Grading replaces and deletes only what it wrote, and never takes that for a submission."""
import fcntl
import os
import shutil

from grading import RIGHT, SIX, WRONG, Grading, zipped

CANVAS = {"sample_11_901_hw.asm": RIGHT}
EXPORT = "Student,ID,Section,Exam (1),Six (2)\nPoints Possible,,,100,10\nSample,11,A,88.5,\n"


class Replacing(Grading):
    def test_a_file_in_the_way_is_named_before_grading(self):
        judged = "name: T\ntests: [{judge: [sh, -c, 'touch started; echo pass']}]"
        for name in ["grades.csv", "junit.xml", "report.html", "results.json", "canvas.csv", "feedback/11.txt",
                     "feedback"]:
            with self.subTest(name):
                self.write(f"out/{name}", "mine")
                before = self.tree("out")
                self.grade(judged, CANVAS, status=74)
                self.assertIn(f"out/{name}", self.done.stderr)
                self.assertEqual(self.tree("out"), before)
                self.assertFalse((self.folder / "started").exists())
                shutil.rmtree(self.folder / "out")

    def test_a_file_that_appears_while_grading_is_safe(self):
        self.grade("name: T\ntests: [{judge: [sh, -c, 'echo mine > out/grades.csv; echo pass']}]", CANVAS, status=74)
        self.assertEqual(self.tree("out"), {"grades.csv": b"mine\n"})

    def test_an_edited_result_is_the_teachers(self):
        self.grade(SIX, {"a.asm": RIGHT, "b.asm": RIGHT, "c.asm": RIGHT})
        edited = self.read("out/feedback/a.txt") + "Well done.\n"
        self.write("out/feedback/a.txt", edited)
        self.grade(SIX, {"a.asm": WRONG}, status=74)
        self.assertIn("out/feedback/a.txt: phobos did not write it, or it has been changed", self.done.stderr)
        self.grade(SIX, {"b.asm": WRONG})
        self.assertEqual(sorted(os.listdir(self.folder / "out/feedback")), ["a.txt", "b.txt"])
        self.assertEqual(self.read("out/feedback/a.txt"), edited)

    def test_an_edited_score_is_merged_but_not_graded_over(self):
        self.grade(SIX, {"a.asm": WRONG})
        self.write("out/results.json", self.read("out/results.json").replace('"score": 0', '"score": 7', 1))
        self.grade(SIX, {"a.asm": WRONG}, status=74)
        self.assertIn("out/results.json", self.done.stderr)
        self.phobos("grade", "merge", "out", "-o", "out")
        self.assertEqual(self.table("out/grades.csv")[1][3], "7")

    def test_a_link_is_not_written_through_or_removed(self):
        self.grade(SIX, {"a.asm": RIGHT})
        os.rename(self.folder / "out/grades.csv", self.folder / "kept.csv")
        os.symlink("../kept.csv", self.folder / "out/grades.csv")
        self.grade(SIX, {"a.asm": WRONG}, status=74)
        self.assertTrue((self.folder / "out/grades.csv").is_symlink())

    def test_the_list_of_files_leads_nowhere_else(self):
        self.grade(SIX, {"a.asm": RIGHT})
        shutil.copy(self.folder / "out/feedback/a.txt", self.folder / "outside.txt")
        self.write("out/results.json", self.read("out/results.json").replace("feedback/a", "feedback/../../outside"))
        self.grade(SIX, {"b.asm": RIGHT})
        self.assertTrue((self.folder / "outside.txt").exists())

    def test_an_earlier_result_that_is_now_an_input_stays(self):
        self.write("export.csv", EXPORT)
        self.grade(SIX, CANVAS, "--sheet", "export.csv")
        before = self.tree("out")
        self.grade(SIX, CANVAS, "--sheet", "out/canvas.csv", status=74)
        self.assertIn("out/canvas.csv: this command reads it", self.done.stderr)
        self.grade("name: T\ntests: [{stdin: {file: out/grades.csv}, stdout: 6}]", CANVAS, status=74)
        self.assertIn("out/grades.csv: this command reads it", self.done.stderr)
        self.assertEqual(self.tree("out"), before)

    def test_a_merge_keeps_its_shards(self):
        self.grade(SIX, {"a.asm": RIGHT, "b.asm": WRONG}, "--shard", "1/2")
        self.phobos("grade", "a.yaml", "class1", "--shard", "2/2", "-o", "two")
        before = self.tree("out")
        done = self.phobos("grade", "merge", "out", "two", "-o", "out", status=74)
        self.assertIn("this command reads it", done.stderr)
        self.assertEqual(self.tree("out"), before)

    def test_whole_results_are_made_again_in_place(self):
        self.grade(SIX, {"a.asm": RIGHT, "b.asm": ""})
        before = self.tree("out")
        (self.folder / "out/report.html").unlink()
        self.phobos("grade", "merge", "out", "-o", "out")
        self.assertEqual(self.tree("out"), before)

    def test_the_autograder_replaces_no_file_of_the_assignment(self):
        self.write("a.yaml", "name: T\nmodules: lib.asm\ntests: [{stdin: {file: in.txt}, stdout: 6}]")
        files = {"lib.asm": "nop\n", "in.txt": "1\n", "a.yaml": self.read("a.yaml")}
        for name, contents in files.items():
            self.write(name, contents)
        for name, contents in files.items():
            self.assertIn("will not overwrite", self.phobos("grade", "gradescope", "a.yaml", "-o", f"./{name}",
                                                            status=64).stderr)
            self.assertEqual(self.read(name), contents)

    def test_the_autograder_replaces_only_an_earlier_one(self):
        self.write("a.yaml", SIX)
        theirs = zipped({"setup.sh": "", "run_autograder": "made by hand"})
        self.write("autograder.zip", theirs)
        self.assertIn("will not replace autograder.zip", self.phobos("grade", "gradescope", "a.yaml", status=74).stderr)
        self.assertEqual((self.folder / "autograder.zip").read_bytes(), theirs)
        self.write("new.zip", "")
        for _ in range(2):
            self.phobos("grade", "gradescope", "a.yaml", "-o", "new.zip")


class KilledRuns(Grading):
    def test_a_draft_is_cleared_away(self):
        self.write("out/.draft-a1B2c3/feedback/a.txt", "half")
        self.write("out/.draft-a1B2c3/grades.csv", "")
        self.write("out/.draft-of-my-notes/grades.csv", "mine")
        self.write("out/.draft-thesis/chapter.txt", "mine")
        self.grade(SIX, {"a.asm": RIGHT})
        self.assertEqual(sorted(name for name, held in self.tree("out").items() if name[0] == "." and held),
                         [".draft-of-my-notes/grades.csv", ".draft-thesis/chapter.txt"])
        self.assertFalse((self.folder / "out/.draft-a1B2c3").exists())

    def test_a_draft_in_use_stays(self):
        self.write("out/.draft-a1B2c3/grades.csv", "")
        for folder in "out", "out/.draft-a1B2c3":
            lock = os.open(self.folder / folder, os.O_RDONLY)
            self.addCleanup(os.close, lock)
            fcntl.flock(lock, fcntl.LOCK_EX)
        self.grade(SIX, {"a.asm": RIGHT})
        self.assertIn(".draft-a1B2c3/grades.csv", self.tree("out"))

    def test_files_that_a_killed_run_had_moved_in_are_still_its_own(self):
        self.grade(SIX, {"a.asm": WRONG})
        os.rename(self.folder / "out", self.folder / "later")
        self.grade(SIX, {"a.asm": RIGHT})
        clean = self.tree("out")
        os.rename(self.folder / "later/grades.csv", self.folder / "out/grades.csv")
        os.rename(self.folder / "later", self.folder / "out/.draft-a1B2c3")
        self.grade(SIX, {"a.asm": RIGHT})
        self.assertEqual(self.tree("out"), clean)


class ResultsAmongSubmissions(Grading):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", SIX)
        self.write("class/ada.asm", RIGHT)
        self.write("class/bo/hw.asm", WRONG)

    def assert_graded(self, *paths, output="out"):
        self.phobos("grade", "a.yaml", *paths, "-o", output)
        self.assertEqual([row[0] for row in self.table(f"{output}/grades.csv")[1:]], ["ada", "bo"])

    def test_in_the_class_folder_itself(self):
        self.assert_graded("class", output="class")
        first = self.tree("class")
        self.assert_graded("class", output="class")
        self.assertEqual(self.tree("class"), first)
        self.assert_graded("--each", *(self.folder / "class").iterdir())

    def test_in_folders_below_it(self):
        self.assert_graded("class", output="class/monday")
        self.write("class/monday/notes.txt", "Regrade on Friday")
        self.write("class/monday/report.pdf", "%PDF")
        self.phobos("grade", "a.yaml", "class", "--shard", "1/2", "-o", "class/shards/1")
        self.assert_graded("class")
        self.assertIn("monday/: it holds results of phobos", self.read("out/results.json"))
        self.assert_graded("--each", *(self.folder / "class").iterdir())
        self.write("class.zip", zipped({name: held for name, held in self.tree("class").items() if held}))
        self.assert_graded("class.zip")

    def test_a_student_who_ran_phobos_is_still_graded(self):
        self.assert_graded("class", output="class/bo/tried")
        self.assert_graded("class")
        self.assertIn("wrong-answer", self.read("out/feedback/bo.txt"))
        os.rename(self.folder / "class/bo/hw.asm", self.folder / "class/bo/hw.txt")
        self.assert_graded("class")
