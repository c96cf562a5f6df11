"""A program behaves the same from its source and from the ELF file that phobos makes of it."""
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, Case

NATIVE_OPTIONS = {"db": "--delay-slots", "smc": "--self-modifying"}

# Only source can be tried in another dialect.
OTHER_DIALECT = re.compile(r"  note: this does not happen as .*\n.*--dialect .*\n")


def conformance_cases():
    for area in sorted(p for p in (ROOT / "tests" / "conformance").iterdir() if p.is_dir()):
        yield from sorted([*area.glob("*.asm"), *area.glob("*/main.asm")])


def builds_of(case):
    """The arguments of `phobos build` for each way in which the case runs MARS."""
    lines = re.findall(r"^# mars: (.*)", case.read_text(errors="replace"), re.M) or ["{}"]
    builds = set()
    for words in map(shlex.split, lines):
        files = [case.name if word == "{}" else word for word in words if re.search(r"{}|\.asm$", word)]
        options = [NATIVE_OPTIONS[word] for word in words if word in NATIVE_OPTIONS]
        options += [f"--memory={word}" for word in words if word.startswith("Compact")]
        builds.add((*options, *(["."] if "p" in words else files)))
    return sorted(builds)


class RoundTrip(Case):
    def outcome(self, folder, stdin, *arguments):
        done = self.phobos(*arguments, stdin=stdin, status=None, cwd=folder)
        return done.returncode, done.stdout, done.stderr

    def compare(self, number, case, build):
        """False if the case does not assemble. The ELF file runs where there is no source."""
        with_source, without = self.folder / f"{number}-source", self.folder / f"{number}-elf"
        if case.name == "main.asm":
            shutil.copytree(case.parent, with_source)
        else:
            self.write(with_source / case.name, case.read_bytes())
        shutil.copytree(with_source, without, ignore=shutil.ignore_patterns("*.asm"))
        status, listing, warnings = self.outcome(with_source, "", "build", "--listing", *build,
                                                 "-o", without / "prog.elf")
        if status != 0:
            return False
        self.assertEqual(self.phobos("build", "--listing", "prog.elf", cwd=without).stdout, listing, case)

        stdin = case.with_suffix(".in").read_bytes() if case.with_suffix(".in").exists() else b""
        run = ["run", "--seed", "1", "--max-steps", "200000", "--check", "--profile"]
        status, stdout, stderr = self.outcome(with_source, stdin, *run, *build)
        stderr = OTHER_DIALECT.sub("", stderr)
        self.assertEqual(self.outcome(without, stdin, *run, "prog.elf"),
                         (status, stdout, stderr.removeprefix(warnings)), case)
        return True

    def compare_all(self, cases):
        work = [(case, build) for case in cases for build in builds_of(case)]
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(self.compare, range(len(work)), *zip(*work)))

    def test_conformance_cases(self):
        self.assertGreater(self.compare_all(conformance_cases()), 200)

    def test_a_game(self):
        game = ROOT / "games" / "guess"
        self.phobos("build", game, "-o", "guess.elf")
        guesses = "".join(f"{number}\n" for number in range(1, 20))
        played = [self.outcome(self.folder, guesses, "run", "--seed", "5", program)
                  for program in (game, "guess.elf")]
        self.assertEqual(*played)
        self.assertGreater(len(played[0][1]), 50)

    def test_the_debugger(self):
        game = ROOT / "games" / "dots"
        self.phobos("build", game, "-o", "dots.elf")
        commands = "step\nstep\nnext\nlist\nbacktrace\nstep 40\nbacktrace\nback\nfinish\n"
        sessions = [self.outcome(self.folder, commands, "debug", "--seed", "5", program)
                    for program in (game, "dots.elf")]
        self.assertEqual(*sessions)
        self.assertIn("main.asm:", sessions[0][1])

    def test_display_settings_in_a_comment(self):
        self.write("prog.asm", "# - Unit width in pixels: 8\n# - Unit height in pixels: 8\n"
                   "# - Display width in pixels: 64\n# - Display height in pixels: 128\n"
                   "# - Base Address for Display: 0x10008000 ($gp)\nli $t0, 255\nsw $t0, 4($gp)\n")
        self.phobos("build", "prog.asm", "-o", "prog.elf")
        self.phobos("prog.asm", "--screenshot", "source.png")
        (self.folder / "prog.asm").unlink()
        self.phobos("prog.elf", "--screenshot", "elf.png")
        self.assertEqual((self.folder / "elf.png").read_bytes(), (self.folder / "source.png").read_bytes())
