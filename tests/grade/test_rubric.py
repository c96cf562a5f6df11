"""Rules, sections, the teacher's modules and lateness; and assignments that are wrong."""
from grading import EXIT, RIGHT, SIX, WRONG, Grading, printing, zipped

RECURSIVE = ("li $a0, 2\njal f\n" + RIGHT + EXIT + "f: beqz $a0, out\naddiu $sp, $sp, -4\nsw $ra, ($sp)\n"
             "addiu $a0, $a0, -1\njal f\nlw $ra, ($sp)\naddiu $sp, $sp, 4\nout: jr $ra\n")
DEAD_CALL = RECURSIVE.replace("li $a0, 2", "li $a0, 0")
OWN_STACK = RECURSIVE.replace("$sp", "$gp")
JAL_AS_JUMP = ("li $a0, 3\njal f\n" + RIGHT + EXIT +
               "f: bnez $t9, more\nmove $t9, $ra\nmore: addiu $a0, $a0, -1\nbeqz $a0, out\njal f\nout: jr $t9\n")
DUE = SIX + "due: 2025-03-08 23:59\ntime_zone: America/Chicago\nlate: [90%, 80, 0.7]\n"


class Rules(Grading):
    def test_each_rule(self):
        for rule, keeps, breaks in [
            ("labels: [top]", "top:\n" + RIGHT, RIGHT),
            ("comments: 25%", "# six\n" + RIGHT, '.data\n.asciiz "# no"\n.text #\n' + RIGHT),
            ("recursion: f", RECURSIVE, DEAD_CALL),
            ("recursion: f", ".data\nt: .word f\n.text\n" + RECURSIVE.replace("jal f", "lw $t0, t\njalr $t0"), RIGHT),
            ("recursion: any", RECURSIVE, RIGHT),
            ("no_recursion: f", DEAD_CALL, RECURSIVE),
            ("recursion: f", OWN_STACK, JAL_AS_JUMP),
            ("no_recursion: any", JAL_AS_JUMP, OWN_STACK),
            ("require: [sll]", "sll $0, $0, 1\n" + RIGHT, RIGHT),
            ("forbid: [div]", RIGHT, "rem $t0, $sp, $sp\n" + RIGHT),
            ("forbid: pseudo", "ori $a0, $0, 6\nori $v0, $0, 1\nsyscall\n", RIGHT),
            ("only: [li, syscall]", RIGHT, "nop\n" + RIGHT),
            ("require_syscalls: exit", RIGHT + EXIT, RIGHT + "j end\n" + EXIT + "end:\n"),
            ("forbid_syscalls: [9]", RIGHT, "li $v0, 8\naddiu $v0, $v0, 1\nsyscall\n" + RIGHT),
        ]:
            with self.subTest(rule):
                scores = self.scores(SIX + f"rules: [{{{rule}, deduct: 3}}]", {"a.asm": keeps, "b.asm": breaks})
                self.assertEqual(scores, {"a": 10, "b": 7})

    def test_a_rule_on_one_function(self):
        mul = "mul $t0, $t0, $t0\n"
        outside = {"after": "jr $ra\n", "exit": EXIT, "jump": "b f\n", "data": "la $t0, d\njr $ra\n"}
        inside = {"on": "nop\nnext:\n", "branch": "beqz $a0, g\njr $ra\n", "call": "jal g\njr $ra\n",
                  "return": "jal f\n", "pointer": "la $t0, g\njr $t0\n", "print": RIGHT}
        files = {f"{name}.asm": f".data\nd: .word 0\n.text\n{mul}{RIGHT}{EXIT}f: {body}g: {mul}"
                 for name, body in {**outside, **inside}.items()}
        for condition, cost in [("forbid", inside), ("require", outside)]:
            self.assertEqual(self.scores(SIX + f"rules: [{{{condition}: mul, in: f, deduct: 3}}]", files),
                             {name: 7 if name in cost else 10 for name in {**outside, **inside}})
        self.assertIn("4 required instructions: f does not use mul", self.done.stdout)
        slots = {"in.asm": f"{RIGHT}{EXIT}f: jr $ra\n{mul}", "out.asm": f"{RIGHT}{EXIT}f: jr $ra\nnop\n{mul}"}
        self.assertEqual(self.scores(SIX + "options: {delay_slots: on}\nrules: [{forbid: mul, in: f, deduct: 3}]",
                                     slots), {"in": 7, "out": 10})

    def test_rules_on_files(self):
        files = {"a/hw.asm": "main:\n" + RIGHT, "a/util.asm": "f: nop\n", "a/report.pdf": "%PDF-", "b/other.asm": RIGHT}
        rules = "rules: [{files: [hw.asm, report.pdf], deduct: 10%}, {modules: 2, deduct: 2}]"
        self.assertEqual(self.scores(SIX + rules, files), {"a": 10, "b": 7})

    def test_file_names_are_those_handed_in(self):
        files = {"a/hw.zip": zipped({"hw.asm": RIGHT}), "b/hw.asm": RIGHT, "c/hw.txt": RIGHT, "d/hw.asm.txt": RIGHT}
        rules = "rules: [{files: hw.zip, deduct: 1}, {files: hw.asm, deduct: 2}]"
        self.assertEqual(self.scores(SIX + rules, files), {"a": 10, "b": 9, "c": 7, "d": 7})

    def test_a_part_that_does_not_assemble_costs_only_itself(self):
        sections = ("name: T\nsections:\n  - {name: One, sources: one.asm, tests: [{stdout: 6}]}\n"
                    "  - {name: Two, sources: two.asm, tests: [{stdout: 6}]}\n")
        files = {"a/one.asm": RIGHT, "a/two.asm": RECURSIVE + "oops\n", "b/one.asm": RIGHT}
        for rule in ("labels: f", "modules: 2", "recursion: f", "require: jal", "require_syscalls: exit"):
            self.assertEqual(self.scores(sections + f"rules: [{{{rule}, dealbreaker: true}}]", files), {"a": 1, "b": 0})

    def test_the_teachers_macros(self):
        self.write("m.asm", f".macro six\n{RIGHT}.end_macro\n.macro do(%op)\n%op $t0, $sp, $sp\n.end_macro\n")
        files = {f"{name}.asm": '.include "m.asm"\n' + body
                 for name, body in [("a", "six\n"), ("b", "do(mul)\nsix\n"), ("c", RIGHT)]}
        rules = ("includes: m.asm\nrules: [{require_syscalls: 1, deduct: 1}, {forbid: mul, deduct: 2},"
                 " {forbid_syscalls: 1, deduct: 4}]")
        self.assertEqual(self.scores(SIX + rules, files), {"a": 10, "b": 8, "c": 6})

    def test_a_students_main_does_not_replace_the_teachers(self):
        self.write("driver.asm", "main: jal f\nmove $a0, $v0\nli $v0, 1\nsyscall\n" + EXIT)
        files = {"a.asm": f".globl main, f\nmain: {WRONG}{EXIT}f: li $v0, 6\njr $ra\n",
                 "b.asm": f".globl main, f\nmain: {RIGHT}{EXIT}f: li $v0, 7\njr $ra\n"}
        for options in ("{}", "{mars: true, start_at_main: true}"):
            self.assertEqual(self.scores(SIX + f"modules: driver.asm\nmain: driver.asm\noptions: {options}", files),
                             {"a": 10, "b": 0})

    def test_a_dealbreaker_zeroes_its_section(self):
        graded = self.grade("""
            name: T
            sections:
              - {name: One, tests: [{stdout: 6, points: 2}], rules: [{forbid: li, dealbreaker: true}]}
              - {name: Two, tests: [{stdout: 6, points: 3}], rules: [{labels: x, deduct: 99}]}
              - {name: Three, tests: [{stdout: 6, points: 4}]}
            """, {"s.asm": RIGHT})["s"]
        self.assertEqual((graded["score"], graded["max_score"]), (4, 9))
        self.assertEqual([test["verdict"] for test in graded["tests"]], ["rule", "pass", "pass"])

    def test_the_teachers_module_is_linked_and_not_blamed(self):
        self.write("driver.asm", "jal f\nmove $a0, $v0\nli $v0, 1\nsyscall\n" + EXIT)
        function = ".globl f\nf: li $v0, 6\njr $ra\n"
        extra = ("modules: driver.asm\nmain: driver.asm\n"
                 "rules: [{forbid: move, deduct: 1}, {forbid_syscalls: 1, deduct: 1}]")
        files = {"a.asm": function, "b/driver.asm": RIGHT, "b/f.asm": function.replace("6", "7"), "c/driver.asm": RIGHT}
        self.assertEqual(self.scores(SIX + extra, files), {"a": 10, "b": 0, "c": 0})

    def test_each_part_may_be_its_own_program(self):
        graded = self.grade("""
            name: T
            sections:
              - {name: One, sources: one.asm, tests: [{stdout: 6}]}
              - {name: Two, sources: two.asm, tests: [{stdout: 7}]}
            """, {"a/One.ASM": "main:" + RIGHT, "a/two.asm": "main:" + WRONG, "b/one.asm": RIGHT, "c/hw.asm": RIGHT})
        self.assertEqual({name: [test["verdict"] for test in each["tests"]] for name, each in graded.items()},
                         {"a": ["pass", "pass"], "b": ["pass", "no-submission"], "c": ["pass", "wrong-answer"]})
        self.assertIn("1 student without a file that is tested:\n  b: there is no two.asm", self.done.stdout)


