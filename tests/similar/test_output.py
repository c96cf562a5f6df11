"""The command line, and the files that it writes."""
import base64
import hashlib
import json
import re

from comparing import Comparing, honest_class, program

ASSIGNMENT = "name: Any\ntests:\n  - {name: runs, stdout: ''}\n"


class Output(Comparing):
    def setUp(self):
        super().setUp()
        self.hand_in("class", {**honest_class(3), "copy.asm": program(1)})

    def files(self, folder):
        return {path: path.read_bytes() for path in (self.folder / folder).rglob("*") if path.is_file()}

    def test_wrong_command_lines(self):
        self.write("empty.asm", "")
        (self.folder / "nobody").mkdir()
        for arguments, status, cause in [
                ("-o out", 64, "name the submissions"), ("class", 64, "-o"), ("class -o out --site x", 64, "canvas"),
                ("absent -o out", 66, "absent"), ("nobody -o out", 66, "no submissions in nobody"),
                ("class --earlier absent -o out", 66, "absent"), ("class --starter absent -o out", 66, "absent"),
                ("class --starter empty.asm -o out", 66, "it is empty"), ("class -o empty.asm", 74, "empty.asm")]:
            with self.subTest(arguments):
                self.assertIn(cause, self.phobos("similar", *arguments.split(), status=status).stderr)
                self.assertFalse((self.folder / "out").exists())

    def test_the_same_every_time(self):
        self.similar("class")
        self.assertEqual((self.results["format"], self.results["version"]), ("phobos-similarity", 1))
        before = self.files("out")
        self.assertEqual(sorted(path.name for path in before), ["similarity.html", "similarity.json"])
        self.zip("class.zip", {path.name: contents for path, contents in reversed(self.files("class").items())})
        self.similar("class.zip")
        self.assertEqual(self.files("out"), before)

    def test_a_file_of_the_teachers_is_kept(self):
        for name in ["similarity.json", "similarity.html"]:
            self.similar("class")
            path = self.folder / "out" / name
            ours = path.read_text()
            for theirs in ["", "mine", ours.replace('"copy"', '"seen"'), ours + "\n"]:
                path.write_text(theirs)
                before = self.files("out")
                self.assertIn(name, self.phobos("similar", "class", "-o", "out", status=74).stderr)
                self.assertEqual(self.files("out"), before)
            path.unlink()
            path.symlink_to(self.write("elsewhere", ours))
            self.phobos("similar", "class", "-o", "out", status=74)
            path.unlink()

    def test_beside_the_results_of_grading(self):
        self.write("assignment.yaml", ASSIGNMENT)
        self.phobos("grade", "assignment.yaml", "class", "-o", "out")
        graded = self.files("out")
        self.similar("class")
        both = self.files("out")
        self.assertEqual({path: both[path] for path in graded}, graded)
        self.phobos("grade", "assignment.yaml", "class", "-o", "out")
        self.assertEqual(self.files("out"), both)

    def test_results_among_the_submissions_are_no_student(self):
        self.write("assignment.yaml", ASSIGNMENT)
        for folder in ["class/first", "class"]:
            self.phobos("similar", "class", "-o", folder)
        self.similar("class")
        self.assertEqual((list(self.submissions), self.results["not_compared"]), (["copy", "s0", "s1", "s2"], []))
        self.phobos("grade", "assignment.yaml", "class", "-o", "graded")
        graded = json.loads((self.folder / "graded/results.json").read_text())["submissions"]
        self.assertEqual([each["id"] for each in graded], list(self.submissions))

    def test_a_students_text_stays_text(self):
        attack = "<!--<script><img src=x onerror=alert(1)>\x1b[31m\u202e"
        source = f'{program(1)}# </script>{attack}\n.data\n.asciiz "{attack}"\n.text\n{attack}\n'
        self.compare({f"{attack}.asm": source, "b.asm": source, f"{attack}2.pdf": "%PDF"})
        self.assertEqual(self.pair(attack, "b")["score"], 1)
        self.assertNotRegex(self.said, "[\x1b\u202e]")
        self.assertNotIn("<img", self.page)
        self.assertNotIn("\x1b", self.page)
        self.assertIn("# </script><!--<script><img", self.page_data()["code"]["1"][0]["text"])

    def test_the_policy_allows_only_the_pages_own_code(self):
        self.similar("class")
        own = re.findall(r"<(?:script|style)>(.*?)</(?:script|style)>", self.page, re.S)
        policy = re.search(r'Content-Security-Policy" content="(.*?)"', self.page)[1]
        hashes = ["sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in own]
        self.assertTrue(policy.startswith("default-src 'none';"))
        self.assertEqual([source for source in re.findall("'(.*?)'", policy) if source != "none"], hashes)
