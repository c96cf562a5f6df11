"""`grade handout`, and `phobos test` on what it writes."""
import re
import shutil
import xml.etree.ElementTree as xml
import zipfile

from grading import EXIT, RIGHT, SIX, WRONG, Grading
from harness import ROOT

SOLUTION = """\
# The secret of the solution. Unit width in pixels: 8, unit height in pixels: 8
# Display width in pixels: 128, display height in pixels: 64, base address for display: 0x10008000
        .data
secret_name:    .space 32
secret_text:    .space 32
        .text
main:   la $a0, secret_name
        li $a1, 6
        li $v0, 8
        syscall
        li $a1, 0
        li $v0, 13
        syscall
        move $a0, $v0
        la $a1, secret_text
        li $a2, 31
        li $v0, 14
        syscall
        move $a2, $v0
        li $a0, 1
        li $v0, 15
        syscall
        move $a0, $a2
        li $v0, 17
        syscall
triple: sll $v0, $a0, 1
        addu $v0, $v0, $a0
        jr $ra
paint:  li $t0, 0
dab:    sll $t1, $t0, 2
        addu $t1, $t1, $gp
        sw $t0, 0($t1)
        addiu $t0, $t0, 1
        blt $t0, $a0, dab
        jr $ra
"""
ASSIGNMENT = """\
# A comment on hush_comment
name: Secrets
reference: solution.asm
starter: starter.asm
due: 2030-03-01
time_zone: America/Chicago
x-anchors: [&hush hush_anchor]
types:
  pair: {a: word, b: word}
  hush_type: {hush_field: word}
defaults:
  files: {a.txt: {file: data/open.txt}, b.txt: {file: data/hush_file.txt}, c.txt: {file: data/latin.txt}}
seed: 770001
tests:
  - {name: reads a file, seed: 1, stdin: a.txt, stdout: reference, exit: reference, x-note: hush_note}
  - {name: reads bytes, seed: 1, stdin: c.txt}
  - {name: hush_name, hidden: true, stdin: b.txt, stdout: reference}
  - name: triple
    seed: 1
    call: triple
    budget: 2x
    cases:
      - {args: [5]}
      - {args: [770002], hidden: true, description: hush_description}
      - {args: [{hush_type: [770003]}], hidden: true, returns: {min: 770004}}
      - {args: [7, {pair: [1, 2], after: reference}], returns: reference}
  - {name: a few colours, seed: 1, call: paint, args: [5], screen: reference}
  - {name: many colours, seed: 1, call: paint, args: [128], screen: reference}
sections:
  - name: hush_section
    hidden: true
    modules: hush_driver.asm
    rules: [{name: hush_rule, forbid: [div], deduct: 1}]
    tests: [{call: hush_entry, returns: reference}]
rules:
  - {name: Keep it simple, forbid: [mul], deduct: 1}
"""


