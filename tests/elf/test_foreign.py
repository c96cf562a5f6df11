"""How another toolchain's executable is placed, started and explained."""
import json
import re
import shutil

from tools import CLANG, FREESTANDING, GCC, ToolCase

SERVICE = """\
static inline int service(int number, int argument)
{
    register int v0 __asm__("$2") = number, a0 __asm__("$4") = argument;
    __asm__ volatile("syscall" : "+r"(v0) : "r"(a0) : "memory");
    return v0;
}
"""
FAULTY = """\
#include "lib/peek.h"
int main(void)
{
    return peek((int *)2) + 1;
}
"""
PEEK = """\
__attribute__((noinline)) int peek(volatile int *address)
{
    return *address;
}
"""
HELLO = """\
        .data
text:   .asciiz "hi"
        .text
        .globl  {0}
{0}:    la      $a0, text
        li      $v0, 4
        syscall
"""


class Foreign(ToolCase):
    def test_gnu_assembly_starts_at_its_entry_and_may_run_off_its_end(self):
        for entry, flags in (("__start", []), ("main", []), ("_start", []), ("go", ["-e", "go"])):
            self.link(".text\nbreak\n" + HELLO.format(entry), *flags)
            self.assertEqual(self.phobos("prog.elf").stdout, "hi", entry)

    def test_other_layouts(self):
        for flags in (["-N"], ["-s"], ["-Ttext=0x3000", "-Tdata=0", "-n"], ["-Tdata=0x10010000"],
                      ["-Ttext=0x80001000", "-n"], ["-Ttext=0xbfc00000", "-Tdata=0xa0000000", "-n"]):
            with self.subTest(flags):
                self.link(HELLO.format("__start") + "li $v0, 10\nsyscall\n", *flags)
                self.assertEqual(self.phobos("prog.elf").stdout, "hi")

    def test_delay_slots_are_on(self):
        self.link(".set noreorder\n.globl __start\n__start: j 1f\nli $a0, 9\n1: li $v0, 17\nsyscall\n")
        self.phobos("prog.elf", status=9)

    def test_an_exception_handler(self):
        self.link('.globl __start\n__start: break\n.section .ktext, "ax"\nli $a0, 5\nli $v0, 17\nsyscall\n',
                  "--section-start=.ktext=0x80000180")
        self.phobos("prog.elf", status=5)

    def test_position_independent_start_code(self):
        for compiler in (GCC, CLANG):
            self.compile(SERVICE + "int status = 6; void __start(void) { service(17, status); }", compiler=compiler)
            self.phobos("prog.elf", status=6)

    def test_main_gets_the_arguments_and_gives_the_status(self):
        self.compile(SERVICE + "int main(int count, char **words) {"
                     " while (*words) service(4, (int)*words++); return count; }")
        self.assertEqual(self.phobos("prog.elf", "--", "a", "bc", status=2).stdout, "abc")

    def test_the_heap_and_marss_data_block(self):
        self.compile(SERVICE + "char large[8 << 20]; int main(void) {"
                     " int *heap = (int *)service(9, 16 << 20); service(34, (int)heap);"
                     " return heap[1 << 20] = *(int *)0x10008000 = large[sizeof large - 1] = 4; }")
        self.assertEqual(self.phobos("prog.elf", status=4).stdout, "0x10040000")

    def test_constants_cannot_be_changed(self):
        for compiler in (GCC, CLANG):
            self.compile('int main(void) { volatile char *text = "abc"; for (int i = 0;; i++)'
                         ' if (text[0] && i == 9) text[0] = 0; }', compiler=compiler)
            self.assertIn("error:", self.phobos("prog.elf", "--max-steps", "1000", status=70).stderr)

    def test_a_fault_shows_the_source_from_any_folder(self):
        self.write("lib/peek.h", PEEK)
        for compiler in (GCC, CLANG):
            for flags in (["-g"], ["-gdwarf-2"], ["-gdwarf-4", "-O2"], ["-gdwarf-5", "-ffunction-sections"]):
                with self.subTest(compiler=compiler, flags=flags):
                    self.compile(FAULTY, *flags, compiler=compiler)
                    self.write("out/prog.elf", (self.folder / "prog.elf").read_bytes())
                    message = self.phobos(self.folder / "out" / "prog.elf", status=70, cwd="/").stderr
                    self.assertRegex(message, r"lib/peek\.h:3:5: error:")
                    self.assertIn("3 |     return *address;", message)
                    self.assertIn("prog.c:4", message)

    def test_a_fault_in_assembly_shows_its_line(self):
        self.link(".globl __start\n__start: nop\nlw $t0, 2($zero)\n")
        self.assertIn("3 | lw $t0, 2($zero)", self.phobos("prog.elf", status=70).stderr)

    def test_a_project_that_has_moved_keeps_its_source(self):
        self.write("old/prog.c", "int main(void)\n{\n    return *(volatile int *)2;\n}\n")
        self.tool("sh", "-c", f"cd old && {GCC[0]} -g {' '.join(FREESTANDING)} prog.c -o prog.elf")
        shutil.move(self.folder / "old", self.folder / "new")
        self.assertIn("3 |     return", self.phobos("new/prog.elf", status=70).stderr)

    def test_a_fault_without_a_line_table_names_the_function(self):
        self.write("lib/peek.h", PEEK)
        self.compile(FAULTY)
        self.assertIn("peek", self.phobos("prog.elf", status=70).stderr)

    def test_the_debugger_starts_in_main_and_steps_by_lines(self):
        self.write("lib/peek.h", PEEK)
        self.compile(FAULTY, "-g")
        shown = self.phobos("debug", "prog.elf", stdin="next\nstep\nnext\n", status=None).stdout
        self.assertEqual(re.findall(r"^=> (\S+)", shown, re.M),
                         ["prog.c:3", "prog.c:4", "peek.h:2", "peek.h:3"])

    def test_the_profile_follows_tail_calls(self):
        self.compile("volatile int n;\n__attribute__((noinline)) void leaf(void) { n++; }\n"
                     "__attribute__((noinline)) void middle(void) { n++; leaf(); }\n"
                     "int main(void) { middle(); middle(); leaf(); return 0; }\n", "-O2", "-g")
        profile = json.loads(self.phobos("prog.elf", "--profile", "--json").stderr)["profile"]
        calls = {row["function"]: (row["calls"], row["line"]) for row in profile["functions"]}
        self.assertEqual(calls, {"leaf": (3, 2), "middle": (2, 3), "main": (1, 4), "__after_main": (1, None)})
