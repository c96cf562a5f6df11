"""Tests that make several calls on the same memory, and junk in memory that is new."""
from grading import Grading

COUNTER = """
        .data
count:  .word 0
        .text
bump:   lw $v0, count
        addu $v0, $v0, $a0
        sw $v0, count
        jr $ra
same:   move $v0, $a0
        move $v1, $a1
        jr $ra
load:   lw $v0, 0($a0)
        jr $ra
store:  sw $a1, 0($a0)
        jr $ra
new:    li $v0, 9
        syscall
        jr $ra
say:    li $v0, 1
        syscall
        jr $ra
ask:    li $v0, 5
        syscall
        jr $ra
halve:  li $t0, 2
        mtc1 $t0, $f4
        cvt.d.w $f4, $f4
        div.d $f0, $f12, $f4
        jr $ra
fifth:  lw $v0, 16($sp)
        jr $ra
spoil:  li $s3, 1
        jr $ra
quit:   li $v0, 10
        syscall
stale:  move $v0, $t5
        jr $ra
keep:   li $t5, 7
        jr $ra
below:  lw $v0, -9000($sp)
        jr $ra
spin:   j spin
"""


def calls(*items):
    return "calls: [" + ", ".join("{" + item + "}" for item in items) + "]"


class Chains(Grading):
    def test_calls_share_memory_and_each_is_checked(self):
        self.expect("pass", calls("call: bump, args: [2], returns: 2", "call: bump, args: [3], returns: 5"), COUNTER)
        result = self.expect("wrong-answer", calls("call: bump, args: [2], returns: 3", "call: spin"), COUNTER,
                             "in call 1, to bump, the result is 2, not 3")
        self.assertEqual(result["detail"], "Call 1: bump(2)\n$v0 was last set at s.asm:6:\n    addu $v0, $v0, $a0\n")

    def test_a_call_takes_what_an_earlier_one_returned(self):
        result = self.expect("wrong-answer", calls(
            "call: new, args: [8], as: cell", "call: store, args: [$cell+4, 41]",
            "call: load, args: [$cell+4], as: n", "call: bump, args: [$n], returns: 42"), COUNTER, "is 41, not 42")
        self.assertEqual(result["detail"].splitlines()[:4], [
            "Call 1: new(8), which gave $cell = 0x10040000", "Call 2: store($cell+4, 41)",
            "Call 3: load($cell+4), which gave $n = 41", "Call 4: bump($n)"])

    def test_a_name_can_be_given_again_and_can_be_a_second_result(self):
        self.expect("pass", calls("call: same, args: [1, 2], as: [x, y]", "call: same, args: [$y, $x], as: x",
                                  "call: same, args: [$x, $y], returns: 2, registers: {$v1: $y}"), COUNTER)

    def test_a_result_can_be_a_double_or_go_in_an_array_or_on_the_stack(self):
        self.expect("pass", calls("call: halve, args: [{double: 5}], returns: {double: 2.5}, as: x",
                                  "call: halve, args: [$x], returns: {double: 1.25}",
                                  "call: same, args: [9], as: n", "call: load, args: [[$n, 1]], returns: 9",
                                  "call: fifth, args: [0, 0, 0, 0, $n], returns: $n"), COUNTER)

    def test_let_gives_every_call_the_same_block(self):
        test = "let: {box: [0, 0], n: 6}, memory: {$box: [6, 7]}, " + calls(
            "call: store, args: [$box, $n]", "call: store, args: [$box+4, 7], memory: {$box+4: 7}")
        self.expect("pass", test, COUNTER)
        self.expect("wrong-answer", test.replace("[6, 7]", "[6, 8]"), COUNTER, "$box ends as [6, 7], not [6, 8]")
        self.expect("convention", test.replace("$box+4", "$box+8").replace("[6, 7]", "[6, 0]"), COUNTER,
                    "it writes past the end of $box")

    def test_a_call_has_its_own_output_and_the_test_has_it_all(self):
        test = calls("call: say, args: [1], stdout: '1'", "call: say, args: [2], stdout: '2'")
        self.expect("pass", test + ", stdout: '12'", COUNTER)
        self.expect("wrong-answer", test.replace("'2'", "'12'"), COUNTER, 'in call 2, to say, the output has "2"')

    def test_calls_read_one_input(self):
        self.expect("pass", "stdin: [4, 5], " + calls("call: ask, returns: 4", "call: ask, returns: 5"), COUNTER)

    def test_no_call_can_skip_the_rest(self):
        last = "call: same, args: [1], returns: 1"
        self.expect("no-return", calls("call: quit", last) + ", exit: 0", COUNTER, "in call 1, to quit, quit ended")
        self.expect("input-ended", calls("call: ask", "call: ask, returns: 5") + ", dialogue: [stop]", COUNTER)
        self.expect("missing-label", calls(last, "call: absent"), COUNTER, "no label 'absent'")

    def test_a_null_result_that_is_stored_through_is_shown_as_it_was(self):
        test = calls("call: same, args: [0], as: p", "call: same, args: [77], set: {$p: 5}, returns: 2")
        result = self.expect("wrong-answer", test, COUNTER, "$p is 0x00000000, which is no address of data")
        self.assertIn("which gave $p = 0\n", result["detail"])

    def test_every_call_keeps_the_convention(self):
        test = calls("call: same, args: [1]", "call: spoil", "call: same, args: [1], returns: 1")
        result = self.expect("convention", test, COUNTER, "in call 2, to spoil, it does not restore $s3")
        self.assertIn("spoil:  li $s3, 1", result["detail"])
        self.expect("wrong-answer", test.replace("returns: 1", "returns: 2"), COUNTER)

    def test_temporaries_do_not_last_from_call_to_call(self):
        test = calls("call: keep", "call: stale, returns: 7")
        self.assertIn("$t5 is used before it is set", self.expect("wrong-answer", test, COUNTER)["detail"])
        self.expect("pass", test + ", junk: false", COUNTER)

    def test_making_a_call_is_no_instruction_of_the_students(self):
        test = calls("call: same, args: [1]", "call: same, args: [1]", "call: same, args: [1], returns: 1")
        self.assertEqual(self.expect("pass", test + ", budget: 9, max_steps: 1", COUNTER)["steps"], 9)
        self.expect("rule", test + ", budget: 8", COUNTER)

    def test_the_checks_take_each_call_afresh(self):
        extra = "options: {check: true, check_fatal: true, profile: true}"
        test = calls("call: same, args: [0, 0]", "call: same, args: [0, 0]", "call: fifth, args: [0, 0, 0, 0, 3]",
                     "call: bump, args: [0], returns: 0")
        self.assertRegex(self.expect("pass", test, COUNTER, extra=extra)["detail"], r"same +2 +6 ")
        self.expect("fault", calls("call: new, args: [4], as: p", "call: load, args: [$p], as: n",
                                   "call: new, args: [4], as: q", "call: peek, args: [$q], stdout: '0'"),
                    COUNTER + "peek: lw $a0, 0($a0)\nj say\n", "in call ", extra=extra)

    def test_the_reference_gives_each_result(self):
        self.write("solution.asm", COUNTER)
        extra = "reference: solution.asm"
        test = "calls: [&step {call: bump, args: [2], returns: reference}, *step]"
        self.expect("pass", test, COUNTER, extra=extra)
        self.expect("wrong-answer", test, COUNTER.replace("sw $v0, count", ""), "is 2, not 4", extra=extra)

    def test_mistakes_are_refused(self):
        self.write("solution.asm", COUNTER)
        for test, cause in [
            (calls("call: same, args: [$x], returns: 1"), "gives the name 'x'; write it in quotes"),
            (calls("call: same, as: t0, returns: 1"), "$t0 is a register"),
            (calls("call: same, args: [1]"), "checks nothing"),
            (calls("args: [1], returns: 1"), "names its function with 'call'"),
            (calls("call: same, returns: 1") + ", call: same", "each of them has its own"),
            (calls("call: same, args: [1]", "call: new, args: [4], returns: reference"), "address in its own data"),
        ]:
            self.grade(f"name: T\nreference: solution.asm\ntests: [{{{test}}}]", {"s.asm": COUNTER}, status=65)
            self.assertIn(cause, self.done.stderr)

    def test_a_word_with_a_dollar_is_still_a_string_in_a_test_with_no_names(self):
        self.expect("pass", "call: same, args: [$price], returns: {string: $price}", COUNTER)

    def test_the_debugger_goes_through_the_calls_up_to_the_one_that_failed(self):
        self.judge(calls("call: bump, args: [2]", "call: same, args: [8], returns: 9", "call: spin"), COUNTER)
        done = self.phobos("grade", "a.yaml", "class1", "--debug", "s", "1", "--plain",
                           stdin="goto 7\nprint $a0\norigin $a0\nreverse-step\nprint $v0\ncontinue\nprint $v0\n")
        self.assertIn("type 'goto 7'", done.stdout)
        self.assertRegex(done.stdout, r"(?s)\$a0 = 8.*since the test made this call.*\$v0 = 2.*returned.*\$v0 = 8")


