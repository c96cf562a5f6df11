"""What a fault, a limit, Ctrl-C and a finding say beyond their code and line, which tests/mistakes covers."""
import json

from harness import ROOT, Case

MISTAKES = ROOT / "tests" / "mistakes"
EXIT = "li $v0, 10\nsyscall\n"
TWO_MISTAKES = "add $a0, $t0, $t0\nli $v0, 1\nsyscall\ndiv $a0, $zero\nsyscall\nli $a0, 3\nli $v0, 17\nsyscall\n"


def messages(done):
    return [json.loads(line) for line in done.stderr.splitlines()]


def remarks(message):
    return [(note.get("line"), note["message"]) for note in message["notes"]]


class WordingTest(Case):
    # The program, words of the message, and for some of its remarks the line and words.
    CASES = [
        ("value-as-address", "0x00000008", [(5, "$t0 holds 8, which was loaded here from item"), (None, "use la")]),
        ("space-after-string", "0x10010003 (array)", [(4, "array starts at"), (None, ".align 2")]),
        ("pointer-steps-by-one", "(array+1)", [(7, "computed here"), (5, "started from")]),
        ("index-not-scaled", "(array+2)", [(5, "$t0 holds 2"), (None, "multiply an index by 4")]),
        ("null-link", "0x00000004", [(6, "from node+4"), (None, "null pointer")]),
        ("number-printed-as-string", "print_string", [(2, "$a0 holds 42"), (None, "syscall 1")]),
        ("loop-off-the-data", "0x10400000", [(7, "computed here"), (None, "far past the end")]),
        ("no-base-case", "1047552 calls", [(None, "base case"), (None, "the same call 1047550 more"), (2, "main")]),
        ("mutual-recursion", "stack is full", [(6, "pong"), (None, "the same 2 calls")]),
        ("push-in-a-loop", "stack is full", [(2, "$sp was last moved here")]),
        ("function-above-main", "nowhere to return", [(2, "started here, in seven"), (None, ".globl main")]),
        ("doubling-overflows", "1073741824 + 1073741824", [(None, "addu")]),
        ("three-operand-zero-divide", "division by zero", [(3, "$t1 holds 0")]),
        ("counter-never-stepped", "the loop at loop", [(4, "$t0 is always 0"), (6, "goes back from here")]),
        ("copy-of-never-set", "copy of $s3", [(5, "$t2 got it here")]),
        ("wrong-stack-slot", "never written", [(5, "loaded here")]),
        ("s0-not-restored", "work returns with $s0", [(6, "overwritten here")]),
        ("saved-registers-swapped", "$s0 and $s1", [(12, "$s0"), (13, "$s1")]),
        ("frame-not-popped", "4 bytes lower", [(5, "first moved"), (6, "last moved")]),
        ("ra-not-saved", "not to its caller", [(5, "overwrote $ra"), (2, "called here")]),
        ("temporary-across-two-calls", "call to outer", [(3, "the call is here"), (15, "written here")]),
        ("one-past-the-array", "past the end of array", [(3, "declared here"), (None, "belongs to count")]),
        ("string-not-terminated", "print_string", [(None, "use .asciiz")]),
        ("heap-block-too-small", "heap block", [(4, "made here")]),
    ]

    def assert_says(self, message, words, expected):
        self.assertIn(words, message["message"])
        for line, part in expected:
            self.assertTrue(any(at == line and part in text for at, text in remarks(message)), (part, message))

    def explain(self, source, *options, status=70, **more):
        [message] = messages(self.run_source(source, "--json", *options, status=status, **more))
        return message

    def test_the_cause_and_the_fix(self):
        for name, words, expected in self.CASES:
            with self.subTest(name):
                source = (MISTAKES / f"{name}.asm").read_text()
                message = self.explain(source, "--check", "--max-steps", 5_000_000, status=None)
                self.assert_says(message, words, expected)

    def test_a_value_is_followed_through_the_stack_and_a_call(self):
        source = "main: li $t0, 12\nsw $t0, -4($sp)\nlw $a0, -4($sp)\njal get\nget: move $t1, $a0\nlw $v0, ($t1)\n"
        self.assert_says(self.explain(source), "0x0000000c", [(1, "$t1 holds 12"), (6, "get"), (4, "main")])

    def test_a_bad_return_names_the_load_of_ra(self):
        message = self.explain((MISTAKES / "ra-from-wrong-slot.asm").read_text())
        self.assertEqual((message["code"], message["line"]), ("bad-jump", 10))
        self.assert_says(message, "returns to 0x00000000", [(7, "$ra holds 0"), (8, "loaded it into $ra")])

    def test_running_again_neither_asks_nor_prints_nor_writes_twice(self):
        source = ('.data\nname: .asciiz "log"\n.text\nla $a0, name\nli $a1, 9\nli $v0, 13\nsyscall\nmove $a0, $v0\n'
                  "la $a1, name\nli $a2, 3\nli $v0, 15\nsyscall\nli $a1, 1000\nli $v0, 42\nsyscall\n"
                  "li $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\nlw $t0, ($a0)\n")
        done = self.run_source(source, "--json", stdin="64\n", status=70)
        self.assertEqual((done.stdout, (self.folder / "log").read_text()), ("64", "log"))
        self.assert_says(messages(done)[0], "0x00000040", [(17, "$a0 holds 64")])

    def test_bad_input_is_quoted_safely(self):
        done = self.run_source("li $v0, 5\nsyscall\n", stdin="1 \x1b[2J\n", status=70)
        self.assertIn('read "1 ', done.stderr)
        self.assertNotIn("\x1b", done.stderr)

    def test_a_limit_names_the_outer_loop_and_not_those_it_calls(self):
        source = ("main: li $s0, 1\nouter: li $t0, 5\ninner: jal wait\naddi $t0, $t0, -1\nbnez $t0, inner\n"
                  "bnez $s0, outer\nwait: li $t1, 50\nspin: addi $t1, $t1, -1\nbnez $t1, spin\njr $ra\n")
        for steps in (10_000, 10_007, 5_000_000):
            self.assert_says(self.explain(source, "--max-steps", steps, status=124), "the loop at outer",
                             [(6, "$s0 is always 1")])

    def test_a_limit_blames_an_unsaved_ra_without_checks(self):
        message = self.explain((MISTAKES / "ra-not-saved.asm").read_text(), "--max-steps", 1000, status=124)
        self.assertEqual(message["line"], 6)
        self.assert_says(message, "jr $ra", [(5, "left over from this call"), (None, "at the start of outer")])

    def test_a_limit_before_any_step(self):
        self.assert_says(self.explain("main: nop\n", "--max-steps", 0, status=124), "after 0 steps, at main", [])

    def test_a_very_long_run_says_less(self):
        source = "li $t0, 4\nspin: addiu $t1, $t1, 1\n" + "nop\n" * 20 + "bnez $t0, spin\n"
        message = self.explain(source, "--max-steps", 300_000_001, status=124)
        self.assert_says(message, "the loop at spin", [(23, "has not ended the loop")])
        self.assertNotIn("always", str(message))

    def test_a_bad_jump_keeps_its_line_after_a_very_long_run(self):
        source = "li $t0, 14000000\nspin: addi $t0, $t0, -1\n" + "nop\n" * 20 + "bnez $t0, spin\nnop\njr $ra\nnop\n"
        for options in [(), ("--delay-slots",)]:
            message = self.explain(source, *options)
            self.assertEqual((message["code"], message["line"]), ("bad-jump", 25))

    def test_ctrl_c_says_where_the_program_was(self):
        ready = "main: li $a0, '?'\nli $v0, 11\nsyscall\njal work\n"
        for body, words in [("work: j work\n", "in the loop at work"), ("work: li $v0, 5\nsyscall\n", "in read_int")]:
            terminal = self.on_terminal("run", self.write("prog.asm", ready + body).name)
            terminal.expect("?")
            terminal.type("\x03")
            self.assertIn(words, terminal.expect("main at prog.asm:4"))
            self.assertEqual(terminal.wait(), 130)


