#!/usr/bin/env python3
"""Time the kernels in phobos, beside qemu-user, C, spim, MARS and an earlier release, in one run.

Each kernel reads a round count N and prints a checksum. A system's figure is CPU seconds per round with its
start-up subtracted, so slow and fast systems can run different N; the checksums must agree. Each column says how
many times as fast phobos is. The exit status is 1 if a target is missed.
"""
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import arguments, best_of, choose, judge, median_ratio, run

HERE = Path(__file__).parent

# Each column: phobos's flags, the peer, and the heading of its geometric mean.
COLUMNS = {
    "qemu": ("", "qemu", "beside qemu-user"),
    "c": ("", "c", "beside C at -O2"),
    "no-jit": ("--no-jit", "qemu", "--no-jit, beside qemu-user"),
    "check": ("--check", "release", "--check, beside the release"),
    "spim": ("", "spim", "beside spim"),
    "mars": ("", "mars", "beside MARS"),
    "check-mars": ("--check", "mars", "--check, beside plain MARS"),
}
TARGETS = {
    "Integer": {"qemu": 1.8, "check": 3, "spim": 350, "mars": 130, "check-mars": 10},
    "Floating point": {"check": 3, "spim": 350, "mars": 130, "check-mars": 10},
}


def linux_binary(kernel, scratch):
    """The kernel built by GNU as and ld, with its syscalls served on Linux's."""
    source = re.sub(r"\bsyscall\b", "la $k1, service; jalr $k0, $k1", kernel.read_text())
    # To GNU as, `div` with two registers is a macro that overwrites the first.
    source = re.sub(r"\b(divu?) +(\$\w+, \$\w+)$", r"\1 $zero, \2", source, flags=re.MULTILINE)
    source += (HERE / "linux_services.s").read_text()
    obj, exe = scratch / "kernel.o", scratch / kernel.stem
    subprocess.run(["mipsel-linux-gnu-as", "-mips32", "-G0", "-O2", "-o", obj], input=source, text=True, check=True)
    subprocess.run(["mipsel-linux-gnu-ld", "-e", "main", "-o", exe, obj], check=True)
    return exe


def native_binary(kernel, scratch):
    folder, exe = kernel.parent / "native", scratch / f"{kernel.stem}-native"
    sources = folder / "main.c", folder / f"{kernel.stem}.c"
    subprocess.run(["cc", "-O2", "-ffp-contract=off", "-o", exe, *sources, "-lm"], check=True)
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
        self.first_round_time = seconds / (self.rounds - 1)

    def run(self):
        seconds, self.checksum = run_kernel(self.command, self.rounds)
        return seconds

    def round_time(self):
        return (self.run() - self.base) / (self.rounds - 1)


def peer_trial(peer, kernel, options, scratch):
    if peer == "mars":  # Java needs time to warm up
        return Trial(["java", "-jar", options.mars, "nc", kernel], 20 * options.seconds)
    if peer == "qemu":
        command = ["qemu-mipsel", linux_binary(kernel, scratch)]
    elif peer == "c":
        command = [native_binary(kernel, scratch)]
    elif peer == "spim":
        command = ["spim", "-quiet", "-ldata", 1 << 23, "-file", kernel]
    else:
        command = [options.release, "run", "--check", kernel]
    return Trial(command, options.seconds)


def time_kernel(kernel, columns, options, scratch):
    """How many times as fast phobos is, in each column."""
    own, peers, ratios = {}, {}, {}
    for column in columns:
        flags, name, _ = COLUMNS[column]
        if flags not in own:
            own[flags] = Trial([options.phobos, "run", *flags.split(), kernel], options.seconds)
        if name not in peers:
            peers[name] = peer_trial(name, kernel, options, scratch)
        ours, peer = own[flags], peers[name]
        slower, faster = sorted((ours, peer), key=lambda trial: trial.rounds)
        if run_kernel(faster.command, slower.rounds)[1] != slower.checksum:
            sys.exit(f"{kernel.name}: the checksum differs from {name}'s at N={slower.rounds}")
        if name == "mars":  # which is too slow to take turns with
            ratios[column] = peer.first_round_time / ours.round_time()
        else:
            ratios[column] = median_ratio(options.turns, peer.round_time, ours.round_time)[0]
    print(f"  {kernel.stem:16}" + "".join(f"{ratio:11.2f}" for ratio in ratios.values()), flush=True)
    return ratios


def kind_of(kernel):
    return "Floating point" if re.search(r"\$f\d", kernel.read_text()) else "Integer"


def time_kind(kind, kernels, columns, options, scratch):
    print(f"{kind:18}" + "".join(f"{column:>11}" for column in columns))
    rows = [time_kernel(kernel, columns, options, scratch) for kernel in kernels]
    met = [judge(f"{kind}, {COLUMNS[column][2]}", statistics.geometric_mean(row[column] for row in rows),
                 "x as fast", TARGETS[kind].get(column)) for column in columns]
    if "qemu" in columns:
        met.append(judge(f"{kind}, the slowest beside qemu-user", min(row["qemu"] for row in rows), "x as fast", 1))
    return met


def main():
    parser = arguments(__doc__, "kernels")
    parser.add_argument("--columns", type=lambda text: text.split(","), help=f"some of {','.join(COLUMNS)}")
    parser.add_argument("--seconds", type=float, default=0.1, help="least CPU time of a timed run")
    parser.add_argument("--turns", type=int, default=3, help="timed runs of each system")
    parser.add_argument("--kernels", type=Path, default=HERE / "kernels", help="folder of other kernels")
    options = parser.parse_args()
    absent = {"mars": not options.mars, "release": not options.release, "c": not (options.kernels / "native").is_dir()}
    columns = [column for column in choose(COLUMNS, options.columns) if not absent.get(COLUMNS[column][1])]
    kernels = choose({path.stem: path for path in sorted(options.kernels.glob("*.asm"))}, options.only).values()
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for kind in TARGETS:
            if some := [kernel for kernel in kernels if kind_of(kernel) == kind]:
                met += time_kind(kind, some, columns, options, Path(scratch))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
