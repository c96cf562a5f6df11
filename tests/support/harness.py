"""What the tests of the program share: a scratch folder, and ways to run phobos in it."""
import os
import pty
import select
import subprocess
import tempfile
import time
import unicodedata
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PHOBOS = os.path.abspath(os.environ.get("PHOBOS", ROOT / "build" / "phobos"))
TIMEOUT_SECONDS = 120  # only a guard against hanging: what is about time is measured in tests/bench


def width_of(text):
    """How wide `text` is on a terminal."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1
               for character in text if unicodedata.category(character) != "Mn")


class Case(unittest.TestCase):
    """Each test has an empty folder of its own, where phobos runs."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def phobos(self, *arguments, stdin="", status=0, **options):
        """Runs phobos and checks its exit status, unless that is None. Its output is decoded."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.folder, **options}
        done = subprocess.run([PHOBOS, *map(str, arguments)], timeout=TIMEOUT_SECONDS,
                              input=stdin.encode() if isinstance(stdin, str) else stdin, **options)
        done.stdout = (done.stdout or b"").decode(errors="surrogateescape")
        done.stderr = (done.stderr or b"").decode(errors="surrogateescape")
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-2000:])
        return done

    def run_source(self, source, *arguments, **options):
        """Runs `source` as prog.asm."""
        self.write("prog.asm", source)
        return self.phobos("run", "prog.asm", *arguments, **options)

    def on_terminal(self, *arguments):
        terminal = Terminal([PHOBOS, *map(str, arguments)], self.folder)
        self.addCleanup(terminal.close)
        return terminal


class Terminal:
    """A command whose standard streams are a pseudo-terminal."""

    def __init__(self, command, folder):
        self.keyboard, self.device = pty.openpty()
        self.seen = b""
        self.child = subprocess.Popen(["setsid", "--ctty", *command], cwd=folder, stdin=self.device,
                                      stdout=self.device, stderr=self.device,
                                      env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"})

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def expect(self, text):
        """Waits for `text` to be shown, and returns all that was shown up to its end."""
        deadline = time.monotonic() + TIMEOUT_SECONDS / 4
        while text.encode() not in self.seen:
            if not select.select([self.keyboard], [], [], max(0, deadline - time.monotonic()))[0]:
                raise AssertionError(f"waited for {text!r} and saw {self.seen[-2000:]!r}")
            self.seen += os.read(self.keyboard, 65536)
        before, found, self.seen = self.seen.partition(text.encode())
        return (before + found).decode(errors="replace")

    def wait(self):
        return self.child.wait(TIMEOUT_SECONDS)

    def close(self):
        self.child.kill()
        self.child.wait()
        os.close(self.keyboard)
        os.close(self.device)
