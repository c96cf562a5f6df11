"""The list of things for the teacher to review, and grades that must not rest on a guess."""
import json

from grading import EXIT, RIGHT, SIX, WRONG, Grading, printing

TWO_CHARS = "li $v0, 12\nsyscall\nli $v0, 12\nsyscall\nmove $a0, $v0\nli $v0, 11\nsyscall\n"


def asking(prompt, answer):
    return printing(prompt) + "li $v0, 5\nsyscall\n" + printing(answer).replace("t:", "u:").replace(", t", ", u")


class TheList(Grading):
    def test_a_plain_class_leaves_it_empty(self):
        self.grade(SIX, {"a.asm": RIGHT, "b.asm": WRONG})
        self.assertEqual(self.results["review"], [])
        self.assertNotIn("REVIEW", self.done.stdout)

    def test_a_test_that_nobody_passes(self):
        self.grade("name: T\ntests: [{stdout: 6}, {name: slip, hidden: true, stdout: G}, {stdout: 7}]",
                   {"a.asm": RIGHT, "b.asm": WRONG, "c.asm": ""})
        self.assertEqual(self.listed("nobody-passes"), {"test 'slip' (hidden test 1)": ["a", "b"]})

    def test_tests_that_doing_nothing_passes(self):
        self.write("driver.asm", "main: lw $t0, count\njal helper\nli $a0, 1\nli $v0, 1\nsyscall\n" + EXIT)
        self.write("judge.asm", printing("pass\n"))
        assignment = """
            name: T
            tests:
              - {name: silent, stdout: ""}
              - {name: status, exit: 0}
              - {name: only rejects, dialogue: [{reject: Error}]}
              - {name: lax judge, judge: judge.asm}
              - {name: sorted already, call: sort, args: [{words: [1, 2], after: [1, 2]}, 2]}
              - {name: untouched, call: f, set: {n: [1, 2, 3]}, memory: {n+8: 3, zero: 0}}
              - {name: free, points: 0, stdout: ""}
              - {name: sorts, call: sort, args: [{words: [2, 1], after: [1, 2]}, 2]}
              - {name: junk is no zero, call: f, returns: 0}
              - {name: prints, stdout: 6}
            sections:
              - {name: s, modules: driver.asm, main: driver.asm, sources: [x.asm, y.asm],
                 tests: [{name: driven, stdout: 1}]}
            """
        self.grade(assignment, {"a.asm": RIGHT})
        names = ["silent", "status", "only rejects", "lax judge", "sorted already", "untouched", "driven"]
        self.assertEqual(self.listed("passed-by-nothing"), {f"test '{name}'": [] for name in names})
        self.assertIn("test 'sorted already'", self.phobos("grade", "a.yaml").stdout)

    def test_read_char_and_newlines(self):
        assignment = "name: T\ntests: [{name: a, stdin: [x, y], stdout: y}, {name: b, stdin: xy, stdout: y}]\n"
        self.assertEqual(self.scores(assignment, {"s.asm": TWO_CHARS}), {"s": 1})
        self.assertEqual(self.listed("read-char-newline"), {"test 'a'": ["s"]})
        self.assertIn("read_char_takes_line: true", self.done.stdout)
        for setting, verdicts in [("true", ["pass", "input-ended"]), ("false", ["wrong-answer", "pass"])]:
            graded = self.grade(assignment + f"options: {{read_char_takes_line: {setting}}}", {"s.asm": TWO_CHARS})
            self.assertEqual([test["verdict"] for test in graded["s"]["tests"]], verdicts)
            self.assertEqual(self.listed("read-char-newline"), {})
        self.assertEqual(self.run_source(TWO_CHARS, "--read-char-takes-line", stdin="x\ny\n").stdout, "y")

    def test_read_char_in_the_reference(self):
        self.write("r.asm", TWO_CHARS)
        self.grade("name: T\nreference: r.asm\ntests: [{name: a, stdin: [x, y]}]", {"s.asm": RIGHT})
        self.assertEqual(self.listed("read-char-newline"), {"test 'a', in the reference solution": []})
        self.grade("name: T\nreference: r.asm\ntests: [{stdin: [x, y], stdout: y}]", {"s.asm": RIGHT}, status=65)
        self.assertIn("read_char_takes_line", self.done.stderr)

    def test_a_match_inside_a_word(self):
        files = {"a.asm": printing("Invalid."), "b.asm": printing("invalid, valid"), "c.asm": printing("(valid)"),
                 "d.asm": '.data\nt: .asciiz "validé"\n.text\nla $a0, t\nli $v0, 4\nsyscall\n',
                 "e.asm": '.data\nt: .asciiz "“valid”"\n.text\nla $a0, t\nli $v0, 4\nsyscall\n'}
        for test in ["stdout: {contains: valid}", "dialogue: [{expect: valid}]"]:
            self.assertEqual(set(self.scores(f"name: T\ntests: [{{name: t, {test}}}]", files).values()), {1})
            self.assertEqual(self.listed("inside-a-word"), {'test \'t\': "valid" is only in "Invalid"': ["a"],
                                                            'test \'t\': "valid" is only in "validé"': ["d"]})
        for test in ["stdout: {contains_words: valid}", "compare: whole-words, dialogue: [{expect: valid}]",
                     "compare: [ignore-case, whole-words], stdout: {contains: VALID}"]:
            self.assertEqual(self.scores(f"name: T\ntests: [{{{test}}}]", files), dict(a=0, b=1, c=1, d=0, e=1))
            self.assertEqual(self.listed("inside-a-word"), {})
        self.grade("name: T\ntests: [{name: t, dialogue: [{reject: valid}]}]", {"a.asm": files["a.asm"]})
        self.assertEqual(list(self.listed("inside-a-word").values()), [["a"]])

    def test_every_missing_file(self):
        self.grade("name: T\nsources: [a.asm, b.asm, c.asm]\ntests: [{stdout: 6}]\n"
                   "rules: [{files: [a.asm, notes.pdf, plan.txt], deduct: 1}]",
                   {"x/a.asm": RIGHT, "y/a.asm": '.include "m.inc"\n' + RIGHT, "y/b.asm": "f: nop"})
        self.assertEqual(self.listed("missing-file"), {"there is no b.asm": ["x"], "there is no c.asm": ["x", "y"],
                                                       "cannot include 'm.inc': no such file": ["y"]})
        self.assertEqual(self.listed("missing-required-file"),
                         {"there is no notes.pdf": ["x", "y"], "there is no plan.txt": ["x", "y"]})
        self.assertIn("there is no file called notes.pdf, nor plan.txt", self.read("out/feedback/x.txt"))

    def test_a_missing_main_file(self):
        self.grade(SIX + "main: m.asm", {"x/a.asm": RIGHT, "x/b.asm": "f: nop", "y/m.asm": RIGHT})
        self.assertEqual(self.listed("missing-file"), {"there is no m.asm": ["x"]})

    def test_a_file_taken_for_another(self):
        self.grade(SIX + "sources: hw.asm", {"a/old.asm": RIGHT, "b/hw.asm": '.include "C:/m.inc"\n', "b/m.inc": RIGHT})
        self.assertEqual(self.listed("file-guessed"), {"old.asm was graded as hw.asm": ["a"],
                                                       "in hw.asm, C:/m.inc was taken to mean m.inc": ["b"]})

    def test_shards_give_the_same_list(self):
        self.grade("name: T\ntests: [{stdout: {contains: on}}, {stdout: ''}, {stdout: never}]",
                   {"a.asm": printing("none"), "b.asm": printing("none"), "c.asm": "", "d.asm": printing("upon")})
        self.assertEqual(len(self.results["review"]), 6)
        for shard in "123":
            self.phobos("grade", "a.yaml", "class1", "--shard", f"{shard}/3", "-o", shard)
        self.phobos("grade", "merge", *"312", "-o", "merged")
        self.assertEqual(self.tree("merged"), self.tree("out"))


