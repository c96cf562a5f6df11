"""A file that cannot run is refused with the reason."""
import struct

from harness import PHOBOS
from tools import CLANG, GCC, ToolCase, find_section, patched

EMPTY = "int main(void) { return 0; }"


class Refusals(ToolCase):
    def refused(self, reason, image=None):
        if image is not None:
            self.write("prog.elf", image)
        message = self.phobos("run", "prog.elf", status=65).stderr
        self.assertRegex(message, rf"^prog\.elf: error: .*{reason}.* \[bad-elf\]")

    def own_file(self):
        self.write("prog.asm", '.data\ntext: .asciiz "hi"\n.text\nmain: la $a0, text\n')
        self.phobos("build", "prog.asm", "-o", "prog.elf")
        return (self.folder / "prog.elf").read_bytes()

    def test_other_kinds_of_mips(self):
        for flags, compiler, reason in (
                (["-EB"], GCC, "big-endian"), (["-mabi=64", "-march=mips64"], GCC, "64-bit"),
                (["-mabi=n32", "-march=mips64"], GCC, "other than o32"), (["-mfp64"], GCC, "FP64"),
                (["-mfp64", "-mno-odd-spreg"], CLANG, "FP64"), (["-march=mips32r6"], CLANG, "release 6"),
                (["-mmicromips"], GCC, "microMIPS"), (["-mips16"], GCC, "MIPS16"), (["-c"], GCC, "not been linked")):
            with self.subTest(flags):
                self.compile(EMPTY, *flags, compiler=compiler)
                self.refused(reason)

    def test_dynamic(self):
        self.write("prog.c", EMPTY)
        for flags in ([], ["-shared"]):
            self.tool(*GCC, "-nostdlib", *flags, "prog.c", "-o", "prog.elf")
            self.refused("dynamically linked")

    def test_another_processor(self):
        with open(PHOBOS, "rb") as host_program:
            self.refused("not MIPS", host_program.read(4096))

    def test_nowhere_to_start(self):
        self.compile("int helper(void) { return 0; }", compiler=CLANG)
        self.refused("starts at 0x00000000")

    def test_the_c_library(self):
        self.compile(EMPTY + " void __libc_start_main(void) {}")
        self.refused("needs Linux")

    def test_layouts_that_do_not_fit(self):
        source = '.globl __start\n__start: nop\n.data\n.word 1\n.section .more, "aw"\n.word 2\n'
        for flags, reason in ((["-Tdata=0x1000", "--section-start=.more=0x800000"], "both sides"),
                              (["-Tdata=0x1000000", "--section-start=.more=0x70000000"], "spread over"),
                              (["-Tdata=0x7fd00000"], "kept for the stack")):
            self.link(source, *flags)
            self.refused(reason)

    def test_truncated(self):
        self.compile(EMPTY)
        for image in ((self.folder / "prog.elf").read_bytes(), self.own_file()):
            for size in (4, 20, 51, 52, 100, len(image) // 2, len(image) - 1):
                self.refused("truncated", image[:size])

    def test_damaged(self):
        image = self.own_file()
        note, _ = find_section(image, ".note.phobos")
        record, _ = find_section(image, ".lines.phobos")
        self.refused("later phobos", patched(image, note + 20, b"\x04"))
        self.refused("note makes no sense", image.replace(b"Default", b"Unknown"))
        self.refused("section makes no sense", patched(image, record, b"\x02"))
        self.refused("impossible size", patched(image, 52 + 20, struct.pack("<I", 0xfffffff0)))
        self.refused("header makes no sense", patched(image, 4, b"\x07"))

    def test_a_damaged_line_table_costs_only_the_lines(self):
        self.compile("int main(void) { return 8; }", "-g")
        image = (self.folder / "prog.elf").read_bytes()
        offset, size = find_section(image, ".debug_line")
        self.write("prog.elf", patched(image, offset + 4, b"\xff" * (size - 4)))
        self.phobos("prog.elf", status=8)

    def test_too_large(self):
        with self.write("prog.elf", self.own_file()).open("r+b") as file:
            file.truncate(200 << 20)
        self.assertIn("cannot read this ELF file", self.phobos("prog.elf", status=66).stderr)