class Handouts(Grading):
    def setUp(self):
        super().setUp()
        self.write("hw/assignment.yaml", ASSIGNMENT)
        self.write("hw/solution.asm", SOLUTION)
        self.write("hw/starter.asm", "# Write main, triple and paint.\nmain:\n")
        self.write("hw/hush_driver.asm", "hush_entry: li $a0, 770005\nj triple\n")
        self.write("hw/data/open.txt", "one\r\ntwo\n")
        self.write("hw/data/hush_file.txt", "hush_contents")
        self.write("hw/data/latin.txt", b"caf\xe9\x00\x85")

    def hand_out(self, assignment="hw/assignment.yaml", place="handout", status=0):
        return self.phobos("grade", "handout", assignment, "-o", place, status=status)

    def files(self, place="handout"):
        return {name: contents for name, contents in self.tree(place).items() if contents is not False}

    def assert_keeps_secrets(self, solution, starter, hidden_values):
        everything = b"\n".join(name.encode() + b"\n" + contents for name, contents in self.files().items())
        text = " ".join(re.sub(r"# [0-9a-f]{16} ", "", everything.decode("latin-1")).split())
        given = {" ".join(line.split()) for line in starter.splitlines()}
        lines = {" ".join(line.split()) for line in solution.splitlines()} - given - {""}
        self.assertGreater(len(lines), 20)
        self.assertEqual([secret for secret in [*lines, *hidden_values] if secret in text], [])

    def test_it_holds_no_hidden_value_and_no_line_of_the_solution(self):
        self.hand_out()
        hidden = {*re.findall(r"hush\w*|77000\d", ASSIGNMENT), "hush_contents", "770005", str(3 * 770002),
                  str(3 * 770005), "solution", "secret", "b.txt", "reference"}
        self.assert_keeps_secrets(SOLUTION, "", hidden)
        self.assertEqual(set(self.files()), {"assignment.yaml", "starter.asm", "tests/data/open.txt",
                                             "tests/data/latin.txt"})

    def test_nor_do_the_handouts_of_the_examples(self):
        for name in ["list", "queue"]:
            folder = ROOT / "examples" / name
            self.hand_out(folder / "assignment.yaml")
            hidden = set(re.findall(r"\b(?!2030)\d{4}\b", (folder / "assignment.yaml").read_text()))
            self.assertGreater(len(hidden), 1)
            self.assert_keeps_secrets((folder / "solution.asm").read_text(),
                                      (folder / "starter" / f"{name}.asm").read_text(), hidden)

    def assert_same_verdicts(self, assignment, name, source):
        """The student hands in the whole folder, and the teacher's feedback has all that their own run said."""
        self.write(f"handout/{name}", source)
        own = self.phobos("test", "handout", status=None).stdout
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.phobos("grade", assignment, "--each", "handout", "-o", "out")

        def results(text):
            found = re.findall(r"(?m)^(?:PASS|FAIL) .*\n(?:(?: {6}.*)?\n)*", text)
            return [result.strip() for result in found if "hidden test" not in result]
        self.assertEqual(results(own), results(self.read("out/feedback/handout.txt")))
        return [result[:4] for result in results(own)]

    def test_a_visible_test_gives_the_student_the_teachers_verdict(self):
        self.hand_out()
        self.assertEqual(self.assert_same_verdicts("hw/assignment.yaml", "starter.asm", SOLUTION), ["PASS"] * 6)
        for old, new in [("sll $v0, $a0, 1", "sll $v0, $a0, 2"), ("li $a2, 31", "li $a2, 3"), ("sw $t0,", "sw $t1,"),
                         ("triple:", "triple: nop\nnop\nnop\nnop\n"), ("li $v0, 17", "li $v0, 10"), ("paint:", "pant:"),
                         ("# Display width in pixels: 128", "#"), ("jr $ra", "jr $rb")]:
            verdicts = self.assert_same_verdicts("hw/assignment.yaml", "starter.asm", SOLUTION.replace(old, new))
            self.assertEqual("FAIL" in verdicts, not old.startswith("#"), old)

    def test_so_do_those_of_the_examples_for_every_sample(self):
        for name in ["list", "queue", "functions", "guess"]:
            folder = ROOT / "examples" / name
            shutil.rmtree(self.folder / "handout", ignore_errors=True)
            self.hand_out(folder / "assignment.yaml")
            starter = next((self.folder / "handout").glob("*.asm")).name
            for sample in folder.glob("submissions/**/*.asm"):
                self.assert_same_verdicts(folder / "assignment.yaml", starter, sample.read_bytes())
                self.assertNotIn("left out", self.read("out/feedback/handout.txt"))

    def test_a_student_who_changes_a_module_is_still_tested_with_the_teachers(self):
        self.write("m/a.yaml", "name: M\nmodules: driver.asm\nmain: driver.asm\ntests: [{stdout: '6'}]")
        self.write("m/driver.asm", "main: jal answer\nmove $a0, $v0\nli $v0, 1\nsyscall\n" + EXIT)
        self.hand_out("m/a.yaml")
        self.assertEqual(set(self.files()), {"assignment.yaml", "driver.asm", "tests/driver.asm", "program.asm"})
        self.write("handout/driver.asm", "main: " + RIGHT + EXIT)
        self.phobos("test", "handout", status=1)
        self.write("handout/program.asm", "answer: li $v0, 6\njr $ra\n")
        self.phobos("test", "handout")

    def test_the_solution_is_refused_as_a_starter(self):
        for starter, cause in [(SOLUTION, "is the solution"), (SOLUTION.replace("\n", " # a\r\n"), "is the solution"),
                               (SOLUTION + "nop\n", "earns full marks")]:
            self.write("hw/starter.asm", starter)
            self.assertIn(cause, self.hand_out(status=65).stderr)
        self.assertFalse((self.folder / "handout").exists())

    def test_a_judge_or_a_starter_folder_cannot_carry_a_secret_out(self):
        for old, new, cause in [
            ("tests:\n", "tests:\n  - {judge: [sh, -c, echo pass, solution.asm], stdout: '', call: triple}\n",
             "would give away solution.asm"),
            ("starter.asm", "[starter.asm, data]", "would give away data/hush_file.txt"),
            ("starter.asm", "[starter.asm, hush_driver.asm]", "would give away hush_driver.asm"),
        ]:
            self.write("hw/assignment.yaml", ASSIGNMENT.replace(old, new, 1))
            self.assertIn(cause, self.hand_out(status=65).stderr)
        self.write("hw/starter.asm~", SOLUTION + "nop\n")
        self.write("hw/assignment.yaml", ASSIGNMENT.replace("starter.asm", "[starter.asm, starter.asm~]"))
        self.assertNotIn("~", self.hand_out().stdout)

    def test_a_program_that_a_hidden_test_runs_needs_its_main_file_in_the_handout_too(self):
        self.write("p.yaml", "name: P\ntests: [{call: f, returns: 1}, {hidden: true, stdout: '1'}]")
        self.hand_out("p.yaml")
        self.write("handout/other.asm", "g: jr $ra\n")
        self.assertEqual(self.assert_same_verdicts("p.yaml", "program.asm", "f: li $v0, 1\njr $ra\n"), ["FAIL"])

    def test_a_rule_that_only_hidden_tests_can_satisfy_is_refused(self):
        self.write("r.yaml", f"name: R\nreference: {ROOT}/examples/functions/solution.asm\n"
                   "rules: [{recursion: factorial, deduct: 1}]\n"
                   "tests: [{call: factorial, args: [0]}, {call: factorial, args: [5], hidden: true}]")
        self.assertIn("visible tests alone, the reference breaks", self.hand_out("r.yaml", status=65).stderr)

    def test_a_new_handout_replaces_only_what_the_old_one_left(self):
        self.hand_out()
        self.write("handout/README.md", "Mine")
        self.write("hw/assignment.yaml", ASSIGNMENT.replace("reads bytes,", "reads bytes, hidden: true,"))
        self.hand_out()
        self.assertEqual(set(self.files()), {"assignment.yaml", "starter.asm", "tests/data/open.txt", "README.md"})
        for name in ["starter.asm", "assignment.yaml"]:
            before = self.files()
            self.write(f"handout/{name}", before[name] + b"\nmore: work\n")
            self.assertIn(f"will not replace handout/{name}", self.hand_out(status=74).stderr)
            self.write(f"handout/{name}", before[name])
            self.assertEqual(self.files(), before)
        self.assertIn("will not replace hw/assignment.yaml", self.hand_out(place="hw", status=74).stderr)

    def test_a_zip_has_the_same_files(self):
        self.hand_out()
        for _ in range(2):
            self.hand_out(place="hw.zip")
        with zipfile.ZipFile(self.folder / "hw.zip", "a") as archive:
            self.assertEqual({name: archive.read(name) for name in archive.namelist()}, self.files())
            archive.writestr("work.asm", RIGHT)
        self.hand_out(place="hw.zip", status=74)

    def test_a_handout_of_this_version_still_runs(self):
        folder = ROOT / "tests" / "grade" / "handout-1"
        self.assertIn("6 of 6 tests passed", self.phobos("test", folder).stdout)
        self.write("new/assignment.yaml", "name: N\nhandout: {version: 2}\nfuture: key\n")
        self.assertIn("needs a newer phobos", self.phobos("test", "new", status=65).stderr)


