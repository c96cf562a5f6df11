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

from timing import best_of, judge, run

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


def measure(command, budget):
    """Seconds per round, and the round count and checksum of the timed run."""
    base, rounds = best_of(2, command, "1\n"), 4
    while (seconds := run_kernel(command, rounds)[0]) - base < budget:
        rounds = int(rounds * min(16, max(1.5, 1.3 * budget / max(seconds - base, 1e-3))))
    again, checksum = run_kernel(command, rounds)
    return (min(seconds, again) - base) / (rounds - 1), rounds, checksum


def time_kernel(kernel, options, scratch):
    """How many times faster phobos is than each peer."""
    plain = [options.phobos, "run", kernel]
    peers = {"spim": ["spim", "-quiet", "-file", kernel], "qemu": ["qemu-mipsel", linux_binary(kernel, scratch)]}
    if options.mars:
        peers["MARS"] = ["java", "-jar", options.mars, "nc", kernel]
    own = measure(plain, options.seconds)[0]
    ratios = {}
    for name, command in peers.items():
        theirs, rounds, checksum = measure(command, options.seconds * (4 if name == "MARS" else 1))
        if run_kernel(plain, rounds)[1] != checksum:
            sys.exit(f"{kernel.name}: the checksum differs from {name}'s at N={rounds}")
        ratios[name] = theirs / own
    if options.mars:
        ratios["MARS under --check"] = ratios["MARS"] * own / measure([*plain, "--check"], options.seconds)[0]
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
    own, spim = (statistics.median(run(command)[0] for _ in range(200))
                 for command in ([options.phobos, "run", hello], ["spim", "-quiet", "-file", hello]))
    print(f"  start-up: phobos {own * 1e3:.2f} ms, spim {spim * 1e3:.2f} ms")
    # A child of this script would start with the script's own peak, so GNU time measures it.
    peak = subprocess.run(["time", "-f", "%M", options.phobos, "run", hello], capture_output=True, check=True)
    return [judge("Start, print and exit, beside spim", spim / own, "x as fast", 1),
            judge("Its peak memory", int(peak.stderr.split()[-1]) / 1024, " MB", most=8)]


def assembling(options, scratch):
    source = scratch / "long.asm"
    source.write_text("".join(ROUTINE.format(n=n, callee=n // 2) for n in range(50_000 // ROUTINE.count("\n"))))
    own = best_of(10, [options.phobos, "build", source])
    gnu = best_of(10, ["mipsel-linux-gnu-as", "-mips32", "-G0", "-o", scratch / "long.o", source])
    print(f"  assembling: phobos {own * 1e3:.1f} ms, GNU as {gnu * 1e3:.1f} ms")
    return [judge("Assembling 50,000 lines, beside GNU as", gnu / own, "x as fast", 2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--phobos", required=True, help="path of the program")
    parser.add_argument("--mars", help="path of the MARS 4.5 jar")
    parser.add_argument("--seconds", type=float, default=0.5, help="least CPU time of a timed run")
    parser.add_argument("--kernels", type=Path, default=HERE / "kernels", help="folder of other kernels")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        met = [row for part in (kernels, start_up, assembling) for row in part(options, Path(scratch))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
