#!/usr/bin/env python3
"""Time `phobos grade` on programs that are stuck in many ways, beside an earlier release on a plain endless loop.

Each is graded with the default limits: on one test, whose stop is explained by running it again, and on ten, of
which only the first is. The columns say how many times as long that takes as the same assignment takes the release
with the plain loop. With --compare, every verdict and count of steps must also be the release's. The exit status is
1 if a target is missed.
"""
import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from stuck_programs import PLAIN, WAYS
from timing import arguments, choose, judge, median_ratio, run

TEST_COUNTS = 1, 10
TARGET = 5
BAD_INPUT_STATUS = 65


def prepare(way, tests, folder):
    """Writes an assignment and one submission. Returns the arguments that grade them."""
    (folder / "class/student").mkdir(parents=True)
    (folder / "class/student/main.asm").write_text(way.source.replace("; ", "\n") + "\n")
    (folder / "judge.asm").write_text(way.judge.replace("; ", "\n") + "\n")
    test = way.test or {"stdout": "done"}
    (folder / "assignment.yaml").write_text(json.dumps({"name": "Stuck", "tests": [test] * tests} | way.assignment))
    return ["grade", folder / "assignment.yaml", folder / "class", "-o", folder / "results"]


def grade(phobos, command):
    """Grades afresh, and returns the CPU seconds."""
    shutil.rmtree(command[-1], ignore_errors=True)
    return run([phobos, *command])[0]


def outcomes(command):
    tests = json.loads((command[-1] / "results.json").read_text())["submissions"][0]["tests"]
    return [(test["verdict"], test["steps"]) for test in tests]


def release_outcomes(release, command):
    """None if the release refuses the assignment, as it does one with a newer option."""
    shutil.rmtree(command[-1])
    status = subprocess.run([release, *command], capture_output=True).returncode
    return None if status == BAD_INPUT_STATUS else outcomes(command)


def time_beside(plain, command, options):
    """Only a ratio that is near the target is worth several turns."""
    timers = partial(grade, options.phobos, command), partial(grade, options.release, plain)
    ratio = median_ratio(1, *timers)[0]
    return median_ratio(3, *timers)[0] if TARGET / 1.3 < ratio < TARGET * 1.3 else ratio


def time_way(name, way, plain, options, scratch):
    commands = {tests: prepare(way, tests, scratch / f"{name}-{tests}") for tests in TEST_COUNTS}
    ratios = [time_beside(plain[tests], commands[tests], options) for tests in TEST_COUNTS]
    command = commands[1]
    [(verdict, steps)] = outcomes(command)
    if verdict != way.verdict:
        sys.exit(f"{name}: the verdict is {verdict}, not {way.verdict}")
    if options.compare and (earlier := release_outcomes(options.release, command)) not in (None, [(verdict, steps)]):
        sys.exit(f"{name}: the release gives {earlier}, not {verdict} after {steps} steps")
    print(f"  {name:22}" + "".join(f"{ratio:10.2f}" for ratio in ratios) + f"   {verdict} at {steps:,}", flush=True)
    return max(ratios)


def main():
    parser = arguments(__doc__, "ways of being stuck")
    parser.add_argument("--compare", action="store_true", help="also grade each with the release, which is slow")
    options = parser.parse_args()
    if not options.release:
        parser.error("--release is needed")
    print(f"{'Stuck':24}{'1 test':>10}{'10 tests':>10}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        plain = {tests: prepare(PLAIN, tests, scratch / str(tests)) for tests in TEST_COUNTS}
        ratios = {name: time_way(name, way, plain, options, scratch)
                  for name, way in choose(WAYS, options.only).items()}
    worst = max(ratios, key=ratios.get)
    return 0 if judge(f"The worst ({worst}), beside a plain loop", ratios[worst], "x as long", most=TARGET) else 1


if __name__ == "__main__":
    sys.exit(main())
