"""What a fault, a limit, Ctrl-C and a finding say beyond their code and line, which tests/mistakes covers."""
import json
import re

from harness import ROOT, Case

MISTAKES = ROOT / "tests" / "mistakes"
EXIT = "li $v0, 10\nsyscall\n"
TWO_MISTAKES = "add $a0, $t0, $t0\nli $v0, 1\nsyscall\ndiv $a0, $zero\nsyscall\nli $a0, 3\nli $v0, 17\nsyscall\n"


def messages(done):
    return [json.loads(line) for line in done.stderr.splitlines()]


def input_of(source):
    return "".join(re.findall(r"^# input: (.*\n)", source, re.M))


def remarks(message):
    return [(note.get("line"), note["message"]) for note in message["notes"]]


class ExplainingCase(Case):
    def assert_says(self, message, words, expected):
        self.assertIn(words, message["message"])
        for line, part in expected:
            self.assertTrue(any(at == line and part in text for at, text in remarks(message)), (part, message))

    def explain(self, source, *options, status=70, **more):
        [message] = messages(self.run_source(source, "--json", *options, status=status, **more))
        return message


class WordingTest(ExplainingCase):
    # The program, words of the message, and for some of its remarks the line and words.
    CASES = [
        ("value-as-address", "0x00000008", [(5, "$t0 holds 8, which was loaded here from item"), (None, "use la")]),
        ("space-after-string", "0x10010003 (array)", [(4, "array starts at"), (None, ".align 2")]),
        ("pointer-steps-by-one", "(array+1)", [(7, "computed here"), (5, "started from")]),
        ("index-not-scaled", "(array+2)", [(5, "$t0 holds 2"), (None, "multiply an index by 4")]),
        ("null-link", "0x00000004", [(6, "from node+4"), (None, "null pointer")]),
        ("number-printed-as-string", "print_string", [(2, "$a0 holds 42"), (None, "print_int (syscall 1)")]),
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
        ("heap-block-too-small", "heap block", [(4, "made here, by sbrk")]),
        ("pointer-across-call", "0x0000000c", [(None, "call to count, which overwrote it [stale-register]"),
                                               (6, "the call is here"), (11, "last written here")]),
        ("string-across-call", "print_string", [(None, "call to digit"), (None, "$s0-$s7")]),
        ("pointer-overwritten-in-memory", "0x00000001", [(8, "this store put that value at cursor")]),
        ("line-over-saved-ra", "not to its caller", [(11, "read_string overwrote the saved $ra"), (7, "saved here")]),
        ("callee-saves-without-a-frame", "not to its caller", [(11, "overwrote the saved $ra"), (None, "lower $sp")]),
        ("callee-stores-over-saved-s0", "$s0 changed", [(16, "overwrote the saved $s0"), (7, "saved here")]),
        ("ra-from-wrong-slot", "not to its caller", [(8, "did not load"), (7, "this store put that value")]),
        ("byte-stored-word-loaded", "part of it", [(4, "this store put that value")]),
        ("count-as-a-single", "the integer 4", [(8, "$f2 got its value"), (None, "cvt.s.w $f2, $f2")]),
        ("word-loaded-as-a-single", "print_float takes $f12 for a single", [(None, "cvt.s.w")]),
        ("integer-as-a-double", "for a double", [(None, "cvt.d.w")]),
        ("single-printed-as-integer", "print_int takes $a0", [(None, "cvt.w.s"), (None, "print_float")]),
        ("single-printed-as-double", "print_double needs $f13", [(None, "cvt.d.s")]),
        ("double-printed-as-single", "bits of a double", [(None, "cvt.s.d")]),
        ("newline-printed-as-integer", "print_int", [(10, "$v0 still holds 1"), (None, "li $v0, 4")]),
        ("string-given-to-print-char", "print_char", [(5, "$v0 was set to 11")]),
        ("number-after-print-string", "print_string", [(7, "$v0 still holds 4")]),
        ("service-overwritten", "no syscall 77", [(4, "the result of this read_int")]),
        ("first-of-two-opens-fails", "read does nothing", [(10, '"in.txt": no such file')]),
        ("word-from-the-keypad", "0xffff0012", [(None, "use lb")]),
    ]

    def test_the_cause_and_the_fix(self):
        for name, words, expected in self.CASES:
            with self.subTest(name):
                source = (MISTAKES / f"{name}.asm").read_text()
                message = self.explain(source, "--check", "--max-steps", 5_000_000, status=None, stdin=input_of(source))
                self.assert_says(message, words, expected)

    def test_a_value_is_followed_through_the_stack_and_a_call(self):
        source = "main: li $t0, 12\nsw $t0, -4($sp)\nlw $a0, -4($sp)\njal get\nget: move $t1, $a0\nlw $v0, ($t1)\n"
        self.assert_says(self.explain(source), "0x0000000c", [(1, "$t1 holds 12"), (6, "get"), (4, "main")])

    def test_a_bad_return_names_the_load_of_ra(self):
        message = self.explain((MISTAKES / "ra-from-wrong-slot.asm").read_text())
        self.assertEqual((message["code"], message["line"]), ("bad-jump", 10))
        self.assert_says(message, "returns to 0x00000000", [(7, "$ra holds 0"), (8, "loaded it into $ra")])

    def test_a_fault_shows_the_store_and_the_callee_without_checks(self):
        for name, expected in [("line-over-saved-ra", [(11, "read_string put that value")]),
                               ("pointer-overwritten-in-memory", [(8, "this store put that value at cursor")]),
                               ("pointer-across-call", [(11, "a call to count changed $t2")])]:
            with self.subTest(name):
                source = (MISTAKES / f"{name}.asm").read_text()
                self.assert_says(self.explain(source, stdin=input_of(source)), "0x", expected)

    def test_a_store_beside_a_loaded_byte_is_not_blamed(self):
        source = "li $t0, 9\nsb $t0, -4($sp)\nsb $zero, -3($sp)\nlb $t1, -4($sp)\nlw $t2, ($t1)\n"
        self.assertEqual([line for line, text in remarks(self.explain(source)) if "this store" in text], [2])

    def test_a_bad_argument_names_the_service(self):
        for source in ["move $a0, $t5\n", "lw $a0, -8($sp)\n", "li $a0, 1\nj go\nf: li $a0, 2\njr $ra\ngo: jal f\n"]:
            message = self.explain(source + "li $v0, 34\nsyscall\n" + EXIT, "--check", status=0)
            self.assert_says(message, "$a0", [(None, "print_hex (syscall 34)")])

    def test_a_service_chosen_by_the_input_names_the_read(self):
        source = '.data\ns: .asciiz "ab"\n.text\nli $v0, 5\nsyscall\nla $a0, s\nsyscall\n'
        self.assertIn("the result of this read_int", self.run_source(source, "--check", stdin="1\n").stderr)

    def test_running_again_neither_asks_nor_prints_nor_writes_twice(self):
        source = ('.data\nname: .asciiz "log"\n.text\nla $a0, name\nli $a1, 9\nli $v0, 13\nsyscall\nmove $a0, $v0\n'
                  "la $a1, name\nli $a2, 3\nli $v0, 15\nsyscall\nli $a1, 1000\nli $v0, 42\nsyscall\n"
                  "li $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\nlw $t0, ($a0)\n")
        done = self.run_source(source, "--json", stdin="64\n", status=70)
        self.assertEqual((done.stdout, (self.folder / "log").read_text()), ("64", "log"))
        self.assert_says(messages(done)[0], "0x00000040", [(17, "$a0 holds 64")])

    def test_the_fix_of_a_misaligned_space_lets_the_program_run(self):
        lines = [".data", '  text: .asciiz "ab"', "  array: .space 8", ".text", "sw $zero, array"]
        [fix] = self.explain("\n".join(lines))["fixes"]
        self.assertEqual(fix, {"title": "Add '.align 2' above array", "edits": [
            {"text": ".align 2\n  ", "file": "prog.asm", "line": 3, "column": 3, "length": 0}]})
        lines[2] = "  " + fix["edits"][0]["text"] + lines[2][2:]
        self.run_source("\n".join(lines), status=0)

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
        self.assert_says(message, "the loop at spin", [(23, "has not ended the loop"), (None, "too long to trace")])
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

    def test_an_argument_is_missing_because_the_program_started_in_a_function(self):
        source = "square: mul $v0, $a0, $a0\njr $ra\nmain: li $a0, 3\njal square\n" + EXIT
        finding, _ = messages(self.run_source(source, "--json", "--check", status=70))
        self.assert_says(finding, "$a0 is used here", [(None, "started in square")])
        self.assertNotIn("li $a0", str(remarks(finding)))


