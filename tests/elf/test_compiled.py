"""C programs print under phobos what they print on the host."""
import itertools
from concurrent.futures import ThreadPoolExecutor

from tools import CLANG, FREESTANDING, GCC, PROGRAMS, ToolCase

BUILDS = [
    *([*compiler, level, f"-march={architecture}"] for compiler, level, architecture
      in itertools.product((GCC, CLANG), ("-O0", "-O2"), ("mips32", "mips32r2"))),
    [*GCC, "-Os", "-fno-pic", "-mno-abicalls", "-G8", "-mbranch-likely"],
    [*GCC, "-O1", "-march=mips1", "-mfp32"],
    [*CLANG, "-O3", "-fno-pic", "-mno-abicalls"],
]


class Compiled(ToolCase):
    def check(self, name, status=0):
        source = PROGRAMS / name
        self.tool("cc", "-ffp-contract=off", source, "-o", "host")
        expected = self.tool("./host", status=status)
        self.assertGreater(len(expected), 400)

        def run(number, build):
            program = f"{number}.elf"
            self.tool(*build, *FREESTANDING, "-g", source, "-lgcc", "-o", program)
            self.assertEqual(self.phobos("run", program, status=status).stdout, expected, build)
            checked = self.phobos("run", "--check", program, status=status)
            self.assertEqual(checked.stderr, "", build)
            self.assertEqual(checked.stdout, expected, build)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run, itertools.count(), BUILDS))

    def test_sorting(self):
        self.check("sorting.c", status=3)

    def test_strings(self):
        self.check("strings.c")

    def test_floats(self):
        self.check("floats.c")

    def test_instructions_agree_with_qemu(self):
        build = [*GCC, *FREESTANDING, "-O1", "-fno-pic", "-mno-abicalls", PROGRAMS / "instructions.c"]
        self.tool(*build, "-o", "prog.elf")
        self.tool(*build, "-DLINUX", "-o", "linux.elf")
        expected = self.tool("qemu-mipsel", "linux.elf").splitlines()
        self.assertGreater(len(expected), 90)
        for options in ([], ["--counts"]):  # the fast loop and the observed one
            lines = self.phobos("run", "prog.elf", *options).stdout.splitlines()
            for line, right in itertools.zip_longest(lines, expected):
                self.assertEqual(line, right)
