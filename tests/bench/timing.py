"""Timing a command, and setting a figure beside its target."""
import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The least ratio that counts as no slower, since a program beside itself gives as little as this.
NO_SLOWER = 0.97


def arguments(description, parts):
    """A parser of the options that the benchmarks share."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="NAME", help=f"the {parts} to time; by default all")
    parser.add_argument("--phobos", default=ROOT / "build/phobos", help="path of the program")
    parser.add_argument("--release", help="path of release 27106e8; without it, what needs it is left out")
    parser.add_argument("--mars", metavar="JAR", help="path of MARS 4.5; without it, what needs it is left out")
    return parser


def choose(table, names):
    """The entries that are named, or all if none is."""
    for name in names or ():
        if name not in table:
            sys.exit(f"there is no {name}; choose from {', '.join(table)}")
    return {name: table[name] for name in names or table}


def run(command, stdin=""):
    """Runs a command to its end. Returns its CPU seconds and its output."""
    with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as output:
        typed.write(stdin.encode())
        typed.seek(0)
        child = subprocess.Popen(list(map(str, command)), stdin=typed, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))} exited with {child.returncode}")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, output.read().decode()


def best_of(times, command, stdin=""):
    return min(run(command, stdin)[0] for _ in range(times))


def timer(command, stdin=""):
    return lambda: run(command, stdin)[0]


def median_ratio(times, first, second):
    """The ratio of two timings, then each of them. They take turns, since a shared machine's speed drifts."""
    pairs = [(first(), second()) for _ in range(times)]
    return tuple(map(statistics.median, ([a / b for a, b in pairs], *zip(*pairs))))


def judge(work, figure, unit, least=None, most=None):
    """Prints a row of the table, and returns whether the target, if there is one, is met."""
    row = f"{work:52}{figure:9.2f}{unit:13}"
    if least is None and most is None:
        print(row.rstrip(), flush=True)
        return True
    met = figure >= least if most is None else figure <= most
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"{row} {target:16}{'met' if met else 'MISSED'}", flush=True)
    return met
