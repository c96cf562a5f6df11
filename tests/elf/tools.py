"""The other toolchains, and enough of the ELF format to find a file's parts and damage them."""
import struct
import subprocess
from pathlib import Path

from harness import TIMEOUT_SECONDS, Case

PROGRAMS = Path(__file__).resolve().parent / "programs"
FREESTANDING = ["-static", "-nostdlib", "-ffreestanding"]
GCC = ["mipsel-linux-gnu-gcc"]
CLANG = ["clang", "--target=mipsel-linux-gnu", "-fuse-ld=lld"]


class ToolCase(Case):
    def tool(self, *command, status=0):
        """Runs another program in the scratch folder, and gives all that it printed."""
        done = subprocess.run(list(map(str, command)), cwd=self.folder, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=TIMEOUT_SECONDS)
        output = done.stdout.decode(errors="replace")
        self.assertEqual(done.returncode, status, output[-2000:])
        return output

    def compile(self, source, *flags, compiler=GCC):
        """Makes prog.elf of prog.c."""
        self.write("prog.c", source)
        self.tool(*compiler, *FREESTANDING, *flags, "prog.c", "-o", "prog.elf")

    def link(self, source, *flags):
        """Makes prog.elf of prog.s, with GNU as and ld."""
        self.write("prog.s", source)
        self.tool("mipsel-linux-gnu-as", "--gen-debug", "-mips32", "prog.s", "-o", "prog.o")
        self.tool("mipsel-linux-gnu-ld", *flags, "prog.o", "-o", "prog.elf")


def find_section(image, name):
    """The offset and the size of a section."""
    table, = struct.unpack_from("<I", image, 32)
    count, names = struct.unpack_from("<HH", image, 48)
    headers = [struct.unpack_from("<6I", image, table + 40 * i) for i in range(count)]
    return next(header[4:] for header in headers
                if image.startswith(name.encode() + b"\0", headers[names][4] + header[0]))


def patched(image, offset, data):
    return image[:offset] + data + image[offset + len(data):]
