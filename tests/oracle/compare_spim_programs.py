#!/usr/bin/env python3
"""Run programs under spim and under `phobos spim`, and report where the two differ.

    compare_spim_programs.py --phobos PATH [--cache DIR] [--list FILE] [FILE_OR_FOLDER ...]
    compare_spim_programs.py --cache DIR --fill-cache [--list FILE] [FILE_OR_FOLDER ...]

A folder stands for every source file below it, each a program of its own. A list has one program a line,
relative to the list; a tab and a second file name the exception file that it is run with.

Each run gets a scratch copy of the program's folder, the same environment and the same input. A program counts
if spim runs it cleanly: it ends within the limits, with no message and no exception. The output after the banner,
the exit status and the written files must then match. With --faulty, programs that raise exceptions count too.

A program that seems to open a path outside its folder is skipped. That is judged from its source, so it stops
accidents, not malice: run programs that may be hostile in a container.

The exit status is 1 if a program differs or none was compared.
"""
import argparse
import hashlib
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from compare_programs import Program, Result, find_programs, first_difference, may_leave_folder, read_folder

INPUT = b"3\n1\n2\n5\n4\n7\n1\n6\n2\n9\n8\n3\n12\n0\n10\n4\n" * 16
OUTPUT_LIMIT_BYTES = 1 << 18
WAIT_LIMIT_S = 60
BANNER = re.compile(r"\A(.*\n){4}(Loaded: .*\n)?")
EXCEPTION = re.compile(r"  Exception \d+ .* occurred and ignored\n")

MATCH = "match"
DIFFER = "differ"
CLEAN = "run cleanly"
FAULTY = "raise an exception"
REFUSED = "draw a message from spim"
ENDLESS = "outrun a limit"
SKIPPED = "skipped"


def run(command: list[str], files: dict[str, bytes], cpu_limit_s: float) -> Result:
    """Run a command among a scratch copy of the files. Past a limit, the result holds only "limit"."""
    def limit_child() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (OUTPUT_LIMIT_BYTES, OUTPUT_LIMIT_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.setitimer(signal.ITIMER_PROF, cpu_limit_s)

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        folder = root / "program"
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        (root / "in").write_bytes(INPUT)
        with open(root / "in", "rb") as stdin, open(root / "out", "wb") as stdout, open(root / "err", "wb") as stderr:
            try:
                status = subprocess.run(command, cwd=folder, stdin=stdin, stdout=stdout, stderr=stderr, env={},
                                        preexec_fn=limit_child, timeout=WAIT_LIMIT_S).returncode
            except subprocess.TimeoutExpired:
                return {"limit": "time limit"}
        if status in (-signal.SIGPROF, -signal.SIGXFSZ):
            return {"limit": "time limit" if status == -signal.SIGPROF else "output limit"}
        contents = {"output": (root / "out").read_bytes(), "error output": (root / "err").read_bytes()}
        contents |= {f"file {name}": data for name, data in read_folder(folder).items() if files.get(name) != data}
    result = {aspect: data.decode("latin-1") for aspect, data in contents.items()}
    return result | {"exit status": str(status), "output": BANNER.sub("", result["output"])}


def ask_spim(arguments: list[str], files: dict[str, bytes], options: argparse.Namespace) -> Result:
    """Runs spim, or recalls what it did with the same arguments, input and files."""
    if not options.cache:
        return run([options.spim, *arguments], files, options.timeout)
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    key = json.dumps([INPUT.decode(), options.timeout, arguments, digests])
    entry = options.cache / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
    if not entry.exists():
        options.cache.mkdir(parents=True, exist_ok=True)
        partial = entry.with_suffix(f".{os.getpid()}.tmp")
        partial.write_text(json.dumps(run([options.spim, *arguments], files, options.timeout)))
        partial.replace(entry)
    return json.loads(entry.read_text())


def classify(result: Result) -> str:
    if "limit" in result:
        return ENDLESS
    if EXCEPTION.search(result["output"]):
        return FAULTY
    return REFUSED if result["error output"] or result["exit status"].startswith("-") else CLEAN


def differences(expected: Result, actual: Result) -> list[str]:
    if "limit" in actual:
        return [f"phobos outran the {actual['limit']}"]
    found = []
    for aspect in sorted((expected | actual).keys() - {"error output"}):
        if aspect not in expected or aspect not in actual:
            found.append(f"{ascii(aspect)}: written only by {'spim' if aspect in expected else 'phobos'}")
        elif expected[aspect] != actual[aspect]:
            found.append(f"{ascii(aspect)[1:-1]}, {first_difference(expected[aspect], actual[aspect], 'spim')}")
    if found and actual["error output"]:
        found.append(ascii(actual["error output"].partition("\n")[0][:200])[1:-1])
    return found


def compare(program: Program, options: argparse.Namespace) -> tuple[str, list[str]]:
    """A program's verdict and the lines that explain it."""
    names = [str(path.relative_to(program[0].parent)) for path in program]
    files = read_folder(program[0].parent)
    if may_leave_folder(names, files):
        return SKIPPED, []
    arguments = [word for name in names[1:] for word in ("-exception_file", name)] + ["-file", names[0]]
    expected = ask_spim(arguments, files, options)
    verdict = classify(expected)
    if not options.phobos or not (verdict == CLEAN or (verdict == FAULTY and options.faulty)):
        return verdict, []
    found = differences(expected, run([options.phobos, "spim", *arguments], files, options.timeout))
    return DIFFER if found else MATCH, found


def parse_options() -> tuple[argparse.Namespace, list[Program]]:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--spim", default="spim", metavar="PATH", help="the spim program")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--phobos", metavar="PATH", help="the phobos program")
    mode.add_argument("--fill-cache", action="store_true", help="run only spim, to fill the cache")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep spim's results here and reuse them")
    parser.add_argument("--list", type=Path, metavar="FILE", action="append", default=[], help="a list of programs")
    parser.add_argument("--timeout", type=float, default=0.3, metavar="SECONDS", help="CPU time for one run (0.3)")
    parser.add_argument("--faulty", action="store_true", help="also compare programs that raise exceptions")
    parser.add_argument("--verbose", action="store_true", help="give every verdict, not only the differences")
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE_OR_FOLDER")
    options = parser.parse_args()
    if options.fill_cache and not options.cache:
        parser.error("--fill-cache needs --cache")
    for name in filter(None, [options.spim, options.phobos]):
        if not shutil.which(name):
            parser.error(f"{name}: no such program")
    options.spim = os.path.abspath(shutil.which(options.spim))
    options.phobos = options.phobos and os.path.abspath(shutil.which(options.phobos))
    try:
        return options, find_programs(options.paths, options.list)
    except (OSError, ValueError) as error:
        parser.error(str(error))


def main() -> int:
    options, programs = parse_options()
    counts = Counter()
    for program in programs:
        verdict, notes = compare(program, options)
        counts[verdict] += 1
        if verdict == DIFFER or options.verbose:
            print(f"{verdict}: {ascii(str(program[0]))[1:-1]}", *notes, sep="\n    ", flush=True)
    print(f"{len(programs)} programs: " + ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 1 if counts[DIFFER] or not counts[MATCH] + counts[CLEAN] else 0


if __name__ == "__main__":
    sys.exit(main())
