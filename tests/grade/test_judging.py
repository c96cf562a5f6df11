"""Whole programs, functions and conversations."""
import json
import sys

from grading import EXIT, RIGHT, SIX, Grading, printing

ECHO = "again: li $v0, 5\nsyscall\nbeqz $v0, end\nsll $a0, $v0, 1\nli $v0, 1\nsyscall\nj again\nend:\n"
FOREVER = "again: j again\n"


class Comparing(Grading):
    def test_ways_to_compare(self):
        cases = [
            ('"a\\nb"', "a  \r\nb\n\n", True), ('"a b"', "a  b", False), ("a", " a", False), ("a", "", False),
            ('"a\\nb"', "a\n\nb", False), ('""', " \n", True), ('""', "x", False),
            ("{exact: a}", "a\n", False), ('{exact: "a\\n"}', "a\n", True),
            ("{text: 'Sum: 6', compare: ignore-whitespace}", " Sum:6\n", True),
            ("{text: 1 2, compare: ignore-whitespace}", "12", False),
            ("{text: a b, compare: [ignore-case, ignore-whitespace]}", "A\n\tB", True),
            ("{contains: b}", "abc", True), ("{contains: B}", "abc", False),
            ("{numbers: [1, -2]}", "x=1, y=-2.", True), ("{numbers: [1, 100]}", "1-100", True),
            ("{numbers: [1]}", "1 2", False), ("{numbers: [1, 2]}", "1", False),
            ("{numbers: [1000000]}", "1000001", False), ("{numbers: [0.3]}", "0.30000001", True),
            ("{numbers: [1.0e7, 255]}", "1.0E7 0x000000ff", True),
            ("{numbers: [3.14], tolerance: 0.01}", "3.15", True), ("{numbers: [3.14], tolerance: 0.01}", "3.16", False),
            ("{numbers: [200], tolerance: 1%}", "202", True),
            ("{last_numbers: [6]}", "Number 1: 2: sum 6", True), ("{last_numbers: [6]}", "6 7", False),
            ("{regex: '^b\\d+$'}", "a\nb12\nc", True), ("{regex: '^b$'}", "ab", False),
            ("{regex: '(a+)+b'}", "a" * 5000 + "cb", False),
            ("{regex: '^b\\d+$'}", "a\r\nb12\r\nc", True),
            ('{contains: "is 6\\n"}', "is 60\n", False), ('{contains: "is 6\\n"}', "is 6 or 7\n", False),
            ('{contains: "is 6\\n"}', "is 60\nis 6 \r\nbye", True), ('{contains: "is 6\\n"}', "it is 6", True),
            ("{contains: ' 6 '}", "a 60 b", False), ("{contains: 'Name: '}", "Name:", True),
            ("{contains: ' 6 ', compare: ignore-whitespace}", "16 61", False),
            ("{contains: ' 6 ', compare: ignore-whitespace}", "16 =6.", True),
            ("{contains: 6, compare: numbers}", "16", False), ("{numbers: [6], compare: contains}", "5 6 7", True),
            ("{exact: a, compare: ignore-case}", "A", True),
            ("{numbers: [.5, -.25]}", "0.5 -0.25", True), ("{numbers: [.5]}", "5", False),
            ("{numbers: [0.5]}", "x = .5", True), ("{numbers: [5, 6]}", "No.5...6", True),
            ("{numbers: [1, -.inf, .nan]}", "1 -Infinity NaN", True), ("{numbers: [1, .inf]}", "1", False),
            ("{numbers: [2432902008176640000]}", "2432902008176640001", False),
            ("{numbers: [2432902008176640000]}", "02432902008176640000", True),
        ]
        tests = "".join(f"  - {{stdout: {expected}}}\n" for expected, _, _ in cases)
        graded = self.grade("name: T\ntests:\n" + tests,
                            {f"{i}.asm": printing(output) for i, (_, output, _) in enumerate(cases)})
        for i, case in enumerate(cases):
            self.assertEqual(graded[str(i)]["tests"][i]["verdict"], "pass" if case[2] else "wrong-answer", case)

    def test_the_first_difference_and_the_line_that_printed_it(self):
        source = printing("one\n") + "li $a0, 3\nli $v0, 1\nsyscall # here\n" + RIGHT
        result = self.expect("wrong-answer", 'stdout: "one\\n26"', source, 'has "36" on line 2, not "26"')
        self.assertIn("printed by s.asm:9:\n    syscall # here", result["detail"])
        self.expect("wrong-answer", 'stdout: "a\\nb"', printing("a\n"), 'ends before the line "b"')
        self.expect("wrong-answer", "stdout: a", printing("a\nb"), 'should end before line 2, "b"')
        self.expect("wrong-answer", 'stdout: {exact: "a\\n"}', printing("a"), "lacks a newline")


