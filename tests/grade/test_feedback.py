"""Feedback says what was expected, as it was written, and nothing that only hidden tests use."""
import html
import re

from grading import EXIT, RIGHT, WRONG, Grading

HIDDEN_SECTION = "name: T\nsections:\n- {name: Concealed, hidden: true, %s, tests: [{stdout: 6}]}\n"
OPENS = '.data\nn: .asciiz "%s"\n.text\nla $a0, n\nli $a1, 0\nli $v0, 13\nsyscall\n'


class Secrets(Grading):
    def feedback(self, assignment, files):
        self.grade(assignment, files)
        return "".join(held.decode() for held in self.tree("out/feedback").values())

    def test_no_message_gives_away_a_hidden_file(self):
        self.write("h.inc", ".eqv KEY 70707\n.eqv WORD concealed\n.macro try\nli $t0, 70707 70707\n.end_macro\n"
                            ".data\nconcealed_label: .word 1\n.text\n")
        uses = [".data\n.byte KEY", ".data\n.half KEY", "sll $t0, $t0, KEY", "WORD", "j WORD", "try", ".eqv KEY 1",
                "j conceal_label", "KEY: nop"]
        files = {f"s{i}.asm": f'.include "h.inc"\n{use}\n' for i, use in enumerate(uses)}
        for options in ["{}", "{werror: true}"]:
            said = self.feedback(HIDDEN_SECTION % f"includes: h.inc, options: {options}", files)
            self.assertNotRegex(said, "(?i)70707|0x11433|concealed")
            self.assertIn("it concerns s2.asm:2:\n      sll $t0, $t0, KEY", said)

    def test_a_students_own_mistake_is_still_explained(self):
        self.write("h.inc", ".eqv KEY 70707\n")
        self.assertIn("did you mean 'syscall'", self.feedback(HIDDEN_SECTION % "includes: h.inc",
                                                              {"s.asm": '.include "h.inc"\nsyscal\n'}))

    def test_a_hidden_driver_with_an_open_ones_name(self):
        self.write("open/driver.asm", "jal f # shown\n")
        self.write("hidden/driver.asm", "jal f # 70707\n")
        said = self.feedback(HIDDEN_SECTION % "modules: hidden/driver.asm, main: driver.asm" +
                             "- {name: Open, modules: open/driver.asm, main: driver.asm, tests: [{stdout: 6}]}",
                             {"s.asm": RIGHT})
        self.assertIn("jal f # shown", said)
        self.assertNotIn("70707", said)

    def test_input_files_are_shown_where_they_are_used(self):
        assignment = ("name: T\nx-all: &all {a.txt: AAA, data.txt: DDD, b.txt: BBB}\ntests:\n"
                      "- {args: [data.txt], files: {<<: *all, own.txt: OOO}, stdout: 6}\n"
                      "- {hidden: true, files: *all, stdout: 6}\n")

        def shown(said):
            return [text for text in ["AAA", "BBB", "DDD", "OOO"] if text in said]
        self.assertEqual(shown(self.feedback(assignment, {"s.asm": EXIT})), ["DDD", "OOO"])
        self.assertEqual(shown(self.feedback(assignment, {"s.asm": OPENS % "a.txt"})), ["AAA", "DDD", "OOO"])
        self.write("r.asm", OPENS % "a.txt" + RIGHT)
        self.assertEqual(shown(self.feedback(assignment + "reference: r.asm", {"s.asm": OPENS % "b.txt"})),
                         ["AAA", "DDD", "OOO"])

    def test_a_hidden_test_has_one_number_everywhere(self):
        self.grade("name: T\ntests: [{stdout: 7}, {name: hidden test 2, hidden: true, stdout: 7},"
                   "{name: last, hidden: true, stdout: 6}]", {"s.asm": WRONG})
        self.assertIn("PASS  1/1  hidden test 1\nFAIL  0/1  hidden test 2\n", self.read("out/feedback/s.txt"))
        page = html.unescape(self.read("out/report.html"))
        self.assertIn("last <small>hidden test 2</small>", page)
        self.assertIn("--debug 's' 'hidden test 2'", page)
        for name, opening in [("hidden test 1", "hidden test 2 (hidden test 1): pass"), ("1", "test 1: pass"),
                              ("hidden test 2", "last (hidden test 2): wrong-answer")]:
            self.assertIn(opening, self.phobos("grade", "a.yaml", "class1", "--debug", "s", name).stdout)