class CheckOptionsTest(Case):
    def codes(self, *options, status=3):
        done = self.run_source(TWO_MISTAKES, "--json", *options, status=status)
        return done.stdout, [(message["severity"], message["code"]) for message in messages(done)]

    def test_choosing_checks(self):
        unset, zero = ("warning", "uninit-register"), ("warning", "divide-by-zero")
        self.assertEqual(self.codes(), ("00", []))
        self.assertEqual(self.codes("--check"), ("00", [unset, zero]))
        self.assertEqual(self.codes("--check-only", "overrun,divide-by-zero"), ("00", [zero]))
        self.assertEqual(self.codes("--check-except", "divide-by-zero", "--check"), ("00", [unset]))
        self.assertEqual(self.codes("--check-fatal", status=70), ("", [("error", "uninit-register")]))

    def test_an_unknown_check_gets_the_list(self):
        self.assertIn("stale-register", self.run_source(EXIT, "--check-only", "overrun,", status=64).stderr)

    def test_a_fatal_finding_at_the_very_end(self):
        self.assertIn("error:", self.run_source("nop\n", "--check-fatal", status=70).stderr)
        self.assertIn("error:", self.run_source("li $v0, 17\nsyscall\n", "--check-fatal", status=70).stderr)

    def test_a_wrong_return_goes_on_when_that_check_is_off(self):
        source = (MISTAKES / "ra-not-saved.asm").read_text()
        self.run_source(source, "--check-except", "return-address", "--max-steps", 100, status=124)

    def test_once_per_place_and_not_without_end(self):
        loop = "li $t0, 50\nloop: div $t0, $zero\ndiv $t0, $zero\naddi $t0, $t0, -1\nbnez $t0, loop\n" + EXIT
        self.assertEqual([m["line"] for m in messages(self.run_source(loop, "--check", "--json"))], [2, 3])
        many = messages(self.run_source("div $zero, $zero\n" * 500 + EXIT, "--check", "--json"))
        self.assertEqual(len(many), 100)
        self.assertIn("no more warnings", str(many[-1]))

    def test_a_person_sees_a_finding_in_its_place(self):
        self.write("prog.asm", "div $zero, $zero\nli $v0, 5\nsyscall\n" + EXIT)
        terminal = self.on_terminal("run", "--check", "prog.asm")
        terminal.expect("[divide-by-zero]")
        terminal.type("1\n")
        self.assertEqual(terminal.wait(), 0)
