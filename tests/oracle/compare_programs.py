#!/usr/bin/env python3
"""Run programs under MARS and under `phobos mars`, and report where the two differ.

    compare_programs.py --mars JAR --phobos PATH [--cache DIR] [--list FILE] [FILE_OR_FOLDER ...]
    compare_programs.py --mars JAR --cache DIR --fill-cache [--list FILE] [FILE_OR_FOLDER ...]

A folder stands for every source file below it, each a program of its own. A list has one program a line,
relative to the list. A program of several modules is its files separated by tabs, the main file first.

Each run gets a scratch copy of the main file's folder, the same arguments and the same input. The exit status,
machine words, data, output, instruction count, registers and written files must match. Only the machine words
are compared if a program uses the clock or unseeded random numbers, or if MARS crashes or outruns a limit.

A program that seems to open a path outside its folder is skipped. That is judged from its source, so it stops
accidents, not malice: run programs that may be hostile in a container.

The exit status is 1 if a program differs or none was compared.
"""
import argparse
import hashlib
import itertools
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SOURCE_SUFFIXES = {".asm", ".s", ".mips"}
STEP_LIMIT = 200_000
FILE_LIMIT_BYTES = 8 << 20
NICENESS = 15
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx512m",
        "-Dfile.encoding=UTF-8", "-Djava.awt.headless=true"]

ASSEMBLY_ERROR = 101
RUNTIME_ERROR = 102
DUMPS = {"machine words": ".text", "kernel words": "0x80000180-0x80100000", "data": ".data"}
WORD_ASPECTS = ["assembles", "machine words", "kernel words"]
COMMON_ARGUMENTS = ["nc", f"ae{ASSEMBLY_ERROR}", f"se{RUNTIME_ERROR}"]
REGISTERS = [f"${bank}{number}" for bank in ("", "f") for number in range(32)]
RUN_ARGUMENTS = ["sm", str(STEP_LIMIT), "ic", *REGISTERS]
ASSEMBLE_ARGUMENTS = ["a"]
# Reading a line takes at least two steps, so the input outlasts the step limit.
INPUT = b"3\n1\n2\n5\n4\n7\n1\n6\n2\n9\n8\n3\n12\n0\n10\n4\n" * (STEP_LIMIT // 32 + 1)

SYSCALL_WORD = 0x0000000c
SET_V0_HIGH_HALVES = {0x2002, 0x2402, 0x3402}  # addi, addiu and ori, from $zero to $v0
CLOCK_SERVICE, SEED_SERVICE, RANDOM_SERVICES = 30, 40, {41, 42, 43, 44}

STRING_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])'|"((?:\\.|[^"\\\n])*)"|#.*""")
INCLUDE = re.compile(r'^[^#\n]*\.include\s*"([^"\n]+)"', re.I | re.M)
OPEN_SERVICE = re.compile(r"\b(13|0x0*d|0+15)\b", re.I)
OUTSIDE_PATH = re.compile(r"^/+[\w.]|^[A-Za-z]:[/\\]|(^|[/\\])\.\.[/\\]")

JAVA_TRACE = re.compile(r"^\tat \S+\(", re.M)
REGISTER_LINE = re.compile(r"^\$f?\d+\t0x.*\n", re.M)
COUNT_LINE = re.compile(r"^(\d+)\n\n(?=\$0\t0x)", re.M)
ERROR = re.compile(r"Error in ([^:]+? line \d+)?[^:]*: (Runtime exception at 0x[0-9a-f]{8})?.*")
WARNING = re.compile(r"^Warning in ([^:]+? line \d+).*")
COMPLAINT = re.compile(
    r"^(Invalid|Error|This|Dump)(?:/unaligned| Command| Register| memory| while| segment| command) .*")

MATCH = "match"
WORDS_ONLY = "match in machine words only"
CRASHED = "crash MARS"
REJECTED = "rejected by both"
SKIPPED = "skipped"
DIFFER = "differ"
CACHED = "cached"

