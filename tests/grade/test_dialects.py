"""Assignments in SPIM's and mipsy's dialects, and classes that are in another than their assignment."""
import json
import re

from grading import EXIT, SIX, Grading

PRINT = "li $v0, 1\nsyscall\n"
FOR_SPIM = "main: li $a0, 1\n" + "addi $a0, 1\n" * 5 + PRINT + "j $ra\n"
RETURNS = "main: li $a0, 6\n" + PRINT + "jr $ra\n"
FOR_MARS = "li $a0, 6\n" + PRINT + EXIT
FOR_PITT = "main: li a0, 3\nadd a0, a0, a0\nli v0, 1\nsyscall\nli v0, 10\nsyscall\n"
CLASS = {"syntax.s": FOR_SPIM, "returns.s": RETURNS, "mars.s": FOR_MARS, "pitt.s": FOR_PITT}
IN_SPIM = "options: {dialect: spim}\n"
RUNTIME = ".globl __start\n.globl show\n__start: jal main\n" + EXIT + "show: " + PRINT + "jr $ra\n"


class AnotherDialect(Grading):
    def test_students_and_the_teacher_are_told_and_a_regrade_mends_it(self):
        self.assertEqual(self.scores(SIX, CLASS), {"syntax": 0, "returns": 0, "mars": 10, "pitt": 0})
        self.assertEqual(self.listed("other-dialect"), {"dialect: spim": ["returns", "syntax"],
                                                        "Pitt's fork of MARS, which phobos lacks": ["pitt"]})
        for student, cure in ("syntax", "'addi $a0, $a0, 1'"), ("returns", "li $v0, 10"):
            feedback = self.read(f"out/feedback/{student}.txt")
            self.assertEqual((feedback.count(": error:"), feedback.count("'dialect: spim'")), (1, 1), feedback)
            self.assertIn(cure, feedback)
            self.assertNotIn("--dialect", feedback)

        self.assertEqual(self.scores(SIX + IN_SPIM, CLASS), {"syntax": 10, "returns": 10, "mars": 0, "pitt": 0})
        self.assertEqual(self.listed("other-dialect")["dialect: mars"], ["mars"])
        self.assertIn("'dialect: mars'", self.read("out/feedback/mars.txt"))

    def test_a_secret_driver_hides_neither_the_error_nor_the_note(self):
        self.write("secret.s", "classified: jal main\n")
        self.grade(SIX.replace("points", "hidden: true, points") + "modules: secret.s\n", {"s.s": FOR_SPIM})
        feedback = self.read("out/feedback/s.txt")
        self.assertRegex(feedback, "(?s)too few operands.*'dialect: spim'")
        self.assertNotRegex(feedback, "classified|secret")

    def test_phobos_test(self):
        self.write("assignment.yaml", SIX)
        self.write("mine.s", FOR_SPIM)
        self.assertEqual(self.phobos("test", status=1).stdout.count("'dialect: spim'"), 1)
        self.write("assignment.yaml", SIX + IN_SPIM)
        self.phobos("test")


