"""Tables of cases, defaults, shared points, and the rules on data, calls and headers."""
from grading import EXIT, Grading

TWICE = "twice: addu $v0, $a0, $a0\njr $ra\n"
CAT = """.data
name: .space 16
text: .space 16
.text
la $a0, name
li $a1, 2
li $v0, 8
syscall
li $a1, 0
li $v0, 13
syscall
move $a0, $v0
la $a1, text
li $a2, 15
li $v0, 14
syscall
la $a0, text
li $v0, 4
syscall
"""


class Tables(Grading):
    def worth(self, assignment):
        graded = self.grade("name: T\n" + assignment, {"s.asm": TWICE})["s"]
        return graded["max_score"], [test["max_score"] for test in graded["tests"]]

    def refused(self, assignment, cause):
        self.grade("name: T\n" + assignment, {"s.asm": TWICE}, status=65)
        self.assertIn(cause, self.done.stderr)

    def test_each_case_is_a_test_with_the_keys_of_its_table(self):
        tests = self.grade("""
            name: T
            tests:
              - name: twice
                description: Doubles a number.
                call: twice
                columns: [args, returns]
                cases:
                  - [1, 2]
                  - [[2], 5]
                  - {name: secret, hidden: true, args: [3], returns: 6}
              - {call: twice, cases: [{name: alone, args: [0], returns: 0}, {args: [4], returns: 8}]}
            """, {"s.asm": TWICE})["s"]["tests"]
        self.assertEqual([(test["name"], test["verdict"], test.get("hidden", False)) for test in tests], [
            ("twice, case 1", "pass", False), ("twice, case 2", "wrong-answer", False), ("twice: secret", "pass", True),
            ("alone", "pass", False), ("test 5", "pass", False)])
        self.assertEqual(tests[1]["detail"].splitlines()[:2], ["Doubles a number.", "Call: twice(2)"])

    def test_the_innermost_default_wins_and_files_add_up(self):
        graded = self.grade("""
            name: T
            defaults: {points: 3, files: {a: outer, b: outer}, stdin: a}
            tests: [{stdout: outer}]
            sections:
              - name: S
                defaults: {points: 2, files: {b: inner}}
                tests:
                  - {stdout: outer}
                  - {stdin: b, stdout: inner}
                  - {points: 5, files: {c: own}, dialogue: [{send: c}, {expect: own}]}
            """, {"s.asm": CAT + EXIT})["s"]
        self.assertEqual([test["score"] for test in graded["tests"]], [3, 2, 2, 5])

    def test_points_are_shared_so_that_they_add_up(self):
        one = "{call: twice, args: [1], returns: 2%s}"
        plain, own, extra = one % "", one % ", points: 4", one % ", extra_credit: true"
        self.assertEqual(self.worth(f"sections: [{{name: S, points: 10, tests: [{plain}, {plain}, {plain}]}}]"),
                         (10, [3.34, 3.33, 3.33]))
        self.assertEqual(self.worth(f"defaults: {{points: 7}}\nsections: [{{name: S, points: 10, "
                                    f"tests: [{own}, {plain}, {plain}, {extra}]}}]"), (10, [4, 3, 3, 7]))
        table = "{call: twice, returns: 2, points: 1, cases: [{args: [1]}, {args: [1]}]}"
        self.assertEqual(self.worth(f"sections: [{{name: S, points: 10, tests: [{table}, {plain}]}}]"),
                         (10, [0.5, 0.5, 9]))
        self.refused(f"sections: [{{name: S, points: 10, tests: [{own}]}}]", "have 4 points of their own, not 10")
        self.refused(f"sections: [{{name: S, points: 4, tests: [{own}, {plain}]}}]", "leaves too little")

    def test_extra_credit_counts_but_is_no_part_of_full_marks(self):
        graded = self.grade("""
            name: T
            defaults: {call: twice, args: [1], returns: 2}
            tests: [{points: 10}]
            sections: [{name: More, extra_credit: true, points: 3, tests: [{}, {returns: 3}]}]
            """, {"s.asm": TWICE})["s"]
        self.assertEqual((graded["score"], graded["max_score"]), (11.5, 10))

    def test_mistakes_are_refused(self):
        test = "tests: [{call: twice, returns: 2}]"
        self.refused("points: 2\n" + test, "to give it to each test, put it under 'defaults'")
        self.refused("files: {a: b}\n" + test, "put it under 'defaults'")
        self.refused("defaults: {hidden: true}\n" + test, "write it beside 'defaults'")
        self.refused("tests: [{call: twice, columns: [args, returns], cases: [[1]]}]", "1 values, for 2 columns")
        self.refused("tests: [{call: twice, columns: [args, retruns], cases: [[1, 2]]}]", "did you mean 'returns'?")
        self.refused("tests: [{call: twice, cases: [[1, 2]]}]", "a list if there are 'columns'")
        self.refused("tests: [{call: twice, returns: 2, cases: []}]", "an item for each test")
        self.refused("tests: [{call: twice, returns: 2, cases: [" + "{}, " * 10001 + "]}]", "more than 10000 tests")


