"""Each header compiles by itself, and beside any other."""
import json
import shlex
import subprocess
from pathlib import Path

from harness import PHOBOS, ROOT, Case

HEADERS = sorted(str(path.relative_to(ROOT / tree)) for tree in ("asm", "sim") for path in (ROOT / tree).rglob("*.h")
                 if path.parent != ROOT / "sim/wasm")  # which is no layer


def compiler():
    """The command that compiles the unit tests' support, which sees every layer, without its files."""
    entries = json.loads((Path(PHOBOS).parent / "compile_commands.json").read_text())
    [command] = [shlex.split(entry["command"]) for entry in entries if entry["file"].endswith("/tests/unit/unit.c")]
    return command[:command.index("-o")]


class Headers(Case):
    def source(self, name, headers):
        includes = "".join(f'#include "{header}"\n' for header in headers)
        return self.write(name, includes + "int main(void); /* ISO C forbids a file with only macros */\n")

    def assert_compile(self, *sources):
        done = subprocess.run([*compiler(), "-fsyntax-only", *sources], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_each_alone(self):
        self.assert_compile(*(self.source(f"{number}.c", [header]) for number, header in enumerate(HEADERS)))

    def test_all_together(self):
        self.assert_compile(self.source("forward.c", HEADERS), self.source("backward.c", reversed(HEADERS)))
