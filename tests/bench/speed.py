#!/usr/bin/env python3
"""Time phobos beside MARS, spim, qemu-user and GNU as, in one run.

Each kernel reads a round count N and prints a checksum. A system's figure is CPU seconds per round with its
start-up subtracted, so slow and fast systems can run different N; the checksums must agree. Without --mars the
rows that need MARS are left out. The exit status is 1 if a target is missed.
"""
import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import best_of, judge, median_ratio, run, timer

HERE = Path(__file__).parent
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


def linux_binary(kernel, scratch):
    """The kernel built by GNU as and ld, with its syscalls served on Linux's."""
    source = re.sub(r"\bsyscall\b", "la $k1, service; jalr $k0, $k1", kernel.read_text())
    source += (HERE / "linux_services.s").read_text()
    obj, exe = scratch / "kernel.o", scratch / kernel.stem
    subprocess.run(["mipsel-linux-gnu-as", "-mips32", "-G0", "-O2", "-o", obj], input=source, text=True, check=True)
    subprocess.run(["mipsel-linux-gnu-ld", "-e", "main", "-o", exe, obj], check=True)
    return exe


def run_kernel(command, rounds):
    seconds, output = run(command, f"{rounds}\n")
    return seconds, int(output.split()[-1]) & 0xFFFFFFFF


class Trial:
    """A kernel on one system, with enough rounds to take `budget` seconds."""

    def __init__(self, command, budget):
        self.command, self.base, self.rounds = command, best_of(2, command, "1\n"), 4
        while (seconds := self.run() - self.base) < budget:
            self.rounds = int(self.rounds * min(16, max(1.5, 1.3 * budget / max(seconds, 1e-3))))

    def run(self):
        seconds, self.checksum = run_kernel(self.command, self.rounds)
        return seconds

    def round_time(self):
        return (self.run() - self.base) / (self.rounds - 1)


def time_kernel(kernel, options, scratch):
    """How many times faster phobos is than each peer."""
    plain = [options.phobos, "run", kernel]
    own = Trial(plain, options.seconds)
    rows = {"spim": (Trial(["spim", "-quiet", "-file", kernel], options.seconds), own, 5),
            "qemu": (Trial(["qemu-mipsel", linux_binary(kernel, scratch)], options.seconds), own, 11)}
    if options.mars:
        mars = Trial(["java", "-jar", options.mars, "nc", kernel], 10 * options.seconds)
        rows["MARS"] = mars, own, 3
        rows["MARS under --check"] = mars, Trial([*plain, "--check"], options.seconds), 3
    ratios = {}
    for name, (peer, ours, times) in rows.items():
        if run_kernel(ours.command, peer.rounds)[1] != peer.checksum:
            sys.exit(f"{kernel.name}: the checksum differs from {name}'s at N={peer.rounds}")
        ratios[name] = median_ratio(times, peer.round_time, ours.round_time)[0]
    print(f"  {kernel.stem:12}" + "".join(f"{ratio:9.2f}x {name}" for name, ratio in ratios.items()), flush=True)
    return ratios


def kernels(options, scratch):
    rows = [time_kernel(kernel, options, scratch) for kernel in sorted(options.kernels.glob("*.asm"))]
    targets = {"MARS": 130, "spim": 350, "qemu": 0.9, "MARS under --check": 10}
    return [judge(f"Kernels, beside {name}", statistics.geometric_mean(row[name] for row in rows), "x as fast", least)
            for name, least in targets.items() if name in rows[0]]


def start_up(options, scratch):
    hello = scratch / "hello.asm"
    hello.write_text(HELLO)
    ratio, spim, own = median_ratio(200, timer(["spim", "-quiet", "-file", hello]),
                                    timer([options.phobos, "run", hello]))
    print(f"  start-up: phobos {own * 1e3:.2f} ms, spim {spim * 1e3:.2f} ms")
    # A child of this script would start with the script's own peak, so GNU time measures it.
    peak = subprocess.run(["time", "-f", "%M", options.phobos, "run", hello], capture_output=True, check=True)
    return [judge("Start, print and exit, beside spim", ratio, "x as fast", 1),
            judge("Its peak memory", int(peak.stderr.split()[-1]) / 1024, " MB", most=8)]


def assembling(options, scratch):
    source = scratch / "long.asm"
    source.write_text("".join(ROUTINE.format(n=n, callee=n // 2) for n in range(50_000 // ROUTINE.count("\n"))))
    gnu_as = ["mipsel-linux-gnu-as", "-mips32", "-G0", "-o", scratch / "long.o", source]
    ratio, gnu, own = median_ratio(21, timer(gnu_as), timer([options.phobos, "build", source]))
    print(f"  assembling: phobos {own * 1e3:.1f} ms, GNU as {gnu * 1e3:.1f} ms")
    return [judge("Assembling 50,000 lines, beside GNU as", ratio, "x as fast", 2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--phobos", required=True, help="path of the program")
    parser.add_argument("--mars", help="path of the MARS 4.5 jar")
    parser.add_argument("--seconds", type=float, default=0.2, help="least CPU time of a timed run")
    parser.add_argument("--kernels", type=Path, default=HERE / "kernels", help="folder of other kernels")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        met = [row for part in (kernels, start_up, assembling) for row in part(options, Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