class InADialect(Grading):
    def test_functions_need_no_main(self):
        for dialect in "spim", "mipsy":
            options = f"options: {{dialect: {dialect}, check_fatal: true}}"
            twice = "N = 2\ntwice: mul $v0, $a0, N\njr $ra\n"
            for source in twice, twice + RETURNS:
                self.expect("pass", "call: twice, args: [4], returns: 8", source, extra=options)
        self.expect("convention", "call: f, returns: 1", "f: li $v0, 1\nli $s0, 1\nj $ra\n", extra=IN_SPIM)
        self.expect("pass", "call: main, stdout: 6", RETURNS, extra=IN_SPIM)

    def test_a_driver_has_the_main_that_runs(self):
        self.write("driver.s", "main: li $a0, 6\nj show\n")
        self.expect("pass", "stdout: 6", ".globl main\nmain: jr $ra\nshow: " + PRINT + "jr $ra\n",
                    extra=IN_SPIM + "modules: driver.s\nmain: driver.s")

    def test_rules_see_through_its_forms(self):
        def score(dialect, rule, line):
            source = f"main: addiu $a0, $0, 6\naddiu $v0, $0, 1\nsyscall\n{line}\naddiu $v0, $0, 10\nsyscall\n"
            assignment = SIX + f"options: {{dialect: {dialect}}}\nrules: [{{{rule}, deduct: 3}}]"
            return self.scores(assignment, {"s.s": source})["s"]

        for case in [("spim", "forbid: jr", "j $ra"), ("spim", "forbid: li.s", "li.s $f0, 1.5"),
                     ("mipsy", "forbid: sw", "push $ra"), ("spim", "forbid: add", "nop; add $t0, $t1")]:
            self.assertEqual(score(*case), 7, case)
        self.assertEqual(score("spim", "forbid: mult", ".word 0x01090018"), 10)
        self.assertEqual(self.listed("data-in-code"), {"s.s:4": ["s"]})

    def test_a_handout_carries_the_runtime(self):
        self.check_runtime("")

    def test_the_runtime_may_be_among_the_includes(self):
        self.check_runtime("includes: course/runtime.s\n")

    def test_a_runtime_of_hidden_tests_is_not_handed_out(self):
        self.write("secret.s", RUNTIME + "# classified\n")
        self.write("solution.s", RETURNS)
        self.write("a.yaml", "name: x\nreference: solution.s\n"
                   "options: {dialect: spim, exception_file: secret.s}\nsections:\n"
                   "- {name: open, options: {dialect: spim}, tests: [{name: a, stdout: '6', points: 1}]}\n"
                   "- {name: shut, tests: [{name: b, stdout: '6', points: 1, hidden: true}]}\n")
        self.phobos("grade", "handout", "a.yaml", "-o", "handout")
        files = [path for path in (self.folder / "handout").rglob("*") if path.is_file()]
        self.assertEqual([path for path in files if re.search(b"classified|secret", path.read_bytes())], [])

    def check_runtime(self, keys):
        self.write("course/runtime.s", RUNTIME)
        self.write("solution.s", "main: li $a0, 6\nj show\n")
        assignment = (SIX + "options: {dialect: spim, exception_file: course/runtime.s}\nreference: solution.s\n"
                      "rules: [{forbid: syscall, deduct: 3}]\n" + keys)
        own = {"a/mine.s": self.read("solution.s"), "a/runtime.s": "junk"}
        self.assertEqual(self.scores(assignment, own), {"a": 10})
        self.phobos("grade", "handout", "a.yaml", "-o", "handout")
        self.phobos("test", "handout", status=1)
        self.write("handout/program.asm", self.read("solution.s"))
        self.phobos("test", "handout")

        # Editors run it with the options that the handout has.
        path = re.search(r"exception_file: ([^\s,}]+)", self.read("handout/assignment.yaml"))[1]
        ran = self.phobos("run", "--dialect", "spim", "--exception-file", path, "handout/program.asm")
        self.assertEqual(ran.stdout, "6")

    def test_similar(self):
        for name in "ab":
            self.write(f"class/{name}.s", FOR_SPIM)
        for options, errors in [((), 2), (("--dialect", "spim"), 0)]:
            self.phobos("similar", "class", "-o", "alike", *options)
            found = json.loads(self.read("alike/similarity.json"))
            self.assertEqual(sum(each["error"] is not None for each in found["submissions"]), errors)

    def test_similar_reads_past_constants_and_semicolons(self):
        remarks = ["rows in the board of the game", "count the living neighbours", "wrap round at the edges"]
        self.write("class/a.s", "N = 1 # {}\nmain: nop; nop # {}\nnop; jr $ra # {}\n".format(*remarks))
        self.write("class/b.s", "main: li $v0, 10 # {}\nli $a0, 1 # {}\nsyscall # {}\n".format(*remarks))
        self.write("class/c.s", FOR_SPIM)
        self.phobos("similar", "class", "-o", "alike", "--dialect", "spim")
        self.assertIn("comments", json.dumps(json.loads(self.read("alike/similarity.json"))["pairs"]))
