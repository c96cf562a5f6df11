"""The devices without a terminal."""
from pathlib import Path

from harness import ROOT, Case
from pictures import read_png
from samples import ECHO, EXIT, GAME, POLL, service, settings

PROGRAMS = Path(__file__).parent / "programs"
RED, BLUE = 0xff0000, 0x0000ff


class AsInMars(Case):
    """The expected output is that of MARS 4.5 with the tool connected."""

    def test_timer(self):
        self.assertEqual(self.phobos("run", "--mmio", PROGRAMS / "timer.asm").stdout.split("\n"), [
            "25 0x004000140x00000400", "51 0x0040001c0x00000400", "77 0x004000240x00000400",
            "102 0x004000280x00000400", "126 0x004000100x00000400", "152 0x004000180x00000400", ""])

    def test_display_delay_and_interrupt(self):
        self.assertEqual(self.phobos("run", "--mmio", PROGRAMS / "display.asm").stdout.replace("\0", ""),
                         "100011" "0x00400078" "0x00000200" "0x0000ff13" "0x00000003")


class Keyboard(Case):
    def test_mmio_is_plain_memory_unless_asked_for(self):
        self.write("prog.asm", settings() + "li $t0, 65\nsw $t0, 0xffff000c\nlw $a0, 0xffff0008\n"
                   + service(1) + "lw $a0, 0xffff000c\n" + service(1))
        self.assertEqual(self.phobos("run", "prog.asm", stdin="x").stdout, "065")
        self.assertEqual(self.phobos("mars", "nc", "prog.asm", stdin="x").stdout, "065\n")

    def test_keys_from_a_script_and_from_standard_input(self):
        self.assertEqual(self.run_source(ECHO, "--keys", "hello.").stdout, "HELLO")
        self.assertEqual(self.run_source(ECHO, "--mmio", stdin="hello.").stdout, "HELLO")
        self.assertEqual(self.run_source(ECHO, "--keys", "ab", "--mmio", stdin="cd.").stdout, "ABCD")

    def test_named_keys(self):
        source = POLL + service(1) + service(11, "' '") + "j poll"
        keys = "<enter><space><tab><esc><backspace><delete><lt>>é<1ms><stop>"
        self.assertEqual(self.run_source(source, "--keys", keys).stdout, "10 32 9 27 8 127 60 62 233 ")

    def test_a_slow_reader_loses_no_key(self):
        source = POLL + service(11) + service(32, 5000) + "j poll"
        self.assertEqual(self.run_source(source, "--seed", 1, "--keys", "abc<9s><stop>").stdout, "abc")

    def test_pauses_count_steps_and_sleeps(self):
        clock = service(30) + "sub $a0, $a0, $s0\n" + service(1) + service(11, "' '")
        start = service(30) + "move $s0, $a0\n"
        keys = ("--seed", 1, "--keys", "<250ms>a<1s><5ms>b<1s><stop>")
        self.assertEqual(self.run_source(start + POLL + clock + "j poll", *keys).stdout, "250 1255 ")
        dozing = POLL.replace("poll:", "poll:" + service(32, 100))
        self.assertEqual(self.run_source(start + dozing + clock + "j poll", *keys).stdout, "300 1400 ")

    def test_pauses_in_sleeps_do_not_depend_on_the_work_in_a_frame(self):
        for work in 1, 400, 5000:
            source = ("frame: li $a0, '.'\nlw $t0, 0xffff0000\nbeqz $t0, show\nlw $a0, 0xffff0004\nshow:"
                      + service(11) + f"li $t1, {work}\nwork: addi $t1, $t1, -1\nbnez $t1, work\n"
                      + service(32, 1) + "j frame")
            self.assertEqual(self.run_source(source, "--keys", "<2 sleeps>ab<3 sleeps>c<1 sleep><stop>").stdout,
                             "..ab..c")

    def test_interrupts(self):
        enable = "li $t0, 2\nsw $t0, 0xffff0000\nidle: j idle\n"
        handler = ".ktext 0x80000180\nmfc0 $a0, $13\n" + service(34) + "lw $a0, 0xffff0004\n" + service(11)
        self.assertEqual(self.run_source(enable + handler + "eret", "--keys", "ab<1ms><stop>").stdout,
                         "0x00000100a0x00000100b")
        self.assertIn("interrupt", self.run_source(enable, "--keys", "a", status=70).stderr)
        masked = "mtc0 $zero, $12\n" + enable + handler
        self.assertEqual(self.run_source(masked, "--keys", "a<9ms><stop>").stdout, "")

    def test_a_fault_is_explained_by_a_replay_with_the_same_keys(self):
        source = POLL + "beq $a0, 'x', use\nmove $s0, $a0\nj poll\nuse: lw $t0, ($s0)"
        for arguments in ["--keys", "ab<1s>cx"], ["--mmio"]:
            message = self.run_source(source, *arguments, stdin="abcx", status=70).stderr
            self.assertIn("0x00000063", message)
            self.assertRegex(message, r"prog.asm:5:.*loaded here from 0xffff0004")

    def test_display_commands_and_delay(self):
        def send(word):
            return f"li $t0, {word}\nsw $t0, 0xffff000c\n" + "nop\n" * 5
        source = send(12) + send(3 << 20 | 5 << 8 | 7) + send("'x'")
        self.assertEqual(self.run_source(source, "--mmio").stdout, "\033[H\033[2J\033[6;4Hx")
        self.assertEqual(self.run_source(send("'a'") + send("'b'") + send("'c'"), "--display-delay", 12).stdout, "ac")

    def test_compact_memory(self):
        source = ECHO.replace("0xffff000", "0x7f0")
        self.assertEqual(self.run_source(source, "--memory", "CompactDataAtZero", "--keys", "ok.").stdout, "OK")


