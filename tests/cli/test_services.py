"""Syscalls where phobos means to differ from MARS, so that no conformance case can hold them."""
import signal
import termios

from harness import Case


def call(number, **registers):
    """Source for one syscall. A text is loaded as a label, a number as a constant."""
    loads = [f"{'la' if isinstance(value, str) else 'li'} ${name}, {value}\n" for name, value in registers.items()]
    return "".join(loads) + f"li $v0, {number}\nsyscall\n"


def show(register):
    return f"move $a0, ${register}\n" + call(1) + call(11, a0=32)


DATA = '.data\nask: .asciiz "Well?"\nname: .asciiz "STDOUT"\nabsent: .asciiz "absent"\nroom: .space 64\n.text\n'
ECHO_LINE = call(8, a0="room", a1=64) + call(4, a0="room")


class Ending(Case):
    def test_the_exit_status_is_the_programs_own(self):
        self.run_source(call(17, a0=259), status=3)

    def test_a_step_limit(self):
        self.run_source("again: j again", "--max-steps", "1000", status=124)

    def test_output_comes_before_the_fault(self):
        done = self.run_source(call(1, a0=7) + "lw $t0, 0($zero)", status=70, stderr=-2)
        self.assertRegex(done.stdout, r"^7\nprog.asm:4:1: error: ")

    def test_only_a_message_ends_the_programs_last_line(self):
        self.assertEqual(self.run_source(call(1, a0=7), stderr=-2).stdout, "7")
        done = self.run_source(call(1, a0=7) + "lw $t0, 0($zero)", status=70)
        self.assertEqual((done.stdout, done.stderr[:9]), ("7", "prog.asm:"))

    def test_input_that_runs_out(self):
        for service in 5, 6, 7, 8, 12:
            self.assertIn("[input-ended]", self.run_source(call(service), status=70).stderr)

    def test_a_word_for_a_number_is_quoted(self):
        self.assertIn('"seven"', self.run_source(call(5), stdin="seven\n", status=70).stderr)


class Console(Case):
    def test_read_char_takes_a_byte_and_its_newline_is_not_the_next_line(self):
        source = call(12) + show("v0") + call(5) + show("v0") + (call(12) + show("v0")) * 2
        self.assertEqual(self.run_source(source, stdin="y\n5\na\n").stdout, "121 5 97 10 ")
        self.assertEqual(self.run_source(source, stdin="y\r\n5\r\nab").stdout, "121 5 97 98 ")

    def test_a_byte_order_mark_is_no_part_of_the_input(self):
        self.assertEqual(self.run_source(call(5) + show("v0"), stdin="\ufeff12\r\n").stdout, "12 ")
        self.assertEqual(self.run_source(DATA + ECHO_LINE, stdin="\ufeffFred\n").stdout, "Fred\n")

    def test_any_text_is_echoed_whole(self):
        for line in "café", "Привет 世界 😀":
            self.assertEqual(self.run_source(DATA + ECHO_LINE, stdin=line + "\n").stdout, line + "\n")

    def test_utf8_printed_a_byte_at_a_time_passes_and_other_bytes_are_latin1(self):
        source = "".join(call(11, a0=byte) for byte in "€".encode() + b"\xe9!\xe9")
        self.assertEqual(self.run_source(source).stdout, "€é!é")

    def test_lines_and_raw_reads_share_one_input(self):
        source = DATA + call(5) + call(14, a0=0, a1="room", a2=9) + call(4, a0="room")
        self.assertEqual(self.run_source(source, stdin="1\nrest").stdout, "rest")


class Dialogs(Case):
    def test_confirm_asks_until_it_understands(self):
        done = self.run_source(DATA + call(50, a0="ask") + show("a0"), stdin="perhaps\nN\n")
        self.assertEqual(done.stdout, "Well? [yes/no/cancel] " * 2 + "1 ")

    def test_an_integer_and_its_status(self):
        for typed, expected in ("-4", "-4 0 "), ("four", "0 -1 "), ("", "0 -3 "):
            done = self.run_source(DATA + call(51, a0="ask") + show("a0") + show("a1"), stdin=typed + "\n")
            self.assertEqual(done.stdout, "Well? " + expected)

    def test_reals(self):
        source = DATA + call(52, a0="ask") + "mov.s $f12, $f0\n" + call(57, a0="ask")
        source += call(53, a0="ask") + "mov.d $f12, $f0\n" + call(58, a0="ask")
        self.assertEqual(self.run_source(source, stdin="1.5\n1e9\n").stdout, "Well? Well?1.5\nWell? Well?1.0E9\n")

    def test_a_string_that_is_cut_short(self):
        source = DATA + call(54, a0="ask", a1="room", a2=4) + show("a1") + call(59, a0="ask", a1="room")
        self.assertEqual(self.run_source(source, stdin="abcdef\n").stdout, "Well? -4 Well?abc\n")

    def test_messages(self):
        source = DATA + call(55, a0="ask", a1=1) + call(56, a0="ask", a1=-2)
        self.assertEqual(self.run_source(source).stdout, "Well?\nWell?-2\n")