class JunkMemory(Grading):
    def test_new_memory_is_zero_unless_the_test_asks_for_junk(self):
        for test in [calls("call: new, args: [40000], as: p", "call: load, args: [$p+39996], returns: 0"),
                     calls("call: new, args: [4], as: p", "call: load, args: [$p], returns: 0"),
                     "call: below, returns: 0"]:
            self.expect("pass", test, COUNTER)
            result = self.expect("wrong-answer", test + ", junk_memory: true", COUNTER)
            self.assertIn("Memory is read before it is written", result["detail"])

    def test_what_is_written_or_declared_has_no_junk(self):
        source = ".data\nbig: .space 300000\n.text\nlast: lw $v0, big+299996\njr $ra\n" + COUNTER
        self.expect("pass", "junk_memory: true, " + calls(
            "call: last, returns: 0", "call: load, args: [{space: 8}], returns: 0", "call: new, args: [9000], as: p",
            "call: store, args: [$p+8000, 5]", "call: load, args: [$p+8000], returns: 5"), source)

    def test_a_whole_program_finds_junk_too_in_every_memory_map(self):
        source = "lw $a0, -4($sp)\nsne $a0, $a0, $zero\nli $v0, 1\nsyscall\n"
        for memory in ["Default", "CompactDataAtZero", "CompactTextAtZero"]:
            self.expect("pass", "junk_memory: true, stdout: '1'", source, extra=f"options: {{memory: {memory}}}")

    def test_junk_costs_no_memory_until_it_is_written(self):
        self.expect("pass", "junk_memory: true, max_memory: 65536, call: same, args: [1], returns: 1", COUNTER)