class InterruptionTest(Case):
    def interrupt(self, body):
        """Presses Ctrl-C once `body` is running, and returns what is said."""
        source = "li $a0, '?'\nli $v0, 11\nsyscall\n" + body
        terminal = self.on_terminal("run", "--json", self.write("prog.asm", source).name)
        terminal.expect("?")
        terminal.type("\x03")
        terminal.expect('{"severity"')
        message = json.loads('{"severity"' + terminal.expect("\n"))
        self.assertEqual((terminal.wait(), message["code"]), (130, "interrupted"))
        return message

    def test_leaving_a_program_that_waits_is_no_error(self):
        for body in ["li $v0, 12\nsyscall\n",
                     "li $a0, 20\nli $v0, 32\nframe: syscall\nj frame\n",
                     "li $v0, 30\nclock: syscall\nj clock\n",
                     "poll: lw $t0, 0xffff0000\nbeqz $t0, poll\n",
                     "li $t0, 2\nsw $t0, 0xffff0000\nidle: j idle\n"]:
            with self.subTest(body):
                message = self.interrupt(body)
                self.assertEqual((message["severity"], message["notes"]), ("note", []))

    def test_a_stuck_loop_is_explained(self):
        message = self.interrupt("li $t0, 1\nstuck: addiu $t1, $t1, 1\nbnez $t0, stuck\n")
        self.assertEqual(message["severity"], "error")
        self.assertEqual([line for line, text in remarks(message) if "has not ended the loop" in text], [6])


