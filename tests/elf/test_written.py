"""The ELF files that phobos writes, as it and the GNU tools see them."""
import os
import re
from pathlib import Path

from tools import ToolCase

MAIN = """\
        .include "print.inc"
        .globl  main
        .data
text:   .asciiz "hi"
array:  .space  8
        .text
main:   print(text)
        jal     store
        .text   0x00400100
store:  li      $t0, 0x12345678
        sw      $t0, array
        jr      $ra
        .ktext  0x80000200
kernel: eret
"""
PRINT = """\
.macro  print(%label)
        la      $a0, %label
        li      $v0, 4
        syscall
.end_macro
"""
QUOTED_LINE = "11 |         sw      $t0, array"


class Written(ToolCase):
    def build(self, *options):
        self.write("src/main.asm", MAIN)
        self.write("src/print.inc", PRINT)
        self.phobos("build", "src/main.asm", "-o", "prog.elf", *options)
        return (self.folder / "prog.elf").read_bytes()

    def fault(self, **options):
        done = self.phobos("run", self.folder / "prog.elf", status=70, **options)
        self.assertEqual(done.stdout, "hi")
        return done.stderr

    def test_readelf_has_no_complaint(self):
        self.build()
        output = self.tool("readelf", "--all", "--wide", "--debug-dump", "--lint", "prog.elf")
        self.assertNotRegex(output, "(?i)warning|error|unrecognized|corrupt")
        for pattern in (r"Class: +ELF32", r"little endian", r"Type: +EXEC", r"o32, mips32",
                        r"Entry point address: +0x400000", r"\.ktext +PROGBITS +80000200",
                        r"00400000 .* FUNC +GLOBAL .* main", r"10010003 .* OBJECT +LOCAL .* array"):
            self.assertRegex(output, pattern)

    def test_objdump_shows_labels_and_lines(self):
        self.build()
        output = self.tool("mipsel-linux-gnu-objdump", "-dl", "prog.elf")
        self.assertNotRegex(output, "(?i)warning|error")
        starts = re.findall(r"/src/main\.asm:(\d+)\n *([0-9a-f]+):", output)
        self.assertEqual(starts, [("7", "400000"), ("8", "400010"), ("10", "400100"), ("11", "400108"),
                                  ("12", "400110"), ("14", "80000200")])
        self.assertRegex(output, r"jal\s+400100 <store>")

    def test_gdb_finds_lines_and_data(self):
        self.build()
        commands = ["info line *0x400108", "info line main.asm:14", "list 12,12", "x/s &text", "break store"]
        output = self.tool("gdb-multiarch", "-nx", "-batch", *(f"-ex={c}" for c in commands), "prog.elf")
        self.assertNotRegex(output, "(?i)warning|error")
        for text in ('Line 11 of "src/main.asm" starts at address 0x400108', "0x80000200 <kernel>",
                     "jr      $ra", '"hi"', "file src/main.asm, line 1"):
            self.assertIn(text, output)

    def test_the_same_source_gives_the_same_file(self):
        self.assertEqual(self.build(), self.build())

    def test_a_fault_quotes_the_source_as_it_was_assembled(self):
        self.build()
        expected = self.phobos("run", "src/main.asm", status=70).stderr
        self.write("src/main.asm", "\n" + MAIN)
        self.assertIn(QUOTED_LINE, expected)
        self.assertTrue(expected.endswith(self.fault()))

    def test_without_its_source_the_line_table_serves(self):
        self.assertNotIn(b"$t0, array", self.build("--no-source"))
        self.assertIn(QUOTED_LINE, self.fault(cwd="/"))
        (self.folder / "src" / "main.asm").unlink()
        self.assertNotIn(QUOTED_LINE, self.fault())
        self.assertIn("src/main.asm:11:", self.fault())

    def test_a_source_that_has_become_a_pipe_is_not_read(self):
        self.build("--no-source")
        (self.folder / "src" / "main.asm").unlink()
        os.mkfifo(self.folder / "src" / "main.asm")
        self.assertIn("src/main.asm:11:", self.fault())

    def test_gnu_strip_removes_the_source_and_leaves_a_program(self):
        self.build()
        self.tool("mipsel-linux-gnu-strip", "prog.elf")
        self.assertNotIn(b"$t0, array", (self.folder / "prog.elf").read_bytes())
        self.assertIn("[misaligned]", self.fault())

    def test_an_empty_word_ends_the_program_and_a_nop_does_not(self):
        for gap, output in (("nop", "7"), (".text 0x0040000c", "")):
            self.write("gap.asm", f"li $v0, 1\nli $a0, 7\n{gap}\nsyscall\n")
            self.phobos("build", "gap.asm", "-o", "gap.elf")
            self.assertEqual(self.phobos("gap.elf").stdout, output)

    def test_options_are_kept_or_added(self):
        self.write("prog.asm", "first: jal show\nother: addiu $a0, $ra, 1\nshow: li $v0, 34\nsyscall\n")
        for built, run, output in ((["--delay-slots"], [], "0x00400009"), ([], [], "0x00000000"),
                                   ([], ["--delay-slots"], "0x00400009"),
                                   (["--entry", "other"], [], "0x00000001"),
                                   ([], ["--entry", "other"], "0x00000001"),
                                   (["--delay-slots", "--text-base", "0xbfc00000"], [], "0xbfc00009"),
                                   (["--delay-slots", "--memory", "CompactDataAtZero"], [], "0x00003009")):
            self.phobos("build", "prog.asm", "-o", "prog.elf", *built)
            self.assertEqual(self.phobos("run", "prog.elf", *run).stdout, output, built + run)

    def test_far_branches_survive_stripping_and_alone_raise_the_version(self):
        for address, version in ("0x00400100", 1), ("0x00700000", 2):
            self.write("far.asm", f"bgez $0, far\n.text {address}\nfar: li $v0, 17\nli $a0, 9\nsyscall\n")
            self.phobos("build", "far.asm", "-o", "far.elf")
            self.tool("mipsel-linux-gnu-strip", "far.elf")
            self.phobos("far.elf", status=9)
            image = (self.folder / "far.elf").read_bytes()
            self.assertEqual(image[image.index(b"RUN\0phobos\0") + 12], version)

    def test_format_1_is_still_read(self):
        """format-1.elf must never be made again. Its source is in it: see `phobos build --listing`."""
        stored = Path(__file__).resolve().parents[1] / "fuzz" / "elf" / "format-1.elf"
        done = self.phobos("run", stored, status=70)
        self.assertEqual(done.stdout, "hi 0x00003024")
        self.assertIn("stored.asm:5:9: error:", done.stderr)
        self.assertIn("stored.asm:21:9: note: in macro 'put'", done.stderr)

    def test_mistaken_commands(self):
        before = self.build()
        for arguments, status, complaint in (
                (["build", "src/main.asm", "-o", "src/print.inc"], 64, "will not overwrite"),
                (["build", "src/main.asm", "-o", "nowhere/prog.elf"], 74, "cannot write"),
                (["build", "src/main.asm", "--no-source"], 64, "goes with -o"),
                (["build", "prog.elf", "-o", "again.elf"], 64, "ELF file already"),
                (["build", "prog.elf", "--dump", ".text", "HexText", "prog.elf"], 64, "will not overwrite"),
                (["build", self.write("bad.asm", "nonsense"), "-o", "prog.elf"], 65, "nonsense"),
                (["run", "prog.elf", "--memory", "CompactTextAtZero"], 64, "assembled already"),
                (["run", "prog.elf", "--entry", "text"], 65, "no label"),
                (["run", "prog.elf", "src/main.asm"], 65, "is a whole program")):
            self.assertIn(complaint, self.phobos(*arguments, status=status).stderr)
        self.assertEqual((self.folder / "prog.elf").read_bytes(), before)
        self.assertEqual((self.folder / "src" / "print.inc").read_text(), PRINT)

    def test_the_mars_command_takes_no_elf_file(self):
        self.build()
        self.assertNotIn("hi", self.phobos("mars", "nc", "ae1", "prog.elf", status=1).stdout.split())