class Searches(Grading):
    def verdicts(self, cases, status=0):
        sections = [{"name": f"s{i}", "sources": f"p{i}.asm", "tests": [{"stdout": case[0]}]}
                    for i, case in enumerate(cases)]
        files = {f"s/p{i}.asm": printing(case[1]) for i, case in enumerate(cases)}
        tests = self.grade(json.dumps({"name": "T", "sections": sections}), files, status=status)["s"]["tests"]
        return [(*case[:2], test["verdict"]) for case, test in zip(cases, tests)]

    def test_a_number_is_never_part_of_a_longer_one(self):
        cases = [({"contains": wanted}, output, verdict) for verdict, pairs in [
            ("wrong-answer", [("6", "16"), ("6", "60"), ("6", "-6"), ("6", "6.5"), ("6", "0.6"), ("Sum: 4", "Sum: 42"),
                              ("5 left", "15 left"), ("3.14", "3.14159"), ("-1", "-10"), ("6.", "6.5"),
                              ("10", "0x1f10"), ("2.5", "2.5E10"), ("1.0E1", "1.0E10"), ("0", "100"),
                              ("1 2", "11 22")]),
            ("pass", [("6", "16 60 6"), ("6", "It is 6."), ("6", "1-6"), ("6", "6.0"), ("2.5", "2.50"), ("7", "007"),
                      ("-6", "x=-6;"), ("10010000", "0x10010000"), ("at 0x", "at 0x1f"), ("6", "[5,6,7]"),
                      ("N", "NaN"), ("6", "No.6")])] for wanted, output in pairs]
        spaced = {"contains": "6", "compare": "ignore-whitespace"}
        cases += [(spaced, "a - 6", "pass"), (spaced, "6.\n5 more", "pass"), (spaced, "1 66", "wrong-answer")]
        self.assertEqual(self.verdicts(cases), cases)
        self.assertIn('lacks "6", except as part of "16"', self.read("out/feedback/s.txt"))

    def test_what_is_doubtful_in_numbers_is_listed(self):
        files = {"dash.asm": printing("disk-3.14"), "digits.asm": printing("3.1415"), "zeros.asm": printing("03.140"),
                 "prompt.asm": asking("1 to 10", "3.14"), "sign.asm": asking("Number", "-3.14")}
        self.assertEqual(self.scores("name: T\ntests: [{name: t, stdin: [5], stdout: {contains: 3.14}}]", files),
                         {"dash": 1, "digits": 0, "zeros": 1, "prompt": 1, "sign": 0})
        self.assertEqual(self.listed("inside-a-word"), {'test \'t\': "3.14" is only in "disk-3.14"': ["dash"]})
        self.assertEqual(self.listed("inside-a-number"), {'test \'t\': "3.14" is only in "3.1415"': ["digits"],
                                                          'test \'t\': "3.14" is only in "-3.14"': ["sign"]})

    def test_plain_patterns_on_long_lines(self):
        line = " ".join(map(str, range(20000)))
        cases = [({"regex": pattern}, f"{line}\nSum: {total}\n", verdict)
                 for pattern in [r"[^\n]+: 42$", r"(.*): 42", r"(?i)[\d\s]*?SUM: 42|\+", r"(\d+ ?)+\nSum: 42"]
                 for total, verdict in [(42, "pass"), (24, "wrong-answer")]]
        self.assertEqual([case[2] for case in self.verdicts(cases)], [case[2] for case in cases])

    def test_a_search_that_gives_up_is_no_grade(self):
        self.assertEqual(self.verdicts([({"regex": r"(a+)+\1b"}, "a" * 60 + "c aab")], 70)[0][2], "internal-error")
        self.assertRegex(next(iter(self.listed("internal-error"))), "regular expression took too much work")
        self.assertEqual(self.table("out/grades.csv")[1][3], "")