Program = list[Path]  # its modules, the main file first
Result = dict[str, str]  # what a run left behind, by aspect


def find_programs(paths: list[Path], lists: list[Path]) -> list[Program]:
    programs = []
    for path in paths:
        if path.is_dir():
            programs += [[p] for p in sorted(path.rglob("*")) if p.suffix.lower() in SOURCE_SUFFIXES and p.is_file()]
        else:
            programs.append([path])
    for listing in lists:
        lines = listing.read_text(encoding="utf-8").splitlines()
        programs += [[listing.parent / name for name in line.split("\t")]
                     for line in lines if line.strip() and not line.startswith("#")]
    for program in programs:
        for module in program:
            if not module.is_file():
                raise ValueError(f"{module}: no such file")
            if not module.is_relative_to(program[0].parent):
                raise ValueError(f"{module}: not in the folder of {program[0]}")
    return programs


def read_folder(folder: Path) -> dict[str, bytes]:
    """The regular files below a folder, less hidden folders and anything over the size limit."""
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in names):
            if path.is_file() and not path.is_symlink() and path.stat().st_size <= FILE_LIMIT_BYTES:
                files[str(path.relative_to(folder))] = path.read_bytes()
    return dict(sorted(files.items()))


def may_leave_folder(modules: list[str], files: dict[str, bytes]) -> bool:
    """Whether the source holds both the number of the open service and an absolute or parent-relative path."""
    sources, pending = {}, list(modules)
    while pending:
        name = os.path.normpath(pending.pop())
        if name not in sources:
            sources[name] = files.get(name, b"").decode("latin-1")
            for included in INCLUDE.findall(sources[name]):
                if os.path.isabs(included):
                    return True
                pending.append(os.path.join(os.path.dirname(name), included))
    source = "\n".join(sources.values())
    return (OPEN_SERVICE.search(STRING_OR_COMMENT.sub("", source)) is not None
            and any(OUTSIDE_PATH.search(text) for text in STRING_OR_COMMENT.findall(source)))


def limit_child() -> None:
    os.nice(NICENESS)
    resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_LIMIT_BYTES, FILE_LIMIT_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def dump_name(aspect: str) -> str:
    return aspect.replace(" ", "-") + ".dump"


def command_line(arguments: list[str], modules: list[str]) -> list[str]:
    dumps = [word for aspect, segment in DUMPS.items() for word in ("dump", segment, "HexText", dump_name(aspect))]
    return COMMON_ARGUMENTS + arguments + dumps + modules