class RepetitionTest(ExplainingCase):
    """Which loop or recursion a limit blames, wherever it falls."""

    PUSH, POP = "addi $sp, $sp, -4\nsw $ra, ($sp)\n", "lw $ra, ($sp)\naddi $sp, $sp, 4\njr $ra\n"
    # Counts $a0 down to 0 by recursion.
    FINITE = "fall: beqz $a0, back\n" + PUSH + "addi $a0, $a0, -1\njal fall\n" + POP + "back: jr $ra\n"

    def loop(self, label, passes):
        return f"li $t0, {passes}\n{label}: addi $t0, $t0, -1\nbnez $t0, {label}\n"

    def assert_blames(self, source, words, first_limit=60_000):
        for steps in [*range(first_limit, first_limit + 12), first_limit * 3 // 2, 3_000_001]:
            self.assertIn(words, self.explain(source, "--max-steps", steps, status=124)["message"], steps)

    def test_a_long_run_is_called_steady_only_if_it_is_so_at_both_ends_of_what_is_traced(self):
        def explain(source):
            return self.explain(source, "--max-steps", 10_000_000, status=124)
        self.assert_says(explain("li $t1, 7\nspin: addiu $t0, $t0, 1\nbnez $t1, spin\n"), "the loop at spin",
                         [(3, "$t1 is always 7")])
        self.assert_says(explain("spin: addiu $t0, $t0, 1\nsrl $t1, $t0, 20\nbgez $t1, spin\n"), "the loop at spin",
                         [(3, "$t1 was last 3")])
        wait = "wait: addiu $t0, $t0, 1\nsrl $t1, $t0, 20\nbne $t1, $t2, wait\n"
        source = "li $t2, 3\n" + wait + "outer: " + self.loop("inner", 60_000) + "j outer\n"
        self.assertIn("the loop at outer", explain(source)["message"])

    def test_a_long_run_is_still_traced_to_a_stray_return_or_a_device(self):
        message = self.explain((MISTAKES / "ra-not-saved.asm").read_text(), "--max-steps", 5_000_000, status=124)
        self.assertIn("jr $ra", message["message"])
        source = "jal outer\nouter: jal leaf\nagain: jal leaf\njal skip\nskip: la $ra, again\njr $ra\nleaf: jr $ra\n"
        self.assert_says(self.explain(source, "--max-steps", 5_000_000, status=124), "jr $ra", [(5, "left over")])
        message = self.explain("wait: lw $t0, 0xffff0000\nbeqz $t0, wait\n", "--max-steps", 5_000_000, status=124)
        self.assert_says(message, "the loop at wait", [(None, "waits for a device")])

    def test_recursion_round_loops_of_any_length(self):
        for passes in 2, 300, 9000:
            with self.subTest(passes):
                self.assert_blames("jal f\nf: " + self.PUSH + self.loop("spin", passes) + "jal f\n", "recursion of f")

    def test_recursion_from_within_a_loop(self):
        source = ("jal f\nf: " + self.PUSH + "li $t0, 0\nnext: addi $t0, $t0, 1\nblt $t0, 3, skip\njal f\n"
                  "skip: blt $t0, 5, next\n" + self.POP)
        self.assert_blames(source, "recursion of f")

    def test_recursion_round_helpers_that_return(self):
        source = ("jal f\nf: " + self.PUSH + "jal wait\nli $a0, 6\njal fall\njal f\n"
                  "wait: " + self.loop("spin", 4) + "jr $ra\n" + self.FINITE)
        self.assert_blames(source, "recursion of f")
        self.assert_says(self.explain(source), "stack is full", [(None, "check that f has a base case")])

    def test_calls_that_never_return(self):
        source = "a: " + self.loop("spin", 3) + "jal b\nb: " + self.loop("turn", 3) + "jal a\n"
        self.assert_blames(source, "recursion of")
        self.assert_says(self.explain(source, "--max-steps", 999, status=124), "", [(None, "with j, not jal")])

    def test_a_loop_round_a_recursion_that_ends(self):
        self.assert_blames("again: li $a0, 40\njal fall\nj again\n" + self.FINITE, "the loop at again")

    def test_a_loop_at_the_bottom_of_a_recursion(self):
        source = "li $a0, 9000\njal fall\n" + self.FINITE.replace("back: jr $ra", "back: j back")
        self.assert_blames(source, "the loop at back")

    def test_a_loop_after_a_wider_one_that_ended(self):
        source = "li $t0, 10000\nwide: addi $t0, $t0, -1\nnop\nnop\nnop\nbnez $t0, wide\njal f\nf: j f\n"
        self.assert_blames(source, "the loop at f")


class FailedOpenTest(ExplainingCase):
    def opening(self, name, flags=0):
        return f'.data\nname: .asciiz "{name}"\n.text\nla $a0, name\nli $a1, {flags}\nli $v0, 13\nsyscall\n'

    WRITE = "move $a0, $v0\nla $a1, name\nli $a2, 1\nli $v0, 15\nsyscall\n"

    def test_each_reason(self):
        self.write("folder/data", "")
        for name, flags, expected in [("folder/data\\n", 0, [(7, '"folder/data\\n"'), (None, "read_string keeps")]),
                                      ("folder", 0, [(7, "is a directory")]),
                                      ("folder/data", 2, [(7, "$a1 must be")]),
                                      ("none/out", 1, [(7, "no such file"), (None, "working folder")]),
                                      ("C:\\\\lab\\\\in.txt", 0, [(None, "Windows path")]),
                                      ("", 0, [(None, "empty")]),
                                      ("x" * 5000 + "end", 0, [(7, 'xend": the name is too long')])]:
            with self.subTest(name[:20]):
                message = self.explain(self.opening(name, flags) + self.WRITE + EXIT, "--check", status=0)
                self.assert_says(message, "write does nothing", expected)

    def test_a_file_that_is_open_already(self):
        source = self.opening("out", 1) + "li $v0, 13\nsyscall\n" + self.WRITE + EXIT
        self.assert_says(self.explain(source, "--check", status=0), "write", [(9, "open already")])

    def test_a_stop_says_why_without_checks(self):
        read_to_end = "move $a0, $v0\nla $a1, name\nli $a2, 1\nmore: li $v0, 14\nsyscall\nbnez $v0, more\n"
        message = self.explain(self.opening("gone") + read_to_end, "--max-steps", 1000, status=124)
        self.assert_says(message, "the loop at more", [(None, "read did nothing"), (7, '"gone": no such file')])

    def test_a_name_stays_text(self):
        source = (".data\nname: .space 20\n.text\nla $a0, name\nli $a1, 20\nli $v0, 8\nsyscall\n"
                  "li $a1, 0\nli $v0, 13\nsyscall\n" + self.WRITE + EXIT)
        said = self.run_source(source, "--check", stdin="a\x1b[2J\n").stderr
        self.assertIn("open failed", said)
        self.assertNotIn("\x1b", said)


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
