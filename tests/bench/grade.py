#!/usr/bin/env python3
"""Times grading a class of 600, beside one MARS process for each test, and a class ten times that.

The class is a Canvas download. One student in ten has a wrong answer, one in twenty a fault, and one in
fifty an endless loop. Times are CPU seconds of all processes, so the number of cores does not matter.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from timing import judge, run

ROOT = Path(__file__).resolve().parents[2]
STUDENTS, TESTS, MARS_SAMPLE = 600, 20, 10

PROGRAM = """# Student {student}: reads a count and that many numbers, and prints their sum.
        .data
numbers: .space 400
label:  .asciiz "Sum: "
        .text
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        la      $s1, numbers
        move    $s2, $s0
read:   li      $v0, 5
        syscall
        sw      $v0, 0($s1)
        addiu   $s1, $s1, 4
        addiu   $s2, $s2, -1
        bnez    $s2, read
        la      $t0, numbers
        li      $t1, {start}
sum:    lw      $t2, {offset}($t0)
        addu    $t1, $t1, $t2
        addiu   $t0, $t0, {stride}
        bne     $t0, $s1, sum
        la      $a0, label
        li      $v0, 4
        syscall
        move    $a0, $t1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
"""


def verdict_of(student):
    return ("wrong-answer" if student % 10 == 1 else "fault" if student % 20 == 2
            else "step-limit" if student % 50 == 3 else "pass")


def program(student):
    verdict = verdict_of(student)
    return PROGRAM.format(student=student, start=int(verdict == "wrong-answer"), offset=int(verdict == "fault"),
                          stride=0 if verdict == "step-limit" else 4)


def case(test):
    numbers = range(test, 2 * test + 3)
    return "".join(f"{n}\n" for n in (len(numbers), *numbers)), f"Sum: {sum(numbers)}"


def grade(phobos, folder, students, runs):
    """Returns the mean CPU seconds, and the peak megabytes of the largest process."""
    download, results = folder / f"{students}.zip", folder / f"results-{students}"
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(students):
            archive.writestr(f"sample_{student}_{student + 9000}_sum.asm", program(student))
    command = [phobos, "grade", folder / "assignment.yaml", download, "-o", results]
    usages = [os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2] for _ in range(runs)]
    return sum(usage.ru_utime + usage.ru_stime for usage in usages) / runs, usages[0].ru_maxrss / 1024


def check(folder, students):
    graded = json.loads((folder / f"results-{students}/results.json").read_text())["submissions"]
    if len(graded) != students or any(test["verdict"] != verdict_of(int(each["id"]))
                                      for each in graded for test in each["tests"]):
        sys.exit("the grades are wrong")


def mars_seconds(jar, folder):
    """The least that one test takes."""
    source = folder / "sum.asm"
    source.write_text(program(0))
    samples = [run(["java", "-jar", jar, "nc", source], case(test)[0]) for test in range(MARS_SAMPLE)]
    if any(output.strip() != case(test)[1] for test, (_, output) in enumerate(samples)):
        sys.exit("MARS gave a wrong answer")
    return min(seconds for seconds, _ in samples)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phobos", default=ROOT / "build" / "phobos")
    parser.add_argument("--mars", metavar="JAR", help="MARS 4.5; without it that comparison is left out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tests = [dict(zip(("stdin", "stdout"), case(test))) for test in range(TESTS)]
        (folder / "assignment.yaml").write_text(json.dumps({"name": "Sum", "tests": tests}))
        small, _ = grade(options.phobos, folder, STUDENTS, runs=5)
        large, megabytes = grade(options.phobos, folder, 10 * STUDENTS, runs=1)
        check(folder, STUDENTS)
        check(folder, 10 * STUDENTS)
        print(f"{STUDENTS} students with {TESTS} tests: {small:.2f} s; {10 * STUDENTS} students: {large:.2f} s")
        met = [judge("Grading ten times the class", large / small, "x as long", most=12),
               judge("Memory for that", megabytes, " MB", most=200)]
        if options.mars:
            each = mars_seconds(options.mars, folder)
            print(f"MARS: {each:.2f} s a test, so {each * STUDENTS * TESTS / 60:.0f} minutes")
            met.append(judge("Grading a class", each * STUDENTS * TESTS / small, "x MARS", least=1000))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
