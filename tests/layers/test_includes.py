"""A layer that does not say POSIX includes no header of an operating system.

Compiling for WebAssembly does not show that, since wasi-libc has unistd.h and the like.
"""
import re
from pathlib import Path

from harness import PHOBOS, ROOT, Case

# ISO C's headers, but for time.h, signal.h, locale.h and threads.h.
ISO_HEADERS = set("""assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h math.h setjmp.h
    stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h tgmath.h
    uchar.h wchar.h wctype.h""".split())

INCLUDE = re.compile(r"""^[ \t]*#[ \t]*include\w*[ \t]*(<.*?>|".*?"|.*)""", re.MULTILINE)


def portable_layers():
    """Each layer's folder and the headers of its packages, as cmake/Layers.cmake lists them."""
    rows = map(str.split, (Path(PHOBOS).parent / "portable-layers.txt").read_text().splitlines())
    return {ROOT / folder: set(headers) for folder, *headers in rows}


def forbidden_includes(layers):
    """A name in quotes must be a file of these layers, or the compiler would look for it among the system's."""
    files = {folder: sorted(path for path in folder.rglob("*") if path.is_file()) for folder in layers}
    own = {f'"{path.relative_to(folder.parent)}"' for folder in layers for path in files[folder]}
    found = []
    for folder, package_headers in layers.items():
        allowed = own | {f"<{header}>" for header in ISO_HEADERS | package_headers}
        for path in files[folder]:
            found += [f"{path.relative_to(folder.parent)} includes {name}"
                      for name in INCLUDE.findall(path.read_text(errors="replace")) if name not in allowed]
    return found


class Includes(Case):
    def test_the_portable_layers_need_no_operating_system(self):
        layers = portable_layers()
        self.assertIn(ROOT / "sim/machine", layers)
        self.assertNotIn(ROOT / "sim/platform", layers)
        self.assertEqual(forbidden_includes(layers), [])

    def test_each_way_of_including_one_is_found(self):
        self.write("low/low.h", "#include <stdint.h> /* fine */\n#include <yaml.h>\n")
        self.write("posix/disk.h", "")
        layers = {self.folder / "low": {"yaml.h"}, self.folder / "high": set()}
        for name in ("<unistd.h>", "<sys/stat.h>", "<time.h>", "<signal.h>", "<locale.h>", "<threads.h>", "<yaml.h>",
                     '"unistd.h"', '"../posix/disk.h"', "A_MACRO"):
            with self.subTest(name):
                self.write("high/inner/list.def", f'#include "low/low.h"\n#if 0\n  # include {name}\n#endif\n')
                self.assertEqual(forbidden_includes(layers), [f"high/inner/list.def includes {name}"])