class SelfTests(Grading):
    def test_the_exit_status_says_whether_all_is_well(self):
        self.assertIn("cannot read assignment.yaml", self.phobos("test", status=66).stderr)
        self.write("assignment.yaml", SIX)
        self.assertIn("Nothing could be graded", self.phobos("test", status=1).stdout)
        self.write("six.asm", WRONG)
        self.assertIn("add --debug 1", self.phobos("test", status=1).stdout)
        self.write("six.asm", RIGHT)
        self.assertIn("1 of 1 test passed", self.phobos("test").stdout)
        self.write("assignment.yaml", SIX + "rules: [{comments: 10%, deduct: 0}]")
        self.phobos("test")
        self.write("assignment.yaml", SIX + "rules: [{comments: 10%, deduct: 1}]")
        self.assertIn("A rule is broken", self.phobos("test", status=1).stdout)
        self.write("assignment.yaml", SIX + "ruls: []")
        self.assertIn("assignment.yaml:4:", self.phobos("test", status=65).stderr)

    def test_it_writes_junit_but_not_over_the_code(self):
        self.write("assignment.yaml", SIX)
        self.write("six.asm", WRONG)
        self.phobos("test", "--junit", "out.xml", status=1)
        failure = xml.fromstring(self.read("out.xml")).find("testsuite/testcase/failure")
        self.assertEqual(failure.get("type"), "wrong-answer")
        self.assertEqual(self.phobos("test", "--junit", "-", status=1).stdout, self.read("out.xml"))
        self.assertNotEqual(self.phobos("test", "--junit", "six.asm", status=None).returncode, 0)
        self.assertEqual(self.read("six.asm"), WRONG)

    def test_it_opens_a_test_in_the_debugger(self):
        self.write("assignment.yaml", SIX)
        self.write("six.asm", WRONG)
        done = self.phobos("test", "--debug", "prints six", "--plain", stdin="step\nprint $a0\n")
        self.assertRegex(done.stdout, r"(?s)prints six: wrong-answer.*\$a0 = 7")

    def test_a_reference_in_the_folder_is_not_the_students_code(self):
        self.write("assignment.yaml", "name: T\nreference: solution.asm\ntests: [{}]")
        self.write("solution.asm", RIGHT)
        self.write("mine.asm", WRONG)
        self.assertIn('has "7" on line 1, not "6"', self.phobos("test", status=1).stdout)

    def test_a_command_runs_only_if_it_is_allowed(self):
        self.write("assignment.yaml", SIX + "  - {judge: [sh, -c, 'touch ran; cat >/dev/null & echo pass']}\n")
        self.write("six.asm", RIGHT)
        self.assertIn("1 test did not run", self.phobos("test").stdout)
        self.assertFalse((self.folder / "ran").exists())
        self.assertIn("2 of 2 tests passed", self.phobos("test", "--allow-commands").stdout)
        self.assertTrue((self.folder / "ran").exists())