class Keypad(Case):
    SCAN = """
again:  li   $s0, 1
        li   $a0, 0
row:    sb   $s0, 0xffff0012
        lbu  $t0, 0xffff0014
        or   $a0, $a0, $t0
        sll  $s0, $s0, 1
        blt  $s0, 16, row
        beq  $a0, $s1, again
        move $s1, $a0
""" + service(34) + "j again"

    def codes(self, keys):
        output = self.run_source(self.SCAN, "--keys", keys + "<9ms><stop>").stdout
        return [int(code, 16) for code in output.split("0x")[1:]]

    def test_a_key_stays_down_until_freed(self):
        self.assertEqual(self.codes("0 7 d F"), [0x11, 0, 0x82, 0, 0x28, 0, 0x88])
        self.assertEqual(self.codes("55x"), [0x22, 0])

    def test_interrupt(self):
        source = "li $t0, 0x80\nsb $t0, 0xffff0012\nidle: j idle\n.ktext 0x80000180\nmfc0 $a0, $13\n"
        self.assertEqual(self.run_source(source + service(34) + "eret", "--keys", "1 2<1ms><stop>").stdout,
                         "0x00000800" * 2)


class Screenshots(Case):
    def shot(self, source, *arguments, status=0):
        self.run_source(source, "--screenshot", "shot.png", *arguments, status=status)
        return read_png((self.folder / "shot.png").read_bytes())

    def test_a_game_with_settings_in_its_comment(self):
        rows = self.shot(settings() + GAME, "--keys", "ddq")
        self.assertEqual(rows, [[BLUE] * 16 + [RED] * 8 + [BLUE] * 40] * 8 + [[BLUE] * 64] * 56)

    def test_options_override_the_comment(self):
        rows = self.shot(settings() + GAME, "--keys", "dq", "--bitmap", "7x3", "--bitmap-unit", "2x1")
        self.assertEqual(rows, [[BLUE, BLUE, RED, RED, BLUE, BLUE, 0]] + [[BLUE] * 6 + [0]] * 2)

    def test_defaults(self):
        rows = self.shot("li $t0, 0xab123456\nsw $t0, 0x10010804\n")
        self.assertEqual((len(rows[0]), len(rows), rows[1][:3]), (512, 256, [0, 0x123456, 0]))

    def test_only_stores_draw(self):
        source = ".data\nw: .word 1, 2, 3\n.text\nlw $t0, w\nlw $t0, w+4\nsw $t0, w+4\nsw $t0, w+12\n"
        self.assertEqual(self.shot(source, "--bitmap", "5x1"), [[0, 2, 0, 2, 0]])

    def test_a_display_that_runs_past_the_end_of_memory(self):
        rows = self.shot("li $t0, 7\nsw $t0, 0xfffffffc\n", "--bitmap", "4x1", "--bitmap-base", "0xfffffff8")
        self.assertEqual(rows, [[0, 7, 0, 0]])

    def test_saved_after_a_fault_or_a_limit(self):
        self.assertEqual(self.shot(settings() + GAME, "--keys", "df", status=70)[0][8], RED)
        self.assertEqual(self.shot(settings() + GAME, "--max-steps", 9999, status=124)[0][0], RED)

    def test_a_black_picture_is_remarked_on(self):
        arguments = ("--keys", "q", "--screenshot", "shot.png")
        self.assertIn("nothing was drawn", self.run_source(GAME, *arguments).stderr)
        self.assertEqual(self.run_source(GAME, *arguments, "--bitmap-base", "gp").stderr, "")

    def test_a_file_that_cannot_be_written(self):
        self.assertIn("no/shot.png", self.run_source(EXIT, "--screenshot", "no/shot.png", status=74).stderr)

    def test_dots_and_boxes(self):
        self.phobos("run", ROOT / "games" / "dots", "--screenshot", "shot.png", "--", "bitmap", stdin="q\n")
        rows = read_png((self.folder / "shot.png").read_bytes())
        self.assertEqual((len(rows), rows[7 * 8][7 * 8], rows[7 * 8][8 * 8]), (512, 0xffffff, 0x242424))


class Options(Case):
    def test_refusals(self):
        for arguments, cause in (
                (["--bitmap", "0x8"], "size in pixels"), (["--bitmap", "5000"], "4096"),
                (["--bitmap", "2048"], "more units"), (["--bitmap", "8", "--bitmap-unit", "16"], "larger"),
                (["--bitmap-base", "0x10010001"], "multiple of 4"), (["--bitmap-base", "0x400000"], "not in"),
                (["--bitmap-base", "stack"], "heap"), (["--keys", "a<2min>"], "'<2min>'"),
                (["--keys", "a<b"], "<lt>"), (["--speed", "0"], "mars"), (["--display-delay", "0"], "1 to"),
                (["--screenshot", "prog.asm"], ".png")):
            with self.subTest(arguments):
                self.assertIn(cause, self.run_source(EXIT, *arguments, status=64).stderr)

    def test_a_step_limit_holds_under_a_speed_limit(self):
        self.run_source("again: j again", "--speed", 1000, "--max-steps", 300, status=124)
