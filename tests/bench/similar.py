#!/usr/bin/env python3
"""Times `phobos similar` on a class of 600 and on one ten times that, as Canvas downloads.

The programs are made at random. One student in twenty has a disguised copy of the program before, one in
fifty has a syntax error, and one in thirty belongs to a single ring.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from disguises import HEAVY, disguise, syntax_error
from made_programs import make_program
from timing import judge

ROOT = Path(__file__).resolve().parents[2]
STUDENTS, FIRST_ID = 600, 1000


def make_download(path, students, lines):
    """Returns, for each student, the number of the first one who has that program."""
    random, origins = Random(students), []
    first = program = make_program(random, lines)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in range(students):
            if student % 30 == 0:
                origin, text = 0, disguise(first, HEAVY, random)
            elif student % 20 == 2:
                origin, text = student - 1, disguise(program, HEAVY, random)
            else:
                program = make_program(random, lines)
                origin, text = student, disguise(program, [syntax_error], random) if student % 50 == 1 else program
            origins.append(origin)
            archive.writestr(f"sample_{FIRST_ID + student}_{student + 9000}_game.asm", text)
    return origins


def check(results, origins):
    """The clusters must be exactly the students who share a program."""
    clusters, expected = {}, {}
    for each in json.loads((results / "similarity.json").read_text())["submissions"]:
        student = int(each["id"]) - FIRST_ID
        clusters.setdefault(each["cluster"] or -student, set()).add(student)
        expected.setdefault(origins[student], set()).add(student)
    if sorted(map(sorted, clusters.values())) != sorted(map(sorted, expected.values())):
        sys.exit("the clusters are wrong")


def measure(phobos, folder, students, lines, runs):
    download, results = folder / "submissions.zip", folder / "results"
    origins = make_download(download, students, lines)
    command = [phobos, "similar", download, "-o", results]
    usages = [os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2] for _ in range(runs)]
    check(results, origins)
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages) / runs
    print(f"{students} students of {lines} lines: {seconds:.2f} s; the page has "
          f"{(results / 'similarity.html').stat().st_size / 1e6:.1f} MB")
    return seconds, usages[0].ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phobos", default=ROOT / "build" / "phobos")
    parser.add_argument("--lines", type=int, default=1000, help="of each program")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small, _ = measure(options.phobos, Path(scratch), STUDENTS, options.lines, runs=3)
        large, megabytes = measure(options.phobos, Path(scratch), 10 * STUDENTS, options.lines, runs=1)
    met = [judge("Comparing 600 students", small, " s", most=5),
           judge("Comparing ten times the class", large / small, "x as long", most=20),
           judge("Memory for that", megabytes, " MB", most=1000)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
