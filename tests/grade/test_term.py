"""The commands of docs/term.md, run in order on the example that it follows."""
import json
import re
import shlex
import shutil
import zipfile

from grading import Grading, zipped
from harness import ROOT

EXAMPLE = ROOT / "examples" / "list"
PAGE = (ROOT / "docs" / "term.md").read_text()


def sample(name):
    return (EXAMPLE / "submissions" / name / "list.asm").read_text()


class Term(Grading):
    def test_the_page_can_be_followed(self):
        shutil.copytree(EXAMPLE, self.folder / "hw3")
        self.write("submissions.zip", zipped({"oneann_4711_1_list.asm": sample("full-marks"),
                                              "twobob_4712_2_list.asm": sample("makes-a-cycle"),
                                              "threecy_4713_3_list.asm": sample("trusts-the-heap")}))
        self.write("last-term.zip", zipped({"olddee_3001_1_list.asm": sample("full-marks")}))
        self.write("gradebook.csv", "Student,ID,Section,Linked lists (7)\n    Points Possible,,,100\n"
                   '"One, Ann",4711,A,\n"Two, Bob",4712,A,\n"Three, Cy",4713,A,\n')
        self.write("by-mail/4712.asm", sample("full-marks"))
        self.write("marks.csv", re.search(r"(?s)```csv\n(.*?)```", PAGE)[1])
        commands = re.findall(r"(?m)^phobos (.*)", PAGE)
        self.assertEqual(len(commands), 7)
        for command in commands:
            self.phobos(*shlex.split(command))

        self.assertEqual({row[1]: row[-1] for row in self.table("results/canvas.csv")[2:]},
                         {"4711": "97", "4712": "100", "4713": "65"})
        with zipfile.ZipFile(self.folder / "results/canvas-feedback.zip") as feedback:
            self.assertIn(b"Say what each register holds", feedback.read("oneann_4711_1_feedback.txt"))
        best = json.loads(self.read("results/similarity.json"))["pairs"][0]
        self.assertIn("4711", (best["a"], best["b"]))

        zipfile.ZipFile(self.folder / "hw3.zip").extractall(self.folder / "student")
        self.write("student/list.asm", sample("trusts-the-heap"))
        self.assertIn(re.search(r"(?s)```text\n(.*?)```", PAGE)[1], self.phobos("test", "student", status=1).stdout)
