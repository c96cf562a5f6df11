#!/usr/bin/env python3
"""Measure the debugger on runs of a billion instructions, beside `phobos run`.

For each program: the CPU time of `continue` to a breakpoint on the last line, the longest that a step back takes,
at the end and at places all through the run, and the peak memory of the whole debugger. Then the cost of ten times
as many breakpoints, and of going back ten times as far by a count. The exit status is 1 if a target is missed.
"""
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import arguments, choose, judge, median_ratio, run, timer

KERNELS = Path(__file__).parent / "kernels"

# The worst case for snapshots: every round changes every page of three megabytes.
CHURN = """\
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $a0, 3000000
        li      $v0, 9
        syscall
        addu    $s1, $v0, $a0
round:  move    $t0, $v0
word:   sw      $s0, 0($t0)
        addiu   $t0, $t0, 16
        bne     $t0, $s1, word
        addi    $s0, $s0, -1
        bgtz    $s0, round
        li      $v0, 10
        syscall
"""

CALLING_LOOP = """\
main:   li      $s0, {passes}
again:  sw      $s0, 0($gp)
        jal     leaf
        addiu   $s0, $s0, -1
        bnez    $s0, again
end:    li      $v0, 10
        syscall
leaf:   jr      $ra
"""

# Each is what is set, and the move.
COUNTED_MOVES = [("break again", "reverse-continue"), ("watch *0x10008000", "reverse-continue"),
                 ("break again if $s0 % 3 == 0", "reverse-continue"), ("delete", "reverse-step"),
                 ("delete", "reverse-next")]


class Debugger:
    def __init__(self, phobos, program, stdin):
        self.child = subprocess.Popen([phobos, "debug", program, "--stdin", stdin], text=True,
                                      stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, command):
        """Returns how many seconds a command took, and the step that it led to."""
        start = time.perf_counter()
        print(command, "info program", sep="\n", file=self.child.stdin, flush=True)
        for line in self.child.stdout:
            if line.startswith("error"):
                sys.exit(line)
            if found := re.match(r"The program has run (\d+)", line):
                return time.perf_counter() - start, int(found[1])
        sys.exit("the debugger has ended")

    def close(self):
        """Returns its peak memory in megabytes."""
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        self.child.communicate()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def long_run(options, program, scratch):
    rounds = scratch / "rounds"
    rounds.write_text("10\n")
    trial = Debugger(options.phobos, program, rounds)
    rounds.write_text(f"{10 * options.steps // trial.ask('continue')[1] + 1}\n")
    trial.close()

    last_line = program.read_text().partition("$v0, 10")[0].count("\n") + 1
    ratio, debugged, plain = median_ratio(
        5, timer([options.phobos, "debug", program, "--stdin", rounds], f"break {last_line}\ncontinue\n"),
        timer([options.phobos, "run", program], rounds.read_text()))

    debugger = Debugger(options.phobos, program, rounds)
    debugger.ask(f"break {last_line}")
    steps = debugger.ask("continue")[1]
    waits = [debugger.ask("reverse-step")[0] for _ in range(200)]
    jumps = []
    for step in sorted(random.Random(1).sample(range(steps), 20), reverse=True):
        jumps.append(debugger.ask(f"goto {step}")[0])
        waits += [debugger.ask("reverse-step")[0] for _ in range(20)]
    print(f"  {program.stem}: {steps:,} instructions; run {plain:.2f} s, continue {debugged:.2f} s; "
          f"longest goto {max(jumps) * 1e3:.0f} ms")
    return [judge(f"{program.stem}: continue, beside run", ratio, "x the time", most=1.5),
            judge(f"{program.stem}: longest step back", max(waits) * 1e3, " ms", most=50),
            judge(f"{program.stem}: peak memory", debugger.close(), " MB", most=256)]


def many_breakpoints(options, scratch):
    def timer_for(count):
        program = scratch / f"long{count}.asm"
        program.write_text("".join(f"line{n}: addiu $t0, $t0, 1\n" for n in range(count)))
        commands = "".join(f"break {n + 1 if n % 2 else f'line{n}'} if $t0 < 0\n" for n in range(count))
        commands += "continue\nreverse-continue\nreload\n" + "".join(f"delete {n + 1}\n" for n in range(count // 2))
        commands += "delete\n"
        assert f"Deleted breakpoint {count}\n" in run([options.phobos, "debug", program], commands)[1]
        return timer([options.phobos, "debug", program], commands)
    ratio = median_ratio(5, timer_for(100_000), timer_for(10_000))[0]
    return [judge("100,000 breakpoints, beside 10,000", ratio, "x the time", most=15)]


def counted_moves(options, scratch):
    def timer_for(setup, move, count):
        program = scratch / f"loop{count}.asm"
        program.write_text(CALLING_LOOP.format(passes=3 * count + 1))
        command, script = [options.phobos, "debug", program], f"tbreak end\ncontinue\n{setup}\n{move} {count}\n"
        assert "=> " in run(command, script)[1].rpartition(move)[2]
        return timer(command, script)
    met = []
    for setup, move in COUNTED_MOVES:
        timers = [timer_for(setup, move, count) for count in (300, 3000, 30_000)]
        short, long = median_ratio(3, timers[1], timers[0]), median_ratio(3, timers[2], timers[1])
        print(f"  {setup}; {move} 30000: {long[1] * 1e3:.0f} ms")
        met.append(judge(f"{move} N, beside a tenth of N", max(short[0], long[0]), "x the time", most=12))
    return met


def long_runs(options, scratch):
    (scratch / "churn.asm").write_text(CHURN)
    return [row for program in (KERNELS / "fib.asm", KERNELS / "sieve.asm", scratch / "churn.asm")
            for row in long_run(options, program, scratch)]


def main():
    parts = {"long-runs": long_runs, "breakpoints": many_breakpoints, "counts": counted_moves}
    parser = arguments(__doc__, f"parts ({', '.join(parts)})")
    parser.add_argument("--steps", type=int, default=10**9, help="instructions in a run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        met = [row for part in choose(parts, options.only).values() for row in part(options, Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