class Programs(Grading):
    def test_arguments_exit_status_registers_and_memory(self):
        source = ".data\nn: .word 0, 0\n.text\nlw $t0, ($a1)\nlb $t0, ($t0)\nsw $t0, n+4\nli $v0, 17\nsyscall\n"
        self.expect("pass", "args: [A, b], exit: 2, registers: {$t0: 65}, memory: {n: [0, 65], n+4: 65}", source)
        self.expect("wrong-answer", "args: [A], exit: 2", source, "the exit status is 1, not 2")
        self.expect("wrong-answer", "args: [A], memory: {n: [0, 66]}", source, "n is [0, 65], not [0, 66]")
        self.expect("missing-label", "args: [A], memory: {m: 1}", source)

    def test_files_are_in_memory_only(self):
        def copy(source, target):
            return (f'.data\na: .asciiz "{source}"\nb: .asciiz "{target}"\nc: .space 9\n.text\n'
                    "la $a0, a\nli $a1, 0\nli $v0, 13\nsyscall\nmove $a0, $v0\nla $a1, c\nli $a2, 9\nli $v0, 14\n"
                    "syscall\nmove $s0, $v0\nla $a0, b\nli $a1, 1\nli $v0, 13\nsyscall\n"
                    "move $a0, $v0\nla $a1, c\nmove $a2, $s0\nli $v0, 15\nsyscall\n")
        self.expect("pass", "files: {in: abc}, writes: {made: abc}", copy("./in", "made"))
        self.expect("wrong-answer", "files: {in: abc}, writes: {other: abc}", copy("in", "made"), "not written")
        self.expect("pass", "registers: {$s0: -1}", copy(self.folder / "a.yaml", self.folder / "made"))
        self.assertFalse((self.folder / "made").exists())

    def test_only_its_own_files_can_be_included(self):
        self.write("secret.asm", RIGHT)
        for path in ("../secret.asm", "secret.asm", self.folder / "secret.asm"):
            self.expect("assembly-error", "stdout: 6", f'.include "{path}"\n')
        self.expect("pass", "stdout: 6", '.include "secret.asm"\n', extra="includes: secret.asm")

    def test_includes_by_paths_of_the_students_computer(self):
        def including(path):
            return f'.include "{path}" # six\r\n'
        files = {"flat/hw.asm": including("lib/macros.asm"), "mac/hw.asm": including("/Users/x/macros.asm"),
                 "windows/hw.asm": including("C:\\Users\\x\\Macros.asm"), "up/hw.asm": including("..\\macros.asm"),
                 "wide/hw.asm": including("C:\\\\x\\\\macros.asm").encode("utf-16")}
        files.update({name.replace("hw", "macros"): RIGHT for name in files})
        files.update({"deep/hw.asm": including("a/b.asm"), "deep/a/b.asm": including("c.asm"), "deep/d/c.asm": RIGHT,
                      "two/hw.asm": including("c/m.asm"), "two/a/m.asm": RIGHT, "two/b/m.asm": RIGHT,
                      "other/hw.asm": including("../flat/macros.asm"), "given/hw.asm": including("C:\\given.asm")})
        self.write("given.asm", RIGHT)
        right = {"flat": 10, "mac": 10, "windows": 10, "up": 10, "wide": 10, "deep": 10, "given": 10}
        self.assertEqual(self.scores(SIX + "includes: given.asm", files), {**right, "two": 0, "other": 0})
        self.assertIn("In hw.asm, lib/macros.asm was taken to mean macros.asm", self.read("out/feedback/flat.txt"))
        self.assertEqual(self.scores(SIX + "includes: given.asm\noptions: {mars: true}", files),
                         {**right, "wide": 0, "two": 0, "other": 0})
        canvas = {"a_14_904_hw.asm": including("lib/part-1.asm"), "a_14_905_part-1.asm": RIGHT}
        self.assertEqual(self.scores(SIX, canvas, as_zip=True), {"14": 10})

    def test_accents_that_are_written_as_bytes(self):
        source = ('.data\nn: .asciiz "f"\nt: .ascii "é"\n.text\nla $a0, n\nli $a1, 1\nli $v0, 13\nsyscall\n'
                  "move $a0, $v0\nla $a1, t\nli $a2, 1\nli $v0, 15\nsyscall\nli $a0, 1\nli $v0, 15\nsyscall\n")
        self.write("latin.txt", b"\xe9")
        self.expect("pass", "stdout: é, writes: {f: {file: latin.txt}}", source)
        self.expect("wrong-answer", "writes: {f: è}", source)
        self.expect("wrong-answer", "writes: {f: {exact: é}}", source)

    def test_a_call_returns_only_to_the_test(self):
        self.expect("fault", "call: f, set: {$ra: 0}, returns: 5", "f: li $v0, 5\njr $ra\n", "jumped to 0x00000000")

    def test_a_run_that_is_too_long_to_replay_is_not_said_to_have_drawn_nothing(self):
        self.write("big", "x" * 100_000)
        source = ('.data\nn: .asciiz "d"\n.text\nli $s0, 200\n'
                  "again: la $a0, n\nli $a1, 0\nli $v0, 13\nsyscall\nmove $a0, $v0\nli $a1, 0x10040000\n"
                  "li $a2, 100000\nli $v0, 14\nsyscall\nli $v0, 16\nsyscall\naddi $s0, $s0, -1\nbnez $s0, again\n"
                  "sw $a0, ($gp)\n")
        result = self.expect("wrong-answer", "files: {d: {file: big}}, screen: {at: [0, 0], colour: 0xff}, "
                                             "bitmap: {size: 64x64, unit: 8, base: gp}", source, "#000003")
        self.assertNotIn("Nothing was stored", result["detail"])

    def test_output_has_no_byte_order_mark(self):
        source = '.data\nt: .ascii "ÿþab"\n.text\nli $a0, 1\nla $a1, t\nli $a2, 4\nli $v0, 15\nsyscall\n'
        self.expect("pass", "stdout: ÿþab", source)

    def test_places_in_output_whose_accents_are_bytes(self):
        accents = '.data\nt: .ascii "ééé"\n.text\nli $a0, 1\nla $a1, t\nli $a2, 3\nli $v0, 15\nsyscall\n'
        source = accents + RIGHT.replace("syscall", "syscall # first") + "li $v0, 5\nsyscall\n" + RIGHT * 3
        result = self.expect("wrong-answer", "stdin: [1], stdout: ééé7666", source, 'has "ééé6666" on line 1')
        self.assertIn("printed by s.asm:11:\n    syscall # first", result["detail"])
        self.expect("pass", "stdin: [1], stdout: {contains: é6}", source)  # the number ends at the read
        self.expect("wrong-answer", "stdin: [1], stdout: {contains: é66}", source, "except as part of")

    def test_a_reference_that_writes_bytes_is_compared_as_bytes(self):
        source = '.data\nt: .ascii "é"\n.text\nli $a0, 1\nla $a1, t\nli $a2, 1\nli $v0, 15\nsyscall\n'
        self.write("solution.asm", source)
        self.expect("pass", "stdout: reference", source, extra="reference: solution.asm")
        self.expect("wrong-answer", "stdout: reference", source.replace("é", "è"), extra="reference: solution.asm")

    def test_a_budget_above_the_step_limit(self):
        self.expect("pass", "stdout: 6, budget: 3, max_steps: 2", RIGHT)

    def test_random_numbers_and_the_clock(self):
        draw = "li $a1, 1000000\nli $v0, 42\nsyscall\nli $v0, 1\nsyscall\n"
        self.expect("pass", "random: [1234], stdout: 1234", draw)
        seeded = self.run_source(draw, "--seed", 5).stdout
        self.expect("pass", f"seed: 5, stdout: {seeded}", draw)
        self.expect("pass", "exit: 0", "li $a0, 2000000000\nli $v0, 32\nsyscall\n")

    def test_limits(self):
        self.expect("step-limit", "exit: 0", FOREVER, "10000000 instructions")
        self.expect("output-limit", "exit: 0", "again:\n" + RIGHT + "j again\n", extra="max_output: 100")
        self.expect("input-ended", "stdin: [1], exit: 0", ECHO)
        fill = "lui $t0, 0x1001\nagain: sw $t0, ($t0)\naddiu $t0, $t0, 4096\nblt $t0, 0x10300000, again\n"
        self.expect("fault", "exit: 0", fill, "bytes of memory", extra="max_memory: 100000")
        busy = ".data\nb: .byte 1:1000000\n.byte 0\n.text\nagain: la $a0, b\nli $v0, 13\nsyscall\nj again\n"
        self.expect("step-limit", "exit: 0", busy, "work in syscalls")

    def test_run_options(self):
        slot = "li $a0, 1\nj end\nli $a0, 2\nend: li $v0, 1\nsyscall\n"
        self.expect("pass", "stdout: 2", slot, extra="options: {delay-slots: true}")
        late_main = "f: jr $ra\n.globl main\nmain:\n" + RIGHT
        self.expect("pass", "stdout: 6", late_main)
        self.expect("fault", "stdout: 6", late_main, extra="options: {mars: true}")
        self.expect("pass", "stdout: 6", late_main, extra="options: {mars: true, start_at_main: true}")
        unset = "addu $t0, $t5, $t5\n" + RIGHT + EXIT
        result = self.expect("pass", "stdout: 6", unset, extra="options: {check: on}")
        self.assertIn("[uninit-register]", result["detail"])
        self.expect("fault", "stdout: 6", unset, extra="options: {check: on, werror: on}")


