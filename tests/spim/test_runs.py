"""Start-up, syscalls and exceptions: each program in runs/ must do under phobos what it does under spim.

A program's opening comments may give its `options` for spim, its `arguments` and its `input`. With `fails`, spim
stops it with a message, whose words phobos need not share. With `machine`, spim's result holds only on that
processor. show.asm is appended to each, unless it is to be `alone`. What is `listed` as undefined before
a run is only for `phobos spim` to print.
"""
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import PHOBOS, TIMEOUT_SECONDS, Case

HERE = Path(__file__).parent
FLAGS = {"-noexception": ["--no-exception-file"], "-exception_file": ["--exception-file"], "-quiet": [],
         "-delayed_branches": ["--delay-slots"], "-mapped_io": ["--mmio"], "runtime.asm": ["runtime.asm"]}


def without_banner(output, options):
    return output.split(b"\n", 4 if "-noexception" in options else 5)[-1]


class Runs(Case):
    def outcome(self, command, source, stdin=b"", environment=None):
        """The exit status, the two streams and the files that a command leaves."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / "prog.asm").write_text(source, encoding="latin-1")
        shutil.copy(HERE / "runtime.asm", folder)
        self.assertTrue(shutil.which(command[0]), f"{command[0]} is not installed")
        done = subprocess.run([shutil.which(command[0]), *command[1:]], cwd=folder, input=stdin, capture_output=True,
                              env=environment or {}, timeout=TIMEOUT_SECONDS)
        files = {path.name: path.read_bytes() for path in folder.glob("*.txt")}
        return done.returncode, done.stdout, done.stderr, files

    def cases(self):
        for path in sorted((HERE / "runs").glob("*.asm")):
            source = path.read_text()
            header = dict(re.findall(r"^# (\w+): (.*)", source, re.M))
            if header.get("machine", platform.machine()) != platform.machine():
                continue
            if "alone" not in header:
                source += (HERE / "show.asm").read_text()
            stdin = header.get("input", "").encode().decode("unicode_escape").encode("latin-1")
            options, arguments = (header.get(key, "").split() for key in ("options", "arguments"))
            yield path.stem, source, stdin, options, arguments, header

    def test_phobos_spim_does_as_spim_does(self):
        environment = {"COURSE": "cs101", "TERM": "dumb"}
        for name, source, stdin, options, arguments, header in self.cases():
            with self.subTest(name):
                words = [*options, "-file", "prog.asm", *arguments]
                status, output, errors, files = self.outcome(["spim", *words], source, stdin, environment)
                ours = self.outcome([PHOBOS, "spim", *words], source, stdin, environment)
                self.assertEqual(without_banner(ours[1], options), without_banner(output, options), ours[2])
                self.assertEqual((ours[0], ours[3]), (status, files))
                if "fails" in header:
                    self.assertTrue(errors and ours[2])
                else:
                    self.assertEqual(ours[2], errors)

    def test_phobos_run_gives_the_same_output(self):
        for name, source, stdin, options, arguments, header in self.cases():
            if not set(options) <= FLAGS.keys() or "listed" in header:
                continue
            with self.subTest(name):
                words = [*options, "-file", "prog.asm", *arguments]
                status, output, _, files = self.outcome(["spim", *words], source, stdin)
                flags = [flag for option in options for flag in FLAGS[option]]
                ours = self.outcome([PHOBOS, "run", "--dialect", "spim", *flags, "prog.asm", "--", *arguments],
                                    source, stdin)
                self.assertEqual((ours[1], ours[3]), (without_banner(output, options), files), ours[2])
                if "fails" not in header:
                    self.assertEqual(ours[0], status)

    def test_a_string_keeps_the_bytes_of_its_file(self):
        source = '.data\ntext: .asciiz "caf\xe9"\n.text\nmain: la $a0, text\nli $v0, 4\nsyscall\njr $ra\n'
        theirs, ours = (self.outcome([*command, "-file", "prog.asm"], source)[1]
                        for command in (["spim"], [PHOBOS, "spim"]))
        self.assertEqual(without_banner(ours, []), without_banner(theirs, []))

    def test_the_stack_is_aligned_alike_for_any_length_of_arguments(self):
        source = (HERE / "runs/start_registers.asm").read_text() + (HERE / "show.asm").read_text()
        for length in range(1, 10):
            words = ["-file", "prog.asm", "x" * length]
            theirs, ours = (self.outcome([*command, *words], source)[1] for command in (["spim"], [PHOBOS, "spim"]))
            self.assertEqual(without_banner(ours, []), without_banner(theirs, []))
