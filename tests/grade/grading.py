"""What the grader's tests share."""
import csv
import io
import json
import re
import textwrap
import zipfile
from decimal import Decimal

from harness import Case

EXIT = "li $v0, 10\nsyscall\n"
RIGHT = "li $a0, 6\nli $v0, 1\nsyscall\n"
WRONG = RIGHT.replace("6", "7")
SIX = "name: Six\ntests:\n  - {name: prints six, points: 10, stdout: '6'}\n"


def printing(text):
    return f".data\nt: .asciiz {json.dumps(text)}\n.text\nla $a0, t\nli $v0, 4\nsyscall\n"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


class Grading(Case):
    def grade(self, assignment, files, *options, as_zip=False, status=0):
        """Grades a class of files, and returns its submissions by id."""
        self.write("a.yaml", textwrap.dedent(assignment))
        self.runs = getattr(self, "runs", 0) + 1
        source = f"class{self.runs}" + ".zip" * as_zip
        if as_zip:
            self.write(source, zipped(files))
        for name, contents in {} if as_zip else files.items():
            self.write(f"{source}/{name}", contents)
        self.done = self.phobos("grade", "a.yaml", source, "-o", "out", *options, status=status)
        if status not in (0, 70):
            return None
        return self.load_results()

    def merge(self, *arguments, status=0):
        """Merges into the same folder as `grade` writes, and returns the same."""
        self.done = self.phobos("grade", "merge", *arguments, "-o", "out", status=status)
        return self.load_results() if status in (0, 70) else None

    def load_results(self):
        self.results = json.loads(self.read("out/results.json"))
        return {each["id"]: each for each in self.results["submissions"]}

    def sums(self, student):
        """The lines that add up in a student's feedback, as (points, words), once they are found to do so."""
        feedback = self.read(f"out/feedback/{student}.txt")
        table = feedback.split("How the score adds up\n")[1]
        lines, total = [], 0
        for points, so_far, words in re.findall(r"(?m)^ +([-+][\d.]+|0) +(-?[\d.]+)  (.*)$", table):
            total += Decimal(points)
            self.assertEqual(Decimal(so_far), total, feedback)
            lines.append((float(points), words))
        self.assertEqual(Decimal(re.search(r"([\d.]+)  Score, out of [\d.]+\n\Z", table)[1]), total, feedback)
        self.assertEqual(Decimal(re.search(r"(?m)^Score: (\S+)", feedback)[1]), total, feedback)
        return lines

    def scores(self, *arguments, **options):
        return {name: each["score"] for name, each in self.grade(*arguments, **options).items()}

    def judge(self, test, source, extra=""):
        """The result of one test, written as the inside of a YAML map, on one program."""
        graded = self.grade(f"name: T\n{extra}\ntests:\n  - {{points: 4, {test}}}\n", {"s.asm": source})
        return graded["s"]["tests"][0]

    def expect(self, verdict, test, source, summary="", extra=""):
        result = self.judge(test, source, extra)
        self.assertEqual(result["verdict"], verdict, (test, result))
        self.assertIn(summary, result.get("summary", ""))
        return result

    def listed(self, code):
        """The students of each detail under a code, which the summary and the report must show too."""
        entries = [entry for entry in self.results["review"] if entry["code"] == code]
        for entry in entries:
            self.assertTrue(entry["cure"])
            self.assertIn(entry["detail"], self.done.stdout)
            self.assertIn(f"[{code}]", self.done.stdout)
            self.assertIn(f"<code>{code}</code>", self.read("out/report.html"))
        return {entry["detail"]: entry["students"] for entry in entries}

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def table(self, name):
        return list(csv.reader(io.StringIO(self.read(name))))

    def tree(self, name):
        root = self.folder / name
        return {str(path.relative_to(root)): path.is_file() and path.read_bytes() for path in root.rglob("*")}
