"""Timing a command, and setting a figure beside its target."""
import os
import statistics
import subprocess
import sys
import tempfile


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
    """Prints a row of the table, and returns whether the target is met."""
    met = figure >= least if most is None else figure <= most
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"{work:44}{figure:9.2f}{unit:13} {target:16}{'met' if met else 'MISSED'}", flush=True)
    return met