class Options(Grading):
    def verdicts(self, assignment, files):
        return [test["verdict"] for test in self.grade("name: T\n" + assignment, files)["s"]["tests"]]

    def test_memory_maps(self):
        address = ".data\nn: .word 0\n.text\nmain: la $a0, %s\nli $v0, 1\nsyscall\n"
        first = "f: lw $v0, ($a0)\njr $ra\n"
        for options, label, place in (("memory: compactdataatzero", "n", 0), ("text_base: 0x3000", "main", 0x3000),
                                      ("text_base: 0x3e7e7000", "main", 0x3e7e7000),
                                      ("memory: CompactTextAtZero", "n", 0x2000)):
            self.expect("pass", f"stdout: {place}", address % label, extra=f"options: {{{options}}}")
            self.expect("pass", "call: f, args: [[7]], returns: 7", first, extra=f"options: {{{options}}}")

    def test_choosing_checks(self):
        source = "addu $t0, $t5, $t5\ndiv $t0, $zero\n" + RIGHT + EXIT
        for options, found in (("check_only: divide-by-zero", [False, True]),
                               ("check_only: [divide-by-zero, uninit-register]", [True, True]),
                               ("check_only: 'overrun, uninit-register'", [True, False]),
                               ("check_except: [uninit-register]", [False, True]),
                               ("check_except: 'uninit-register,divide-by-zero'", [False, False])):
            detail = self.expect("pass", "stdout: 6", source, extra=f"options: {{{options}}}").get("detail", "")
            self.assertEqual(["[uninit-register]" in detail, "[divide-by-zero]" in detail], found, options)

    def test_strict_and_fatal_checks(self):
        source = "li $t0, 6\njal f\nmove $a0, $t0\nli $v0, 1\nsyscall\n" + EXIT + "f: jr $ra\n"
        self.expect("pass", "stdout: 6", source, extra="options: {check_fatal: true}")
        result = self.expect("pass", "stdout: 6", source, extra="options: {check_strict: true}")
        self.assertIn("[stale-register]", result["detail"])
        self.expect("fault", "stdout: 6", source, "$t0", extra="options: {check_strict: true, check_fatal: true}")

    def test_a_check_that_guesses_is_never_fatal(self):
        for check, mistake in (("missing-conversion", "li $t0, 10\nmtc1 $t0, $f0\nmul.s $f2, $f0, $f0\n"),
                               ("wrong-service", "la $a0, n\nli $v0, 1\nsyscall\n"),
                               ("failed-open", "la $a0, n\nli $a1, 0\nli $v0, 13\nsyscall\nmove $a0, $v0\n"
                                               "la $a1, n\nli $a2, 1\nli $v0, 14\nsyscall\n")):
            result = self.expect("pass", "exit: 0", '.data\nn: .asciiz "none"\n.text\n' + mistake + EXIT,
                                 extra=f"options: {{check_only: {check}, check_fatal: true}}")
            self.assertIn(f"[{check}]", result["detail"])

    def test_the_seed_and_the_step_limit_are_defaults(self):
        draw = "li $a1, 1000000\nli $v0, 42\nsyscall\nli $v0, 1\nsyscall\n"
        drawn = {seed: self.run_source(draw, "--seed", seed).stdout for seed in (0, 5, 6)}
        self.expect("pass", f"stdout: {drawn[5]}", draw, extra="options: {seed: 5}")
        self.expect("pass", f"seed: 6, stdout: {drawn[6]}", draw, extra="options: {seed: 5}")
        self.expect("step-limit", "exit: 0", FOREVER, "after 50 instr", extra="options: {max_steps: 50}")
        self.expect("step-limit", "max_steps: 70, exit: 0", FOREVER, "after 70 instr", extra="options: {max_steps: 50}")
        sections = (f"options: {{seed: 5, max_steps: 2}}\nsections:\n- {{name: a, tests: [{{exit: 0}}]}}\n"
                    f"- {{name: b, options: {{check: false}}, tests: [{{stdout: {drawn[0]}}}]}}")
        self.assertEqual(self.verdicts(sections, {"s.asm": draw}), ["step-limit", "pass"])

    def test_the_main_file(self):
        files = {"s/a.asm": RIGHT + EXIT, "s/b.asm": RIGHT.replace("6", "7") + EXIT}
        self.assertEqual(self.verdicts("options: {main: b.asm}\ntests: [{stdout: 7}]\nsections:\n"
                                       "- {name: a, main: a.asm, tests: [{stdout: 6}]}\n"
                                       "- {name: b, options: {main: a.asm}, tests: [{stdout: 6}]}\n"
                                       "- {name: c, options: {}, sources: a.asm, tests: [{stdout: 6}]}", files),
                         ["pass"] * 4)

    def test_mistakes(self):
        for options, cause in (("memory: small", "CompactDataAtZero"), ("max_steps: 0", "from 1 to"),
                               ("check_only: [overun]", "overrun"), ("keys: '<soon>'", "'<soon>'"),
                               ("text_base: 0x10010000", "lies in the data"), ("cache_ways: 3", "power of two")):
            self.grade(f"name: T\noptions: {{{options}}}\ntests: [{{exit: 0}}]", {"s.asm": EXIT}, status=65)
            self.assertIn("a.yaml:2: ", self.done.stderr)
            self.assertIn(cause, self.done.stderr)