class Lateness(Grading):
    def test_days_zones_and_extensions(self):
        times = {"a": ("2025-03-08 23:59:59,", 10), "b": ("2025-03-09 00:00,", 9), "c": ("2025-03-09T05:59:00Z,", 10),
                 "d": ("2025-03-09 23:59:59,", 9), "e": ('"Monday, 10 March 2025, 12:00 AM",', 8),
                 "f": ("2025-06-01 12:00,", 7), "g": ("2025-03-12 20:00,2025-03-12", 10), "h": (",", 10)}
        rows = "".join(f"{name},{cells}\n" for name, (cells, _) in times.items())
        self.write("t.csv", "Times\n\nID,Submitted,Due\n" + rows + "nobody,2025-03-01 10:00,\n")
        graded = self.grade(DUE, {f"{name}.asm": RIGHT for name in times}, "--times", "t.csv")
        self.assertEqual({name: each["score"] for name, each in graded.items()},
                         {name: score for name, (_, score) in times.items()})
        self.assertEqual(graded["h"]["lateness"], "no-time")
        self.assertIn("'nobody' fits no student", self.done.stdout)

    def test_a_day_of_25_hours(self):
        self.write("t.csv", "id,submitted\na,2025-11-02 23:59\nb,2025-11-03 00:00\n")
        self.assertEqual(self.scores(DUE.replace("03-08", "11-01"), {"a.asm": RIGHT, "b.asm": RIGHT},
                                     "--times", "t.csv"), {"a": 9, "b": 8})
        self.assertIn("2 students late, keeping 80% to 90% of the score", self.done.stdout)

    def test_extensions_under_other_headings(self):
        for heading in ("Extended until", "new_due_date", "Personal deadline"):
            self.write("t.csv", f"id,submitted,{heading},overdue,Usual due date\n"
                                "12,2025-03-12 20:00,2025-03-12,yes,2025-03-08\n")
            self.assertEqual(self.scores(DUE, {"0012.asm": RIGHT}, "--times", "t.csv"), {"0012": 10})
            self.assertEqual(self.results["submissions"][0]["lateness"], "on-time")

    def test_an_extension_beside_the_due_date_and_a_short_offset(self):
        self.write("t.csv", "id,submitted,due,extension\n1.0,2025-03-12 20:00,2025-03-08,2025-03-12\n"
                            "2.00,2025-03-08 22:30-08,2025-03-08,\n3,2025-03-12 20:00,2025-03-12,\n")
        self.assertEqual(self.scores(DUE, {"1.asm": RIGHT, "2.asm": RIGHT, "3.asm": RIGHT}, "--times", "t.csv"),
                         {"1": 10, "2": 9, "3": 10})

    def test_a_late_mark_alone_costs_nothing(self):
        graded = self.grade(DUE, {"a_LATE_1_2_x.asm": RIGHT, "b_3_4_x.asm": RIGHT})
        self.assertEqual([(each["score"], each["lateness"]) for each in graded.values()],
                         [(10, "marked-late"), (10, "on-time")])
        self.assertIn("1 student marked late by an unknown time", self.done.stdout)

    def test_doubtful_times_are_refused(self):
        for rows, message in [("a,3/4/2025 10:00", "t.csv:2: '3/4/2025 10:00' could have the day or the month first"),
                              ("a,2025-02-30 10:00", "does not exist"), ("a,2025-03-09", "lacks the time of day"),
                              ("a,,2", "t.csv:2: '2' is not a date"),
                              ("a,2025-03-01 10:00\na,2025-03-12 10:00", "more than one row")]:
            self.write("t.csv", "id,submitted,days of extension\n" + rows)
            self.grade(DUE, {"a.asm": RIGHT}, "--times", "t.csv", status=66)
            self.assertIn(message, self.done.stderr)


