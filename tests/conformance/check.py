#!/usr/bin/env python3
"""Compare a simulator's MARS-style command line with transcripts recorded from MARS 4.5.

    check.py --sim 'build/phobos mars' [CASE_OR_FOLDER ...]
    check.py --sim 'java -jar Mars4_5.jar' --record [CASE_OR_FOLDER ...]

README.md beside this file describes the case format.
"""
import argparse
import difflib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RUN_LINE = re.compile(rb"^# mars: (.*?)\r?$", re.M)
ERROR = re.compile(r"Error in (\S+ line \d+)?[^:]*: (Runtime exception at 0x[0-9a-f]{8})?.*")
WARNING = re.compile(r"^Warning in (\S+ line \d+).*")
COMPLAINT = re.compile(r"^(Invalid|Error|This|Dump)"
                       r"(?:/unaligned| Command| Register| memory| while| segment| command) .*")
# What phobos adds on standard error, in its own form: a heading, then source lines and remarks.
OWN_MESSAGE = re.compile(rb"^\S+: (?:note|warning): .*\n(?:(?: |\d+ \|).*\n)*", re.M)


def find_cases(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if (path / "main.asm").exists():
        return [path / "main.asm"]
    entries = sorted(p for p in path.iterdir() if p.is_dir() or p.suffix == ".asm")
    return [case for entry in entries for case in find_cases(entry)]


def mask_wording(text: str) -> str:
    """Keep where each diagnostic points and drop its wording; keep only the first error."""
    lines, seen_error = [], False
    for line in text.split("\n"):
        if error := ERROR.search(line):
            if seen_error:
                continue
            seen_error = True
            line = line[:error.start()] + "Error in " + "".join(f"{part}: " for part in error.groups() if part) + "..."
        elif line.startswith("Invalid language element"):
            continue
        lines.append(COMPLAINT.sub(r"\1 ...", WARNING.sub(r"Warning in \1: ...", line)))
    return "\n".join(lines)


def section(title: str, data: bytes, folder: Path, mask: bool) -> str:
    if not data:
        return ""
    data = data.replace(f"{folder}/".encode(), b"")
    text = data.replace(b"\\", b"\\\\").decode("utf-8", "backslashreplace")
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", lambda c: f"\\x{ord(c[0]):02x}", text)
    text = mask_wording(text) if mask else text
    return f"--- {title}\n{text}" + ("" if text.endswith("\n") else "\\ (no newline)\n")


def contents(folder: Path) -> dict[Path, bytes]:
    return {p.relative_to(folder): p.read_bytes() for p in sorted(folder.rglob("*")) if p.is_file()}


def run_once(sim: list[str], case: Path, args: str) -> str:
    stdin = case.with_suffix(".in")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        if case.name == "main.asm":
            shutil.copytree(case.parent, folder, dirs_exist_ok=True, copy_function=shutil.copyfile,
                            ignore=shutil.ignore_patterns("main.golden", "main.in"))
            for path in [folder, *folder.rglob("*")]:
                path.chmod(0o700)
        else:
            shutil.copyfile(case, folder / case.name)
        before = contents(folder)
        argv = sim + [case.name if word == "{}" else word for word in shlex.split(args)]
        try:
            done = subprocess.run(argv, cwd=folder, capture_output=True, timeout=120,
                                  input=stdin.read_bytes() if stdin.exists() else b"")
        except subprocess.TimeoutExpired:
            return f"$ {args}\ntimed out\n"
        written = {name: data for name, data in contents(folder).items() if before.get(name) != data}
        return (f"$ {args}\nexit {done.returncode}\n"
                + section("stdout", done.stdout, folder, mask=True)
                + section("stderr", OWN_MESSAGE.sub(b"", done.stderr), folder, mask=True)
                + "".join(section(f"file {name}", data or b"(empty)\n", folder, mask=False)
                          for name, data in written.items()))


def transcript(sim: list[str], case: Path) -> str:
    runs = [args.decode() for args in RUN_LINE.findall(case.read_bytes())] or ["nc ae1 se2 {}"]
    return "".join(run_once(sim, case, args) for args in runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sim", required=True, help="command that takes MARS's arguments")
    parser.add_argument("--record", action="store_true", help="write transcripts instead of comparing")
    parser.add_argument("--quiet", action="store_true", help="name the failures without their diffs")
    parser.add_argument("paths", nargs="*", type=Path, default=[Path(__file__).parent])
    options = parser.parse_args()
    sim = [str(Path(w).resolve()) if Path(w).is_file() else w for w in shlex.split(options.sim)]
    cases = [case for path in options.paths for case in find_cases(path)]

    failed = 0
    with ThreadPoolExecutor(2) as pool:
        for case, actual in zip(cases, pool.map(lambda c: transcript(sim, c), cases)):
            golden = case.with_suffix(".golden")
            if options.record:
                if re.search(r"^timed out$|^\tat \S+\(", actual, re.M):
                    sys.exit(f"{case}: MARS crashed or hung, so this cannot be a case")
                golden.write_text(actual, encoding="utf-8")
                continue
            expected = golden.read_text(encoding="utf-8") if golden.exists() else "(not recorded)\n"
            if actual != expected:
                failed += 1
                print(f"FAIL {case}")
                if not options.quiet:
                    diff = difflib.unified_diff(expected.split("\n"), actual.split("\n"),
                                                "MARS 4.5", "actual", lineterm="", n=1)
                    print("\n".join(list(diff)[:30]))
    print(f"{len(cases)} recorded" if options.record else f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