def run(command: list[str], files: dict[str, bytes], timeout_s: float) -> Result:
    """Run a command among a scratch copy of the files. Past a limit, the result holds only "limit"."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        folder = root / "program"
        folder.mkdir()
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        (root / "in").write_bytes(INPUT)
        with open(root / "in", "rb") as stdin, open(root / "out", "wb") as stdout, open(root / "err", "wb") as stderr:
            try:
                status = subprocess.run(command, cwd=folder, stdin=stdin, stdout=stdout, stderr=stderr,
                                        env=os.environ | {"LC_ALL": "C.UTF-8"}, preexec_fn=limit_child,
                                        timeout=timeout_s).returncode
            except subprocess.TimeoutExpired:
                return {"limit": "time limit"}
        streams = {"output": (root / "out").read_bytes(), "error output": (root / "err").read_bytes()}
        written = {name: data for name, data in read_folder(folder).items() if files.get(name) != data}
    if any(len(data) >= FILE_LIMIT_BYTES for data in [*streams.values(), *written.values()]):
        return {"limit": "output limit"}
    contents = {aspect: written.pop(dump_name(aspect), b"") for aspect in DUMPS}
    contents |= {aspect: data.replace(os.fsencode(folder) + b"/", b"") for aspect, data in streams.items()}
    contents |= {f"file {name}": data for name, data in written.items()}
    return {"exit status": str(status)} | {aspect: data.decode("latin-1") for aspect, data in contents.items()}


class Mars:
    """Runs MARS, or recalls what it did with the same jar, arguments, input and files."""

    def __init__(self, jar: Path, cache: Path | None, timeout_s: float):
        self.command = JAVA + ["-jar", str(jar.resolve())]
        self.setting = hashlib.sha256(jar.read_bytes() + INPUT + " ".join(JAVA).encode()).hexdigest()
        self.cache = cache
        self.timeout_s = timeout_s

    def run(self, arguments: list[str], files: dict[str, bytes]) -> Result:
        if not self.cache:
            return run(self.command + arguments, files, self.timeout_s)
        digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        key = json.dumps([self.setting, self.timeout_s, arguments, digests])
        entry = self.cache / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
        if entry.exists():
            return json.loads(entry.read_text())
        result = run(self.command + arguments, files, self.timeout_s)
        if not result.get("exit status", "").startswith("-"):  # a run ended by a signal says nothing of MARS
            self.cache.mkdir(parents=True, exist_ok=True)
            partial = entry.with_suffix(f".{os.getpid()}.tmp")
            partial.write_text(json.dumps(result))
            partial.replace(entry)
        return result


def is_unrepeatable(result: Result) -> bool:
    """Whether the machine words ask for the clock or for unseeded random numbers, under whatever macro or name."""
    services, v0 = set(), None
    for word in (int(line, 16) for line in (result["machine words"] + result["kernel words"]).split()):
        if word >> 16 in SET_V0_HIGH_HALVES:
            v0 = word & 0xffff
        elif word == SYSCALL_WORD:
            services.add(v0)
    return CLOCK_SERVICE in services or (bool(services & RANDOM_SERVICES) and SEED_SERVICE not in services)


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


def comparable(result: Result) -> Result:
    """The result with diagnostics masked and the simulator's listings parted from the program's output."""
    output = result["output"]
    return result | {
        "assembles": "no" if result["exit status"] == str(ASSEMBLY_ERROR) else "yes",
        "output": mask_wording(REGISTER_LINE.sub("", COUNT_LINE.sub("", output))),
        "error output": mask_wording(result["error output"]),
        "instruction count": " ".join(COUNT_LINE.findall(output)),
        "registers": "".join(REGISTER_LINE.findall(output)),
    }


def first_difference(expected: str, actual: str, oracle: str = "MARS") -> str:
    pairs = itertools.zip_longest(expected.split("\n"), actual.split("\n"))
    number, lines = next((number, pair) for number, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    start = max(0, len(os.path.commonprefix([line or "" for line in lines])) - 40)
    theirs, ours = ("nothing" if line is None else ascii(line[start:start + 100]) for line in lines)
    return f"line {number}: {oracle} {theirs}, phobos {ours}"


def differences(expected: Result, actual: Result, words_only: bool) -> list[str]:
    if "limit" in actual:
        return [f"phobos outran the {actual['limit']}"]
    expected, actual = comparable(expected), comparable(actual)
    found = []
    if expected["assembles"] != actual["assembles"]:
        aspects = ["assembles", "output"]
    else:
        aspects = WORD_ASPECTS if words_only else list(expected | actual)
    for aspect in aspects:
        if aspect not in expected or aspect not in actual:
            found.append(f"{ascii(aspect)}: written only by {'MARS' if aspect in expected else 'phobos'}")
        elif expected[aspect] != actual[aspect]:
            found.append(f"{ascii(aspect)[1:-1]}, {first_difference(expected[aspect], actual[aspect])}")
    if words_only and actual["exit status"].startswith("-"):
        found.append(f"phobos died of signal {actual['exit status'][1:]}")
    return found


def classify(result: Result) -> tuple[str, str]:
    """The verdict that a program earns if phobos agrees with this result from MARS, and the reason."""
    if "limit" in result:
        return WORDS_ONLY, f"MARS outran the {result['limit']}"
    if JAVA_TRACE.search(result["error output"] + result["output"]):
        return CRASHED, ascii(result["error output"].partition("\n")[0][:100])
    if result["exit status"] == str(ASSEMBLY_ERROR):
        return REJECTED, ""
    if is_unrepeatable(result):
        return WORDS_ONLY, "uses the clock or unseeded random numbers"
    return MATCH, ""


def compare(program: Program, mars: Mars, phobos: str | None) -> tuple[str, list[str]]:
    """A program's verdict and the lines that explain it. Without phobos, only MARS runs."""
    files = read_folder(program[0].parent)
    modules = [str(module.relative_to(program[0].parent)) for module in program]
    if may_leave_folder(modules, files):
        return SKIPPED, ["may open a file outside its folder"]
    arguments = command_line(RUN_ARGUMENTS, modules)
    expected = mars.run(arguments, files)
    verdict, reason = classify(expected)
    if verdict == CRASHED or "limit" in expected:
        arguments = command_line(ASSEMBLE_ARGUMENTS, modules)
        expected = mars.run(arguments, files)
        if "limit" in expected or classify(expected)[0] == CRASHED:
            return CRASHED, ["MARS does not finish assembling it"]
    notes = [reason] if reason else []
    if not phobos:
        return CACHED, notes
    actual = run([phobos, "mars", *arguments], files, mars.timeout_s)
    if verdict == WORDS_ONLY and "limit" in actual:  # other random numbers or times can make a longer run
        actual = run([phobos, "mars", *command_line(ASSEMBLE_ARGUMENTS, modules)], files, mars.timeout_s)
    found = differences(expected, actual, words_only=verdict in (WORDS_ONLY, CRASHED))
    return (DIFFER, found) if found else (verdict, notes)