class World(Case):
    def test_a_seed_fixes_random_numbers_and_the_clock(self):
        source = call(41) + show("a0") + call(30) + show("a0")
        first, again, other = (self.run_source(source, "--seed", seed).stdout for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first.split()[0], other.split()[0])
        self.assertNotEqual(self.run_source(source).stdout.split()[0], self.run_source(source).stdout.split()[0])

    def test_seeded_streams_stay_apart_up_to_their_limit(self):
        # Seeded with 0, java.util.Random first draws -1155484576.
        done = self.run_source("li $v0, 40\nli $a0, 0\nli $a1, 0\n"
                               "seed: syscall\naddi $a1, $a1, 1\naddi $a0, $a0, -1\nblt $a1, 1048576, seed\n"
                               "li $a0, 0\nli $v0, 41\nsyscall\nli $v0, 1\nsyscall\n"
                               "li $a0, 1\nli $v0, 40\nsyscall\n", status=70)
        self.assertEqual(done.stdout, "-1155484576")
        self.assertIn("the limit is 1048576", done.stderr)

    def test_sleeps_and_notes_move_the_virtual_clock_without_waiting(self):
        source = call(30) + "move $s0, $a0\n" + call(32, a0=3600000) + call(32, a0=-1) + call(31, a1=9)
        source += call(33, a1=250) + call(30) + "subu $s0, $a0, $s0\n" + show("s0")
        self.assertEqual(self.run_source(source, "--seed", "0").stdout, "3600250 ")

    def test_a_failed_open_keeps_nothing_and_no_name_is_special(self):
        source = DATA + call(13, a0="absent", a1=0) + show("v0") + call(13, a0="absent", a1=1) + show("v0")
        source += call(13, a0="name", a1=1) + show("v0") + call(15, a0=4, a1="ask", a2=4)
        self.assertEqual(self.run_source(source).stdout, "-1 3 4 ")
        self.assertEqual((self.folder / "STDOUT").read_text(), "Well")

    def test_negative_amounts_fail(self):
        source = DATA + call(14, a0=0, a1="room", a2=-1) + show("v0") + call(15, a0=1, a1="room", a2=-1) + show("v0")
        self.assertEqual(self.run_source(source).stdout, "-1 -1 ")

    def test_a_huge_sbrk_fails(self):
        self.assertIn("heap", self.run_source(call(9, a0=0x7ffffff0), status=70).stderr)


class OnATerminal(Case):
    def start(self, source):
        return self.on_terminal("run", self.write("prog.asm", DATA + call(4, a0="ask") + source))

    def test_a_mistyped_number_is_asked_for_again(self):
        terminal = self.start(call(5) + "addi $v0, $v0, 1\n" + show("v0"))
        terminal.type("seven\n")
        terminal.expect("please type a whole number")
        terminal.type("7\n")
        terminal.expect("8 ")
        self.assertEqual(terminal.wait(), 0)

    def test_a_program_with_a_handler_deals_with_it_itself(self):
        terminal = self.start(call(5) + ".ktext 0x80000180\n" + call(17, a0=9))
        terminal.type("seven\n")
        self.assertEqual(terminal.wait(), 9)

    def test_read_char_needs_no_enter(self):
        terminal = self.start(call(12) + show("v0"))
        terminal.expect("Well?")
        terminal.type("é")
        terminal.expect("233 ")

    def test_the_message_for_ctrl_c_starts_a_line(self):
        terminal = self.start(call(11, a0=10) + call(5))
        terminal.expect("\n")
        terminal.type("\x03")
        self.assertIn("\n", terminal.expect("prog.asm:"))

    def test_ctrl_c_says_where_and_restores_the_terminal(self):
        for source, line in (call(12), 11), ("again: j again", 10), (call(32, a0=999999), 12):
            terminal = self.start(source)
            terminal.expect("Well?")  # output is held until the program waits or has run for long
            terminal.type("\x03")
            terminal.expect(f"prog.asm:{line}:")
            self.assertEqual(terminal.wait(), 128 + signal.SIGINT)
            self.assertTrue(termios.tcgetattr(terminal.keyboard)[3] & termios.ICANON)