class Rules(Grading):
    def reasons(self, rule, sources, extra=""):
        graded = self.grade(f"name: T\n{extra}\nrules: [{{{rule}, deduct: 1}}]\n"
                            "tests: [{call: f, returns: 2}, {call: helper, returns: 2}]", sources)
        return {name: "".join(rule["reason"] for rule in each["broken_rules"]) for name, each in graded.items()}

    def test_no_data(self):
        code = ".text\nf:\nhelper: li $v0, 2\njr $ra\n"
        self.write("given.asm", ".data\nprompt: .word 1\n")
        self.assertEqual(self.reasons("no_data: true", {
            "none.asm": code, "empty.asm": ".data\n" + code, "word.asm": ".data\nx: .word 1\n" + code,
            "space.asm": code + ".data\n.space 4\n", "kernel.asm": ".kdata\n.byte 1\n" + code,
            "label.asm": ".data\nbuffer:\n" + code,
        }, "modules: given.asm"), {
            "label": "label.asm:2 uses the data segment",
            "none": "", "empty": "", "word": "word.asm:2 uses the data segment",
            "space": "space.asm:6 uses the data segment", "kernel": "kernel.asm:2 uses the data segment"})

    def test_calls(self):
        helper = "helper: li $v0, 2\nbltz $v0, helper\njr $ra\n"
        sources = {
            "calls.asm": "f: move $t9, $ra\njal helper\njr $t9\n" + helper,
            "pointer.asm": "f: move $t9, $ra\nla $t0, helper\njalr $t0\njr $t9\n" + helper,
            "tail.asm": "f: j helper\n" + helper,
            "deeper.asm": "f: move $t9, $ra\njal g\njr $t9\ng: j helper\n" + helper,
            "dead.asm": "f: li $v0, 2\njr $ra\njal helper\n" + helper,
        }
        allowed = dict.fromkeys(["calls", "pointer", "tail", "deeper"], "")
        self.assertEqual(self.reasons("calls: helper, in: f", sources),
                         {**allowed, "dead": "f never calls helper in the tests"})
        self.assertEqual(self.reasons("calls: helper", sources),
                         {**allowed, "dead": "your code never calls helper in the tests"})

    def test_calls_in_a_function_that_was_jumped_to(self):
        source = "f: j work\nwork: move $t9, $ra\nnow: jal helper\njr $t9\nhelper: li $v0, 2\njr $ra\n"
        self.assertEqual(self.reasons("calls: helper, in: work", {"s.asm": source}), {"s": ""})

    def test_header(self):
        code = "f:\nhelper: li $v0, 2\njr $ra\n"
        good = "# Name: Émile\n\n  # ID: 12345\n"
        self.assertEqual(self.reasons(r"header: ['Name: *\w', '^# ID: \d{5}$']", {
            "good.asm": good + code, "windows.asm": b"\xef\xbb\xbf" + (good + code).replace("\n", "\r\n").encode(),
            "blank.asm": "# Name:\n# ID: 12345\n" + code, "late.asm": code + good,
        }), {"good": "", "windows": "",
             "blank": r"the comments at the top of blank.asm have no match for Name: *\w",
             "late": r"the comments at the top of late.asm have no match for Name: *\w"})
        files = {"s/main.asm": good + "main:\n" + code, "s/more.asm": "g: jr $ra\n",
                 "t/main.asm": good + "main:\n" + code}
        self.assertIn("more.asm", self.reasons("header: Name", files)["s"])
        self.assertEqual(self.reasons("header: Name, in: main.asm", files)["s"], "")
        self.assertIn("more.asm", self.reasons("header: Name, in: mian.asm", files)["s"])

    def test_no_labels(self):
        code = "f:\nhelper: li $v0, 2\njr $ra\n"
        self.assertEqual(self.reasons("no_labels: main", {"good.asm": code, "bad.asm": code + "main: nop\n"}),
                         {"good": "", "bad": "bad.asm:4 uses the label main"})

    def test_a_rule_that_does_not_fit_the_reference_is_listed(self):
        code = "f: j helper\nhelper: li $v0, 2\njr $ra\n"
        self.write("solution.asm", code)
        for rule, details in [("forbid: mul, in: ff", ["rule 'forbidden instructions': it has no label 'ff'"]),
                              ("calls: helpr", ["rule 'required calls': your code never calls helpr in the tests"]),
                              ("calls: helper, in: f", []), ("comments: 50%", [])]:
            self.reasons(rule, {"s.asm": code}, "reference: solution.asm")
            self.assertEqual([entry["detail"] for entry in self.results["review"]
                              if entry["code"] == "rule-and-reference"], details)