class Functions(Grading):
    def test_arguments_of_every_kind(self):
        six = "f: lw $t0, {}($sp)\nlw $t1, {}($sp)\naddu $v0, $t0, $t1\naddu $v0, $v0, $a3\njr $ra\n"
        self.expect("pass", "call: f, args: [1, 2, 3, 4, 50, 600], returns: 654", six.format(16, 20))
        self.expect("pass", "call: f, args: [1, 2, 3, 4, 50, 600], returns: 654, stack_offset: 0", six.format(0, 4))
        self.expect("pass", "call: f, args: [1.5, 7, 2.25], returns: 3.75", "f: add.s $f0, $f12, $f14\njr $ra\n")
        self.expect("pass", "call: f, args: [{double: 0.1}], returns: {double: 0.2}",
                    "f: add.d $f0, $f12, $f12\njr $ra\n")
        self.expect("pass", "call: f, args: [hello], returns: llo", "f: addiu $v0, $a0, 2\njr $ra\n")
        self.expect("pass", "call: f, args: [{space: 4, after: '7'}, {char: 7}]", "f: sb $a1, ($a0)\njr $ra\n")
        self.expect("pass", "call: f, args: [{label: g}], returns: 3", "f: jr $a0\ng: li $v0, 3\njr $ra\n")
        self.expect("pass", "call: f, set: {n: 9, $t0: 1}, returns: 10",
                    ".data\nn: .word 0\n.text\nf: lw $v0, n\naddu $v0, $v0, $t0\njr $ra\n")

    def test_small_and_binary_numbers(self):
        same = "f: move $v0, $a0\njr $ra\n"
        for given, result in [("{byte: -1}", -1), ("{half: -2}", -2), ("{byte: 200}", 200), ("0b101", 5),
                              ("-0o17", -15), (-56, "{byte: 200}"), (200, "{byte: 200}")]:
            self.expect("pass", f"call: f, args: [{given}], returns: {result}", same)
        self.expect("pass", "call: f, set: {$a0: {half: -2}}, returns: -2", same)
        self.expect("wrong-answer", "call: f, args: [0x161], returns: {char: a}", same, "does not fit in a byte")

    def test_a_multiple_of_the_references_steps(self):
        def taking(steps):
            return "f: " + "li $v0, 1\n" * (steps - 1) + "jr $ra\n"
        for reference, factor, budget in [(50, 1.1, 55), (100, 1.15, 115), (5, 1.5, 7)]:
            self.write("r.asm", taking(reference))
            text = f"name: T\nreference: r.asm\ntests: [{{call: f, budget: {factor}x}}]"
            self.assertEqual(self.scores(text, {"a.asm": taking(budget), "b.asm": taking(budget + 1)}),
                             {"a": 1, "b": 0})

    def test_wrong_results(self):
        self.expect("wrong-answer", "call: f, returns: abc", "f: li $v0, 0\njr $ra\n", "no address")
        self.expect("wrong-answer", "call: f, args: [{words: [2, 1], after: [1, 2]}]", "f: jr $ra\n",
                    "argument 1 ends as [2, 1], not [1, 2]")
        self.expect("no-return", "call: f, returns: 1", "f: li $v0, 1\n", "ran off the end")
        self.expect("missing-label", "call: f, returns: 1", ".data\nf: .word 1\n", "labels data")

    def test_junk(self):
        source = "f: addiu $v0, $t3, 1\njr $ra\n"
        result = self.expect("wrong-answer", "call: f, returns: 1", source)
        self.assertIn("$t3 is used before it is set", result["detail"])
        self.expect("pass", "call: f, returns: 1, junk: false", source)

    def test_the_calling_convention(self):
        for body, summary in [("li $s3, 0", "$s3"), ("addiu $sp, $sp, -4", "$sp"), ("mtc1 $0, $f20", "$f20"),
                              ("sw $0, 4($a0)", "past the end of argument 1"), ("sb $0, -1($a0)", "before the start"),
                              ("sw $0, 16($sp)", "caller's part of the stack")]:
            self.expect("convention", "call: f, args: [[1]], returns: 1", f"f: {body}\nli $v0, 1\njr $ra\n", summary)
        spoils = "f: li $s0, 5\nli $v0, 1\njr $ra\n"
        for policy, score, summary in [("25%", 3, "$s0"), ("1.5", 2.5, "$s0"), ("warn", 4, "$s0"), ("ignore", 4, "")]:
            result = self.expect("pass", f"call: f, returns: 1, convention: {policy}", spoils, summary)
            self.assertEqual(result["score"], score)
        self.expect("pass", "call: f, registers: {$s0: 5}", spoils)

    def test_several_files_need_no_main(self):
        graded = self.grade("name: T\ntests: [{call: f, returns: 1}, {call: g, returns: 2}]",
                            {"s/f.asm": "f: li $v0, 1\njr $ra\n", "s/g.asm": "g: li $v0, 2\njr $ra\n"})
        self.assertEqual(graded["s"]["score"], 2)

    def test_two_drafts_of_a_function(self):
        graded = self.grade("name: T\ntests: [{call: f, returns: 1}]",
                            {"s/draft.asm": "f: li $v0, 0\njr $ra\n", "s/final.asm": "f: li $v0, 1\njr $ra\n"})
        self.assertEqual(graded["s"]["tests"][0]["verdict"], "assembly-error")
        self.assertIn("main", self.done.stdout)

    def test_the_reference_supplies_expectations(self):
        solution = "f: lw $v0, ($a0)\nsll $v0, $v0, 1\nsw $v0, ($a0)\njr $ra\n"
        self.write("r.asm", solution)
        for test in ("call: f, args: [[21]]", "call: f, args: [{words: [21], after: reference}]"):
            self.expect("pass", test, solution, extra="reference: r.asm")
            self.expect("wrong-answer", test, solution.replace(", 1", ", 2"), "42", extra="reference: r.asm")
        slow = solution.replace("f:", "f: nop\nnop\nnop\n")
        self.expect("rule", "call: f, args: [[1]], budget: 1.5x", slow, "budget of 6", extra="reference: r.asm")
        self.expect("pass", "call: f, args: [[1]], budget: 7", slow, extra="reference: r.asm")


