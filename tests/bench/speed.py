#!/usr/bin/env python3
"""Time how phobos starts, beside spim and an earlier release, and how it assembles, beside GNU as.

The exit status is 1 if a target is missed.
"""
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import NO_SLOWER, arguments, choose, judge, median_ratio, timer

HELLO = """\
        .data
text:   .asciiz "hello"
        .text
        .globl  main
main:   la      $a0, text
        li      $v0, 4
        syscall
        li      $v0, 10
        syscall
"""
ROUTINE = """\
        .data
table{n}: .word 1, 2, 3, {n}
        .text
routine{n}:                             # sums its table
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        la      $t0, table{n}
        li      $t1, 4
        move    $v0, $zero
loop{n}: lw     $t2, 0($t0)
        addu    $v0, $v0, $t2
        addiu   $t0, $t0, 4
        addi    $t1, $t1, -1
        bgtz    $t1, loop{n}
        blt     $v0, 1000, done{n}
        jal     routine{callee}
        sw      $v0, table{n}
done{n}: lw     $ra, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra
"""


def start_up(options, scratch):
    hello = scratch / "hello.asm"
    hello.write_text(HELLO)
    ratio, spim, own = median_ratio(200, timer(["spim", "-quiet", "-file", hello]),
                                    timer([options.phobos, "run", hello]))
    print(f"  start-up: phobos {own * 1e3:.2f} ms, spim {spim * 1e3:.2f} ms")
    # A child of this script would start with the script's own peak, so GNU time measures it.
    peak = subprocess.run(["time", "-f", "%M", options.phobos, "run", hello], capture_output=True, check=True)
    met = [judge("Start, print and exit, beside spim", ratio, "x as fast", 1),
           judge("Its peak memory", int(peak.stderr.split()[-1]) / 1024, " MB", most=8)]
    if options.release:
        ratio = median_ratio(500, timer([options.release, "run", hello]), timer([options.phobos, "run", hello]))[0]
        met.append(judge("Start, print and exit, beside the release", ratio, "x as fast", NO_SLOWER))
    return met


def assembling(options, scratch):
    source = scratch / "long.asm"
    source.write_text("".join(ROUTINE.format(n=n, callee=n // 2) for n in range(50_000 // ROUTINE.count("\n"))))
    gnu_as = ["mipsel-linux-gnu-as", "-mips32", "-G0", "-o", scratch / "long.o", source]
    ratio, gnu, own = median_ratio(21, timer(gnu_as), timer([options.phobos, "build", source]))
    print(f"  assembling: phobos {own * 1e3:.1f} ms, GNU as {gnu * 1e3:.1f} ms")
    return [judge("Assembling 50,000 lines, beside GNU as", ratio, "x as fast", 2)]


def main():
    options = arguments(__doc__, "parts (start-up, assembling)").parse_args()
    parts = choose({"start-up": start_up, "assembling": assembling}, options.only)
    with tempfile.TemporaryDirectory() as scratch:
        met = [row for part in parts.values() for row in part(options, Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