def parse_options() -> tuple[argparse.Namespace, list[Program]]:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mars", required=True, type=Path, metavar="JAR", help="the MARS 4.5 jar")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--phobos", metavar="PATH", help="the phobos program")
    mode.add_argument("--fill-cache", action="store_true", help="run only MARS, to fill the cache")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep MARS's results here and reuse them")
    parser.add_argument("--list", type=Path, metavar="FILE", action="append", default=[], help="a list of programs")
    parser.add_argument("--timeout", type=float, default=30.0, metavar="SECONDS", help="limit for one run (30)")
    parser.add_argument("--verbose", action="store_true", help="give every verdict, not only the differences")
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE_OR_FOLDER")
    options = parser.parse_args()
    if options.fill_cache and not options.cache:
        parser.error("--fill-cache needs --cache")
    if not options.mars.is_file():
        parser.error(f"{options.mars}: no such file")
    for name in filter(None, [JAVA[0], options.phobos]):
        if not shutil.which(name):
            parser.error(f"{name}: no such program")
    options.phobos = options.phobos and os.path.abspath(shutil.which(options.phobos))
    try:
        programs = find_programs(options.paths, options.list)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not programs:
        parser.error("no programs given")
    return options, programs


def main() -> int:
    options, programs = parse_options()
    mars = Mars(options.mars, options.cache, options.timeout)
    verdicts = [CACHED, CRASHED] if options.fill_cache else [MATCH, WORDS_ONLY, DIFFER, CRASHED, REJECTED]
    counts = Counter()
    for program in programs:
        verdict, notes = compare(program, mars, options.phobos)
        counts[verdict] += 1
        if verdict == DIFFER or options.verbose:
            print(f"{verdict}: {ascii(str(program[0]))[1:-1]}", *notes, sep="\n    ", flush=True)
    print(f"{len(programs)} programs: " + ", ".join(f"{counts[v]} {v}" for v in [*verdicts, SKIPPED]))
    return 1 if counts[DIFFER] or counts[SKIPPED] == len(programs) else 0


if __name__ == "__main__":
    sys.exit(main())
