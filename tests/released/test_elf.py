"""The ELF files that release 27106e8 wrote still run, and are debugged with their source lines."""
import shutil
from pathlib import Path

from harness import Case

KEPT = Path(__file__).resolve().parent / "27106e8" / "elf"


class ElfTest(Case):
    def setUp(self):
        """Only the executables are copied, so a source line that is shown must come from them."""
        super().setUp()
        for program in KEPT.glob("*.elf"):
            shutil.copy(program, self.folder)
        self.write("input.txt", "3\n")

    def debug(self, program, *commands):
        self.write("commands", "\n".join(commands))
        return self.phobos("debug", program, "--stdin", "input.txt", "-x", "commands").stdout

    def test_they_run(self):
        for program, output, status in [("modules.elf", "12", 3), ("no-source.elf", "12", 3),
                                        ("kernel.elf", "caught", 0)]:
            with self.subTest(program):
                self.assertEqual(self.phobos("run", program, stdin="3\n", status=status).stdout, output)

    def test_the_options_of_the_build_hold(self):
        """options.elf prints 7 only with its entry, delay slots, self-modifying code and memory map."""
        self.assertEqual(self.phobos("run", "options.elf").stdout, "7")
        self.assertIn("0x00500000", self.debug("kernel.elf", "print $pc"))

    def test_a_fault_shows_its_line(self):
        errors = self.phobos("run", "fault.elf", status=70).stderr
        self.assertRegex(errors, r"source/fault.asm:6:9: .*\[misaligned\]\n.*sw +\$zero, 0\(\$t0\) +# not aligned")

    def test_checks_know_the_sizes_of_data(self):
        errors = self.phobos("run", "--check", "modules.elf", stdin="4\n", status=3).stderr
        self.assertRegex(errors, r"source/sum.asm:3:9: .*\[overrun\]")
        self.assertIn("values: .word   3, 4, 5", errors)

    def test_the_debugger_knows_lines_labels_and_macros(self):
        shown = self.debug("modules.elf", "break sum.asm:4", "continue", "backtrace", "print values", "back",
                           "delete 1", "finish")
        for line in [r"sum.asm:4 +addu +\$v0, \$v0, \$t0",
                     r"main.asm:10 +jal +sum",
                     r"\{3, 4, 5\}",
                     r"sum.asm:3 .*# the next value",
                     r"main.asm:11 +print\(\$v0\)",
                     r"print.inc:2 +move +\$a0, %register"]:
            self.assertRegex(shown, line)

    def test_a_file_without_source_shows_it_from_the_disk(self):
        commands = ["break sum.asm:3", "continue"]
        self.assertNotIn("# the next value", self.debug("no-source.elf", *commands))
        shutil.copytree(KEPT / "source", self.folder / "source")
        self.assertRegex(self.debug("no-source.elf", *commands), "sum.asm:3 .*# the next value")