class Expectations(Grading):
    def test_hexadecimal_stays_so(self):
        source = "f: li $v0, -2\njr $ra\n"
        for test, summary in [("returns: 0xDEADBEEF", "is 0xFFFFFFFE, not 0xDEADBEEF"),
                              ("registers: {$v0: 0x00ff}", "is 0xfffffffe, not 0x00ff"),
                              ("returns: 255", "is -2, not 255"),
                              ("args: [{bytes: [0x0a, 0xb0], after: [0xb0, 0x0a]}]", "[0x0a, 0xb0], not [0xb0, 0x0a]"),
                              ("stdout: {numbers: [0xff]}", "lacks the number 0xff")]:
            self.expect("wrong-answer", "call: f, " + test, source, summary)
        result = self.judge("call: f, args: [0x80000000, 16], returns: 1", source)
        self.assertIn("Call: f(0x80000000, 16)", result["detail"])

    def test_a_replay_finds_what_grading_did(self):
        self.grade("name: T\noptions: {check: true}\ntests:\n- {name: set, set: {$s3: 0, n: 0}, stdout: 0}\n"
                   "- {name: unset, stdout: 0}\n- {name: zero, call: f, args: [0, {double: 0}], returns: 0}\n",
                   {"s.asm": ".data\nn: .space 4\n.text\nlw $t0, n\nadd $a0, $s3, $t0\nli $v0, 1\nsyscall\n" + EXIT +
                    "f: add.d $f0, $f12, $f12\nadd $v0, $a0, $a0\njr $ra\n"})
        graded = {test["name"]: test.get("detail", "") for test in self.results["submissions"][0]["tests"]}
        self.assertEqual({name: "uninit" in detail for name, detail in graded.items()},
                         {"set": False, "unset": True, "zero": False})
        for name, detail in graded.items():
            replay = self.phobos("grade", "a.yaml", "class1", "--debug", "s", name, stdin="continue\n" * 4).stdout
            self.assertEqual(replay.count("[uninit"), detail.count("[uninit"), name)

    def test_a_replay_gives_each_finding_as_grading_did(self):
        source = (".data\nn: .space 4\n.text\nf: li $s0, 1\nadd $v0, $a0, $t3\njr $ra\n"
                  "g: add $v0, $t0, $t1\njr $ra\nmain: lw $t0, -8($sp)\nadd $a0, $t0, $t4\n" + EXIT)
        tests = ("tests:\n- {name: saved, call: f, args: [0], junk: false, returns: 0}\n"
                 "- {name: set, call: g, set: {$t0: 0, $t1: 0}, junk: false, returns: 0}\n"
                 "- {name: stack, set: {0x7fffeff4: 0}, exit: 0}\n- {name: unset, exit: 0}\n")
        finding = re.compile(r"s\.asm:\d+:\d+: (?:warning|error): .*")
        for options in ("check: true", "check: true, werror: true"):
            graded = self.grade(f"name: T\noptions: {{{options}}}\n" + tests, {"s.asm": source})["s"]["tests"]
            self.assertEqual([bool(finding.search(test.get("detail", ""))) for test in graded],
                             [True, False, True, True])
            for test in graded:
                found = finding.findall(test.get("detail", ""))
                stops = len(found) + (test["verdict"] != "fault")  # a fatal finding ends a graded run
                replay = self.phobos("grade", "a.yaml", "class1", "--debug", "s", test["name"],
                                     stdin="continue\n" * stops)
                self.assertEqual(finding.findall(replay.stdout), found, (options, test["name"]))


class Measures(Grading):
    def test_a_visible_test_shows_what_is_measured(self):
        source = "lw $t0, ($sp)\nbeqz $t0, on\non: " + RIGHT
        for options, flags in (("counts: true", ["--counts"]), ("profile: true", ["--profile"]),
                               ("coverage: true", ["--coverage"]), ("cache_blocks: 2", ["--cache-blocks", 2]),
                               ("branch_history: 2", ["--branch-history", 2])):
            result = self.expect("pass", "stdout: 6", source, extra=f"options: {{{options}}}")
            self.write("s.asm", source)
            self.assertEqual(result["detail"].strip(), self.phobos("run", "s.asm", *flags).stderr.strip())
            self.assertIn(result["detail"].splitlines()[0], self.read("out/feedback/s.txt"))

    def test_they_are_cut_before_the_cause_of_a_failure_is(self):
        result = self.expect("wrong-answer", "stdout: 6", "nop # padding\n" * 2000 + WRONG,
                             extra="options: {coverage: true}")
        self.assertRegex(result["detail"], r"(?s)^Expected:.*printed by.*\nCoverage\n.*\.\.\.\n$")
        self.assertLess(len(result["detail"]), 8300)

    def test_they_show_nothing_of_hidden_tests_or_their_files(self):
        self.write("driver.asm", "li $t0, 31337 # classified\n")
        graded = self.grade("name: T\noptions: {coverage: true, profile: true}\ntests: [{stdout: 6}]\nsections:\n"
                            "- {name: b, hidden: true, modules: driver.asm, main: driver.asm, tests: [{stdout: 6}]}",
                            {"s.asm": RIGHT})["s"]["tests"]
        self.assertEqual([(test["verdict"], "Coverage" in test.get("detail", "")) for test in graded],
                         [("pass", True), ("pass", False)])
        self.assertNotRegex(self.read("out/feedback/s.txt"), "classified|31337|driver")