class WrongAssignments(Grading):
    def test_each_is_refused_with_its_line(self):
        self.write("r.asm", WRONG)
        self.write("words.asm", printing("prime") + EXIT + "f: " + RIGHT + "jr $ra\ng: la $v0, t\njr $ra\n")
        head = "name: T\ntests:\n"
        for text, line, message in [
            (head + "  - name: a\n    stdot: x\n", 4, "did you mean 'stdout'?"),
            (head + "  - {input: x}\n", 3, "did you mean 'stdin'?"),
            (head + "  - stdout:\n", 3, "text is missing"),
            (head + "  - name: a\n", 3, "checks nothing"),
            (head + "  - {stdout: {contains: ''}}\n", 3, "every output contains this"),
            (head + "  - {dialogue: [expect: ' ']}\n", 3, "every output contains this"),
            (head + "  - {stdout: {regex: a, compare: ignore-whitespace}}\n", 3, "only ignore-case and contains"),
            (head + "  - {compare: last-numbers}\nreference: words.asm", 3, "no numbers to compare"),
            (head + "  - {call: g}\nreference: words.asm", 3, "an address in its own data"),
            (head + "  - {call: f}\nreference: words.asm", 3, "it prints, so $v0 may be no result"),
            (head + "  - stdout: a\n    stdout: b\n", 4, "given twice"),
            (head + "  - {name: a, exit: 0}\n  - {name: a, exit: 0}\n", 4, "line 3 is called 'a' too"),
            (head + "  - {stdout: a, points: lots}\n", 3, "'lots' is not a number"),
            (head + "  - {stdout: {regex: '('}}\n", 3, "not a regular expression"),
            (head + "  - {stdout: {file: gone.txt}}\n", 3, "cannot read gone.txt"),
            (head + "  - {stdout: reference}\n", 3, "no reference solution"),
            (head + "  - {call: f, returns: 4294967296}\n", 3, "not a whole number from"),
            (head + "  - {call: f, args: [{words: [1], after: [1, 2]}]}\n", 3, "add 'size: 8'"),
            (head + "\t- stdout: a\n", 3, "not tabs"),
            (SIX + "rules: [{forbid: mull, deduct: 1}]", 4, "'mull' is not an instruction"),
            (SIX + "rules: [{labels: a}]", 4, "deduct"),
            (SIX + "rules: [{labels: a, in: f, deduct: 1}]", 4, "'in' names the functions"),
            (SIX + "due: 2025-03-01", 4, "time_zone"),
            (SIX + "time_zone: America/Chicgo", 4, "not a time zone"),
            (SIX + "version: 2", 4, "newer phobos"),
            (SIX + "reference: r.asm", 3, "the reference solution fails the test 'prints six'"),
            ("[" * 100000, 1, "nested"),
            ("x-a: &a [" + "1," * 20000 + "]\nx-b: &b {call: f, returns: 0, args: [" + "*a," * 60 + "]}\n"
             "name: T\ntests: [" + "*b," * 5000 + "]", 1, "comes to over"),
        ]:
            with self.subTest(message):
                self.grade(text, {"s.asm": RIGHT}, status=65)
                self.assertIn(f"a.yaml:{line}: ", self.done.stderr)
                self.assertIn(message, self.done.stderr)
                self.assertFalse((self.folder / "out").exists())

    def test_merges_and_windows_files(self):
        self.write("six.txt", "6\r\n".encode("utf-16"))
        text = "name: T\r\nx-base: &b {points: 2, stdout: {file: six.txt}}\r\ntests: [*b, {<<: *b, points: 3}]\r\n"
        self.assertEqual(self.scores("\ufeff" + text, {"s.asm": RIGHT}), {"s": 5})


