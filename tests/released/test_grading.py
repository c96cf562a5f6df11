"""The assignments and results that release 27106e8 stored still work."""
import csv
import hashlib
import json
import shutil
from pathlib import Path

from harness import Case

KEPT = Path(__file__).resolve().parent / "27106e8"

# The options that the release graded each class with.
OPTIONS = {
    "functions": ["--sheet", "sheet.csv", "--times", "times.csv"],
    "console": ["--sheet", "sheet.csv"],
    "project": [],
}
# The sheet to upload, and the headings of its columns of ids and of grades.
UPLOADS = {
    "functions": ("canvas.csv", "ID", "Functions (8)"),
    "console": ("moodle.csv", "Identifier", "Grade"),
}


def results_in(folder):
    return json.loads((folder / "results.json").read_text("utf-8"))


def grades_in(folder):
    """Every figure and verdict of each student, without the words that explain them."""
    grades = {}
    for student in results_in(folder)["submissions"]:
        figures = ("score", "max_score", "raw_score", "lateness", "submitted", "days_late", "multiplier")
        grades[student["id"]] = {
            **{name: student.get(name) for name in figures},
            "tests": [(test["name"], test["verdict"], test["score"], test["max_score"]) for test in student["tests"]],
            "rules": [(rule["deduction"], rule.get("dealbreaker")) for rule in student["broken_rules"]],
        }
    return grades


def uploaded_grades(folder, file, id_heading, grade_heading):
    with open(folder / file, encoding="utf-8-sig", newline="") as sheet:
        return {row[id_heading]: row[grade_heading] for row in csv.DictReader(sheet)}


def feedback_in(folder):
    return {path.name for path in (folder / "feedback").glob("*.txt")}


def fields(value, path=()):
    """Every plain value in a JSON document, by its path."""
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {path: value}
    return {place: leaf for key, part in value.items() for place, leaf in fields(part, (*path, key)).items()}


class ReleasedCase(Case):
    def copy(self, name):
        return Path(shutil.copytree(KEPT / name, self.folder / name))

    def grade(self, course, *options):
        self.phobos("grade", "assignment.yaml", "class", *OPTIONS[course.name], *options, cwd=course)

    def assert_same_upload(self, name, folder):
        if name in UPLOADS:
            self.assertEqual(uploaded_grades(folder, *UPLOADS[name]),
                             uploaded_grades(KEPT / name / "results", *UPLOADS[name]))


class BytesTest(Case):
    def test_nothing_has_changed(self):
        lines = KEPT.with_suffix(".sha256").read_text().splitlines()
        found = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(KEPT)}"
                 for path in KEPT.rglob("*") if path.is_file()]
        self.assertEqual(set(found), set(lines))


class AssignmentsTest(ReleasedCase):
    def test_they_give_the_same_grades(self):
        for name in OPTIONS:
            with self.subTest(name):
                course = self.copy(name)
                self.grade(course, "-o", "again")
                self.assertEqual(grades_in(course / "again"), grades_in(course / "results"))
                self.assert_same_upload(name, course / "again")


class MergeTest(ReleasedCase):
    def check_merge(self, name, parts, status=0):
        """Merging gives each field of the kept results its old value, and may add others."""
        course = self.copy(name)
        options = []
        if name in UPLOADS:
            options = ["--sheet", "sheet.csv"]
        self.phobos("grade", "merge", *parts, *options, "-o", "merged", cwd=course, status=status)
        kept = fields(results_in(course / "results"))
        merged = fields(results_in(course / "merged"))
        self.assertEqual({place: merged.get(place) for place in kept}, kept)
        self.assertEqual(grades_in(course / "merged"), grades_in(course / "results"))
        self.assertEqual(feedback_in(course / "merged"), feedback_in(course / "results"))
        self.assert_same_upload(name, course / "merged")

    def test_whole_results(self):
        for name in OPTIONS:
            with self.subTest(name):
                self.check_merge(name, ["results"])

    def test_results_with_an_internal_error(self):
        self.check_merge("unfinished", ["results"], status=70)

    def test_shards(self):
        self.check_merge("functions", ["shards/1", "shards/2"])
        self.check_merge("project", ["shards/3", "shards/1/results.json", "shards/2"])


class ResultsFolderTest(ReleasedCase):
    def remove_student(self, course, student):
        """Takes a student out of the class and its sheets."""
        [work] = (course / "class").glob(f"*{student}*")
        work.rename(self.folder / work.name)
        for sheet in course.glob("*.csv"):
            rows = sheet.read_bytes().splitlines(keepends=True)
            sheet.write_bytes(b"".join(row for row in rows if student.encode() not in row))

    def test_grading_again_clears_the_feedback_of_a_student_who_has_gone(self):
        for name, gone in [("functions", "102"), ("console", "203"), ("project", "second")]:
            with self.subTest(name):
                course = self.copy(name)
                self.remove_student(course, gone)
                self.grade(course, "-o", "results")
                grades = grades_in(KEPT / name / "results")
                del grades[gone]
                self.assertEqual(grades_in(course / "results"), grades)
                self.assertEqual(feedback_in(course / "results"), {f"{student}.txt" for student in grades})

    def test_they_are_adjusted_and_regraded_in_part(self):
        course = self.copy("functions")
        before = grades_in(course / "results")
        (course / "marks.csv").write_text("id,points\n101,-1\n")
        self.phobos("grade", "merge", "results", "--sheet", "sheet.csv", "--adjust", "marks.csv", "-o", "results",
                    cwd=course)
        before["101"]["score"] -= 1
        self.assertEqual([change["id"] for change in results_in(course / "results")["grade_changes"]], ["101"])
        for options in ["--only", "102"], []:
            self.grade(course, *options, "-o", "results")
            self.assertEqual(grades_in(course / "results"), before)
            self.assertNotIn("grade_changes", results_in(course / "results"))

    def test_a_shard_is_graded_again_in_its_folder(self):
        course = self.copy("project")
        self.grade(course, "--shard", "2/3", "-o", "shards/1")
        self.assertEqual(grades_in(course / "shards/1"), grades_in(course / "shards/2"))

    def test_a_file_that_was_edited_or_replaced_is_the_teachers(self):
        course = self.copy("functions")
        changed = {"results/canvas.csv": (course / "sheet.csv").read_bytes()}
        for name in ["feedback/102.txt", "grades.csv", "junit.xml", "report.html"]:
            changed[f"results/{name}"] = (course / "results" / name).read_bytes() + b"Well done.\n"
        for name, contents in changed.items():
            (course / name).write_bytes(contents)
        done = self.phobos("grade", "assignment.yaml", "class", *OPTIONS["functions"], "-o", "results", cwd=course,
                           status=74)
        self.assertEqual({line.split(":")[0].strip() for line in done.stderr.splitlines()[1:]}, set(changed))
        self.assertEqual({name: (course / name).read_bytes() for name in changed}, changed)
