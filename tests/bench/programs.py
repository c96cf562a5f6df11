#!/usr/bin/env python3
"""Time whole programs, start-up included, beside an earlier release.

They are a game of Dots and Boxes, and the C programs of tests/bench/programs compiled by GCC at -O0 and -O2.
Their output must be the release's. Each column says how many times as fast phobos is with those flags. The exit
status is 1 if a target is missed.
"""
import random
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import ROOT, arguments, choose, judge, median_ratio, run, timer

# Each column: phobos's flags, the release's, and the target.
COLUMNS = {"plain": ([], [], 2.5), "no-jit": (["--no-jit"], [], None), "check": (["--check"], ["--check"], 3)}


def dots(_scratch):
    """The player tries every side of every box in a shuffled order, and the game refuses those that are drawn."""
    moves = [f"{column}{row}{side}\n" for column in "abcdefghi" for row in range(1, 10) for side in "tblr"]
    random.Random(1).shuffle(moves)
    return [ROOT / "games/dots", "--", "9x9", "hard", "seed=1"], "".join(moves)


def compiled(source, level, scratch):
    exe = scratch / f"{source.stem}{level}.elf"
    subprocess.run(["mipsel-linux-gnu-gcc", level, "-static", "-nostdlib", "-ffreestanding", "-e", "main",
                    "-I", ROOT / "tests/elf/programs", source, "-o", exe], check=True)
    return [exe], ""


PROGRAMS = {"dots": dots} | {source.stem + level: partial(compiled, source, level)
                             for source in sorted(ROOT.glob("tests/bench/programs/*.c")) for level in ("-O0", "-O2")}


def time_program(name, program, stdin, columns, options):
    ratios = {}
    for column, (flags, release_flags, _) in columns.items():
        if column == "check" and name != "dots":  # the checks are for code that people write
            continue
        own, release = [options.phobos, "run", *flags, *program], [options.release, "run", *release_flags, *program]
        if run(own, stdin)[1] != run(release, stdin)[1]:
            sys.exit(f"{name}: the output differs from the release's")
        ratios[column] = median_ratio(options.turns, timer(release, stdin), timer(own, stdin))[0]
    print(f"  {name:16}" + "".join(f"{ratio:11.2f}" for ratio in ratios.values()), flush=True)
    return ratios


def main():
    parser = arguments(__doc__, "programs")
    parser.add_argument("--columns", type=lambda text: text.split(","), help=f"some of {','.join(COLUMNS)}")
    parser.add_argument("--turns", type=int, default=3, help="timed runs of each system")
    options = parser.parse_args()
    if not options.release:
        parser.error("--release is needed")
    columns = choose(COLUMNS, options.columns)
    print(f"{'Programs':18}" + "".join(f"{column:>11}" for column in columns))
    with tempfile.TemporaryDirectory() as scratch:
        rows = [time_program(name, *make(Path(scratch)), columns, options)
                for name, make in choose(PROGRAMS, options.only).items()]
    met = []
    for column, (flags, _, target) in columns.items():
        if ratios := [row[column] for row in rows if column in row]:
            work = ", ".join(["Programs", *flags, "beside the release"])
            met.append(judge(work, statistics.geometric_mean(ratios), "x as fast", target))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