class IndirectJumps(Grading):
    def test_in_covers_whatever_the_function_runs(self):
        helpers = ".data\ntable: .word slow, quick\n.text\nslow: li $v0, 42\njr $ra\nquick: mul $v0, $a0, $a1\njr $ra\n"
        main = "main: li $a0, 6\nli $a1, 7\nla $a2, quick\n%sjal f\nmove $a0, $v0\nli $v0, 1\nsyscall\n" + EXIT
        calls = "move $t9, $ra\njalr %s\njr $t9\n"
        files = {
            "table.asm": main % "" + "f: lw $t0, table+4\njr $t0\n",
            "pointer.asm": main % "" + "f: " + calls % "$a2",
            "through-ra.asm": main % "" + "f: move $t9, $ra\nlw $ra, p\njr $ra\n"
                                          "g: mul $v0, $a0, $a1\njr $t9\n.data\np: .word g\n.text\n",
            "tail-call.asm": (main % "").replace("jal f", "jal w") + "w: j f\nf: lw $t0, table+4\njr $t0\n",
            "skips.asm": (main % "").replace("jal f", "jal f\nnop\nmul $v0, $a0, $a1") +
            "f: addiu $ra, $ra, 4\njr $ra\n",
            "other-entry.asm": main % "" + "f: lw $t0, table\njr $t0\n",
            "shared.asm": main % "jal apply\nlw $a2, table\n" + "f: j apply\napply: " + calls % "$a2"}
        scores = self.scores("name: T\ntests: [{stdout: 42}]\nrules: [{forbid: [mul], in: f, dealbreaker: true}]",
                             {name: source + helpers for name, source in files.items()})
        self.assertEqual(scores, {"table": 0, "pointer": 0, "through-ra": 0, "tail-call": 0,
                                  "skips": 1, "other-entry": 1, "shared": 1})
        listed = [each["students"] for each in self.results["review"] if each["code"] == "rule-by-jump"]
        self.assertEqual(sorted(sum(listed, [])), ["pointer", "table", "tail-call", "through-ra"])
        for each in self.results["submissions"]:
            self.assertIn(each["tests"][0]["verdict"], ["pass", "rule"])

    def test_a_function_that_the_test_passes_is_not_covered(self):
        self.expect("pass", "call: f, args: [6, {label: square}], returns: 36",
                    "f: jr $a1\nsquare: mul $v0, $a0, $a0\njr $ra\n",
                    extra="rules: [{forbid: [mul], in: f, dealbreaker: true}]")
