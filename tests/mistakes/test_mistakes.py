"""Each program here has one mistake, on the line that ends in `# <- code`, or none if it is named clean-*.

A comment `# input: TEXT` gives it a line to read, and `# options: ...` more options for the run.
"""
import json
import re
from pathlib import Path

from harness import Case

HERE = Path(__file__).resolve().parent

FAULTS = {"misaligned", "bad-address", "stack-overflow", "bad-jump", "overflow", "input-ended", "bad-input",
          "bad-syscall", "step-limit"}


def marks(source):
    return [(number, found[1]) for number, line in enumerate(source.splitlines(), 1)
            if (found := re.search(r"# <- (\S+)$", line))]


class MistakesTest(Case):
    def findings(self, path, *options):
        source = path.read_text()
        typed = "".join(line + "\n" for line in re.findall(r"^# input: (.*)$", source, re.M))
        own = " ".join(re.findall(r"^# options: (.*)$", source, re.M)).split()
        done = self.phobos("run", "--json", "--max-steps", 10_000_000, *own, *options, path, stdin=typed, status=None)
        self.assertIn(done.returncode, (0, 70, 124))
        return [(message["line"], message["code"]) for message in map(json.loads, done.stderr.splitlines())]

    def each_program(self):
        paths = sorted(HERE.glob("*.asm"))
        self.assertTrue(paths)
        return [(path, marks(path.read_text())) for path in paths]

    def test_each_gets_its_mark_and_nothing_else(self):
        for path, expected in self.each_program():
            with self.subTest(path.name):
                self.assertEqual(len(expected), 0 if path.name.startswith("clean-") else 1)
                self.assertEqual(self.findings(path, "--check"), expected)

    def test_faults_need_no_flag(self):
        for path, expected in self.each_program():
            if expected and expected[0][1] in FAULTS:
                with self.subTest(path.name):
                    self.assertEqual(self.findings(path), expected)