class Conversations(Grading):
    def test_a_text_is_found_alike_wherever_it_lies_in_a_long_output(self):
        """The output is searched in parts, which end near these offsets."""
        cases = [({"contains": "ab 6\n"}, "ab 6\n", "ab 6 7"), ({"contains": "12"}, "12 ", "12.5"),
                 ({"contains_words": "cat"}, "cat.", "cats"), ({"regex": "cat$"}, "cat\n", "cats"),
                 ({"regex": "cat(?!s)"}, "cat.", "cats"), ({"regex": r"\bcat\b"}, "cat.", "cat9")]
        offsets = [*range(28, 38), *range(98, 114), *range(250, 258)]
        source = "li $v0, 14\nli $a1, 0x10010000\nli $a2, 9999\nsyscall\nmove $a0, $a1\nli $v0, 4\nsyscall\n"
        tests = [{"stdin": "_" * (offset - 1) + " " + text + "_" * 3000, "stdout": expected}
                 for expected, *texts in cases for offset in offsets for text in texts]
        graded = self.grade(json.dumps({"name": "T", "tests": tests}), {"s.asm": source})
        self.assertEqual([test["verdict"] for test in graded["s"]["tests"]],
                         ["pass", "wrong-answer"] * (len(tests) // 2))

    def test_each_of_many_expected_texts_follows_the_one_before(self):
        source = printing("".join(f"item{n} " for n in range(900)))
        for form in "item{} ", "{{regex: 'item{}\\b'}}", "{{contains: tem{}}}":
            steps = [f"expect: {form.format(n)}" for n in range(900)]
            self.expect("pass", f"dialogue: [{', '.join(steps)}]", source)
            steps[700:702] = steps[701], steps[700]
            self.expect("wrong-answer", f"dialogue: [{', '.join(steps)}]", source, "at step 702 ")

    def test_dialogue(self):
        self.expect("pass", "dialogue: [send: 2, expect: 4, reject: 5, send: 0]", ECHO)
        self.expect("pass", "dialogue: [send: 2, expect: 4, stop]", ECHO)
        self.expect("input-ended", "dialogue: [send: 2, expect: 4]", ECHO)
        self.expect("wrong-answer", "dialogue: [send: 2, send: 3, expect: 4]", ECHO, 'step 3 the output lacks "4"')
        self.expect("wrong-answer", "dialogue: [send: 2, reject: 4]", ECHO, "must not have")
        self.expect("wrong-answer", "dialogue: [send: 0, send: 1, expect: 2]", ECHO, "ended before step 2")

    def test_a_step_by_the_last_numbers(self):
        self.expect("wrong-answer", "dialogue: [expect: {last_numbers: [6]}]", printing("6 7"))
        self.expect("pass", "dialogue: [expect: {last_numbers: [7]}]", printing("6 7"))

    def command(self, script):
        self.write("judge.py", script)
        return "judge: " + json.dumps([sys.executable, "judge.py"])

    def test_a_command_as_judge(self):
        judge = self.command("assert input() == '?'\nprint('send 4', flush=True)\n"
                             "print('pass' if input() == '> 8' else 'fail not doubled')\n")
        self.expect("pass", judge, ECHO)
        self.expect("wrong-answer", judge, ECHO.replace(", 1\nli", ", 2\nli"), "not doubled")

    def test_a_broken_judge_is_no_zero(self):
        for judge in (self.command("raise SystemExit(1)"), "judge: [./no-such-command]", "judge: [echo, maybe]"):
            graded = self.grade(f"name: T\ntests: [{{{judge}}}]", {"s.asm": ECHO}, status=70)
            self.assertEqual(graded["s"]["tests"][0]["verdict"], "internal-error")
            self.assertEqual(self.table("out/grades.csv")[1][3], "")

    def test_a_worker_that_dies_costs_one_submission(self):
        judge = self.command("import os\nif input() == '> 7': os.kill(os.getppid(), 9)\nelse: print('pass')\n")
        graded = self.grade(f"name: T\ntests: [{{{judge}}}]",
                            {"a.asm": RIGHT, "b.asm": printing("7"), "c.asm": RIGHT}, "-j1", status=70)
        self.assertEqual([each["tests"][0]["verdict"] for each in graded.values()], ["pass", "internal-error", "pass"])
        self.assertIn("1 student left without a grade", self.done.stdout)


class Waiting(Grading):
    def test_a_dialog_prints_its_prompt_once(self):
        asking = '.data\nq: .asciiz "Go?"\nroom: .space 9\n' \
                 '.text\nla $a0, q\nla $a1, room\nli $a2, 9\nli $v0, %d\nsyscall\n'
        for service in (51, 52, 53, 54):
            self.expect("pass", 'dialogue: [{send: 1}], stdout: {exact: "Go? "}', asking % service)
        self.expect("pass", 'dialogue: [{send: what}, {expect: Go}, {send: yes}], stdout: "%s"'
                    % ("Go? [yes/no/cancel] " * 2), asking % 50)


class Drivers(Grading):
    def test_a_module_reaches_the_students_labels(self):
        self.write("driver.asm", ".data\np: .word show\n.text\nlw $a0, n\nlw $t0, p\njalr $t0\nli $v0, 10\nsyscall\n"
                                 "own: nop\n")
        work = ".data\nn: .word 6\n.text\nshow: li $v0, 1\nsyscall\njr $ra\n"
        graded = self.grade("name: T\nmodules: driver.asm\nmain: driver.asm\ntests: [{stdout: 6}]",
                            {"plain.asm": work, "twice/a.asm": work, "twice/b.asm": work, "back.asm": work + "j own"})
        self.assertEqual({name: each["tests"][0]["verdict"] for name, each in graded.items()},
                         {"plain": "pass", "twice": "assembly-error", "back": "assembly-error"})


class Warnings(Grading):
    def test_werror_blames_the_warning_that_refuses(self):
        path = '.data\n.asciiz "C:\\work"\n'
        self.expect("pass", "stdout: 6", path + ".text\n" + RIGHT, extra="options: {werror: true}")
        self.expect("assembly-error", "stdout: 6", path + ".byte 300\n.text\n" + RIGHT, "300",
                    "options: {werror: true}")

    def test_a_check_that_guesses_fails_nobody(self):
        source = "li $t0, 10\nmtc1 $t0, $f0\nmul.s $f2, $f0, $f0\n" + RIGHT + EXIT
        result = self.expect("pass", "stdout: 6", source, extra="options: {check: true, werror: true}")
        self.assertIn("[missing-conversion]", result["detail"])