class Judges(Grading):
    def stalling(self, outputs, workers=1):
        """The judge passes a 6, and after anything else reads on without a word."""
        self.write("judge.asm", ".data\nline: .space 9\nyes: .asciiz \"pass\\n\"\n.text\n"
                   "read: la $a0, line\nli $a1, 9\nli $v0, 8\nsyscall\nlb $t0, line+2\nbne $t0, '6', read\n"
                   "la $a0, yes\nli $v0, 4\nsyscall\n")
        self.write("a.yaml", "name: T\ntests: [{name: one, judge: judge.asm}, {name: two, judge: judge.asm}]")
        for index, output in enumerate(outputs):
            self.write(f"class/s{index:02}.asm", printing(output))
        self.done = self.phobos("grade", "a.yaml", "class", "-o", "out", "-j", workers, status=70)

    def test_one_stall_costs_one_grade(self):
        self.stalling("676766")
        self.results = json.loads(self.read("out/results.json"))
        self.assertEqual([row[3] for row in self.table("out/grades.csv")[1:]], ["2", "", "2", "", "2", "2"])
        self.assertEqual(list(self.listed("judge-stalled").values()), [["s01", "s03"]])
        self.assertEqual([detail[:10] for detail in self.listed("judge-failed")], ["test 'one'"])

    def test_a_judge_that_keeps_stalling_stops_the_batch(self):
        for outputs, workers in [("776666", 1), ("776666", 9), ("767666", 2), ("6676767676766", 3)]:
            self.stalling(outputs, workers)
            self.assertRegex(self.done.stderr, "judge keeps stalling.*\n  student 's..', test 'one': the judge asked")
            self.assertEqual(self.tree("out"), {})
