"""The note for a program that draws with no Bitmap Display connected."""
from harness import Case
from samples import EXIT, service, settings

DISPLAY_WORDS = 512 * 256


def fill(value, words=DISPLAY_WORDS, start="li $t0, 0x10010000", step=0):
    """Stores `value`, and then `step` more in each word."""
    return (f"{start}\nli $t1, {value}\nli $t2, {words}\nfill: sw $t1, ($t0)\naddi $t0, $t0, 4\n"
            f"addi $t1, $t1, {step}\naddi $t2, $t2, -1\nbnez $t2, fill\n")


def declare(line):
    return f".data\n{line}\n.text\n"


class UnseenPicture(Case):
    def said(self, source, *options):
        return self.run_source(source + EXIT, *options).stderr

    def test_pictures(self):
        for source in [fill("0x1e90ff"), fill(16711680), fill("0xff336699", 2000), fill(1, step=3),
                       declare("buffer: .space 0x80000") + fill("0x00336699", 5000),
                       declare("image: .space 0x80000") + fill("0xff00"),
                       declare("frameBuffer: .space 0x80000") + fill(1, 5000, step=1),
                       declare("screen: .word 0:1024") + fill("0x00ff00", 1024)]:
            with self.subTest(source):
                self.assertRegex(self.said(source), r"(?s)note: .*\[no-display\].*--bitmap 512x256,")

    def test_the_base_is_given(self):
        self.assertIn("--bitmap-base gp", self.said(fill("0xff0000", 1024, "move $t0, $gp")))
        self.assertIn("--bitmap-base heap", self.said(fill("0xff0000", 1024, "li $t0, 0x10040000")))

    def test_overwritten_data_is_shown(self):
        self.assertIn("prog.asm:2:", self.said(declare('title: .asciiz "Pong"') + fill("0x202020")))

    def test_a_program_that_gives_its_settings(self):
        self.assertEqual(self.said(settings() + fill("0xff0000", 64, "move $t0, $gp")), "")

    def test_arrays(self):
        heap = service(9, 4 * DISPLAY_WORDS) + "move $t0, $v0"
        for source in [declare("sieve: .space 0x80000") + fill(1),
                       declare("squares: .space 0x80000") + fill(0, step=255),
                       declare("memo: .space 0x80000") + fill("0xffffffff"),
                       declare("far: .space 400000") + fill("0x00ffffff", 100000),
                       declare("frames: .space 4096") + fill(7, 1024),
                       declare("last: .word 0") + fill(1000000, 5000),
                       fill(0, 200000, step=1), fill("0xff0000", start=heap)]:
            with self.subTest(source):
                self.assertEqual(self.said(source), "")

    def test_a_display_or_no_devices(self):
        for options in ("--bitmap", "512x256"), ("--no-devices",):
            self.assertEqual(self.said(fill("0xff0000"), *options), "")

    def test_a_person_is_told_while_the_program_waits(self):
        self.write("prog.asm", fill("0xff0000", 1000) + service(5) + EXIT)
        terminal = self.on_terminal("run", "prog.asm")
        terminal.expect("--bitmap 512x256")
        terminal.type("1\n")
        self.assertEqual(terminal.wait(), 0)
