#!/usr/bin/env python3
"""Time grading, beside an earlier release and beside one MARS process for each test.

The class is a Canvas download of 600 students with 20 tests. One student in ten has a wrong answer, one in twenty
a fault, and one in fifty an endless loop. In the class of tiny tests nobody has an endless loop. Times are CPU
seconds of all processes, so the number of cores does not matter. The exit status is 1 if a target is missed.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from timing import NO_SLOWER, arguments, choose, judge, median_ratio, run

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
COUNTER = """\
        .data
item:   .asciiz " item"
        .text
main:   la      $a0, item
        li      $v0, 4
        syscall
        move    $a0, $s0
        li      $v0, 1
        syscall
        addiu   $s0, $s0, 1
        blt     $s0, {count}, main
"""
EXPECTATIONS = {"texts": lambda n: f"item{n}", "parts of words": lambda n: "tem",
                "regular expressions": lambda n: {"regex": f"item{n}"}}


def verdict_of(student, endless):
    return ("wrong-answer" if student % 10 == 1 else "fault" if student % 20 == 2
            else "step-limit" if student % 50 == 3 and endless else "pass")


def program(student, verdict):
    return PROGRAM.format(student=student, start=int(verdict == "wrong-answer"), offset=int(verdict == "fault"),
                          stride=0 if verdict == "step-limit" else 4)


def case(test):
    numbers = range(test, 2 * test + 3)
    return "".join(f"{n}\n" for n in (len(numbers), *numbers)), f"Sum: {sum(numbers)}"


class Class:
    """An assignment, and a download of programs with the verdict that each should get."""

    def __init__(self, folder, tests, programs):
        self.folder, self.verdicts, self.megabytes = folder, [verdict for _, verdict in programs], 0
        folder.mkdir(exist_ok=True)
        (folder / "assignment.yaml").write_text(json.dumps({"name": "Sum", "tests": tests}))
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for student, (source, _) in enumerate(programs):
                archive.writestr(f"sample_{student}_{student + 9000}_sum.asm", source)

    def grade(self, phobos):
        """Returns the CPU seconds, and keeps the peak megabytes of the largest process."""
        results = self.folder / "results"
        shutil.rmtree(results, ignore_errors=True)
        command = [phobos, "grade", self.folder / "assignment.yaml", self.folder / "class.zip", "-o", results]
        usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2]
        self.megabytes = usage.ru_maxrss / 1024
        graded = json.loads((results / "results.json").read_text())["submissions"]
        if len(graded) != len(self.verdicts) or any(test["verdict"] != self.verdicts[int(each["id"])]
                                                    for each in graded for test in each["tests"]):
            sys.exit("the grades are wrong")
        return usage.ru_utime + usage.ru_stime


def summing_class(folder, students, endless=True):
    tests = [dict(zip(("stdin", "stdout"), case(test))) for test in range(TESTS)]
    verdicts = [verdict_of(student, endless) for student in range(students)]
    return Class(folder, tests, [(program(student, verdict), verdict) for student, verdict in enumerate(verdicts)])


def mars_seconds(jar, folder):
    """The least that one test takes."""
    source = folder / "sum.asm"
    source.write_text(program(0, "pass"))
    samples = [run(["java", "-jar", jar, "nc", source], case(test)[0]) for test in range(MARS_SAMPLE)]
    if any(output.strip() != case(test)[1] for test, (_, output) in enumerate(samples)):
        sys.exit("MARS gave a wrong answer")
    return min(seconds for seconds, _ in samples)


def beside_release(work, students, options, turns, least):
    if not options.release:
        return []
    ratio, release, own = median_ratio(turns, lambda: students.grade(options.release),
                                       lambda: students.grade(options.phobos))
    print(f"  phobos {own:.2f} s, the release {release:.2f} s")
    return [judge(f"{work}, beside the release", ratio, "x as fast", least)]


def usual_class(options, scratch):
    students = summing_class(scratch / "class", STUDENTS)
    met = beside_release("Grading a class", students, options, 3, 3)
    if options.mars:
        each = mars_seconds(options.mars, scratch)
        print(f"  MARS: {each:.2f} s a test, so {each * STUDENTS * TESTS / 60:.0f} minutes")
        ratio = each * STUDENTS * TESTS / students.grade(options.phobos)
        met.append(judge("Grading a class, beside MARS", ratio, "x as fast", least=1000))
    return met


def tiny_tests(options, scratch):
    students = summing_class(scratch / "tiny", STUDENTS, endless=False)
    return beside_release("A class of tiny tests", students, options, 7, NO_SLOWER)


def large_class(options, scratch):
    small, large = summing_class(scratch / "small", STUDENTS), summing_class(scratch / "large", 10 * STUDENTS)
    small_seconds = statistics.median(small.grade(options.phobos) for _ in range(3))
    return [judge("Grading ten times the class", large.grade(options.phobos) / small_seconds, "x as long", most=12),
            judge("Memory for that", large.megabytes, " MB", most=200)]


def long_dialogues(options, scratch):
    def timer_for(expectation, count):
        test = {"dialogue": [{"expect": expectation(n)} for n in range(count)]}
        student = Class(scratch / f"dialogue-{count}", [test], [(COUNTER.format(count=count), "pass")])
        return lambda: student.grade(options.phobos)
    met = []
    for kind, expectation in EXPECTATIONS.items():
        ratio, long, _ = median_ratio(3, timer_for(expectation, 10_000), timer_for(expectation, 1000))
        print(f"  10,000 steps: {long:.2f} s")
        met.append(judge(f"Expecting ten times as many {kind}", ratio, "x as long", most=12))
    return met


def main():
    # The peak of a child includes this script's own, so the large class comes before the dialogues.
    parts = {"class": usual_class, "tiny": tiny_tests, "large": large_class, "dialogues": long_dialogues}
    options = arguments(__doc__, f"parts ({', '.join(parts)})").parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        met = [row for part in choose(parts, options.only).values() for row in part(options, Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
