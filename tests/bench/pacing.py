#!/usr/bin/env python3
"""Measure what phobos does by the clock: speed limits, sleeps, rest in idle loops, and the answer to Ctrl-C.

Times are wall time, so run it on a quiet machine, with tests/support and tests/devices on PYTHONPATH.
The exit status is 1 if a target is missed.
"""
import argparse
import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path

from emulator import Emulator
from samples import DELAY, DOT, GAME, IDLE_LOOPS, service, settings
from timing import judge, run

# Its registers are the same at almost every step, but it gets somewhere in memory, so it must not be held back.
COUNTING = (settings() + DOT + "li $s0, 0x7fffffff\n"
            "count: lw $t1, -4($sp)\naddi $t1, $t1, 1\nsw $t1, -4($sp)\nslt $t1, $t1, $s0\n"
            + "nop\n" * 20 + "bnez $t1, count\n")


def countdown(steps):
    return f"li $t1, {steps // 2}\ndelay: addi $t1, $t1, -1\nbnez $t1, delay\n"


@contextlib.contextmanager
def on_terminal(phobos, source, *arguments, command="run"):
    Path("prog.asm").write_text(source)
    terminal = Emulator([phobos, command, "prog.asm", *arguments], ".", TERM="xterm-256color", LC_ALL="C.UTF-8")
    with contextlib.closing(terminal):
        yield terminal


def expect_exit(terminal, status):
    if terminal.wait() != status:
        sys.exit(f"phobos exited with {terminal.child.returncode}, and showed:\n{terminal.text()}")


def seconds_piped(phobos, source, *arguments):
    Path("prog.asm").write_text(source)
    start = time.monotonic()
    run([phobos, "run", "prog.asm", *arguments])
    return time.monotonic() - start


def seconds_on_terminal(phobos, source):
    start = time.monotonic()
    with on_terminal(phobos, source) as terminal:
        expect_exit(terminal, 0)
        return time.monotonic() - start


def seconds_in_debugger(phobos, source, *arguments):
    with on_terminal(phobos, source + service(10), *arguments, command="debug") as terminal:
        terminal.expect("Paused")
        start = time.monotonic()
        terminal.type("continue\n")
        terminal.expect("exited")
        return time.monotonic() - start


def durations(phobos):
    """Each of these should take 0.3 seconds."""
    sleep = service(32, 300)
    times = {
        "a game at the speed of MARS": seconds_on_terminal(phobos, DELAY),
        "--speed, piped": seconds_piped(phobos, countdown(300), "--speed", 1000),
        "--speed, in the debugger": seconds_in_debugger(phobos, countdown(3000), "--speed", 10000),
        "a sleep, piped": seconds_piped(phobos, sleep),
        "a sleep, with a picture": seconds_on_terminal(phobos, settings() + DOT + sleep),
        "a sleep, in the debugger": seconds_in_debugger(phobos, sleep),
    }
    return [*(judge(name, seconds, " s", least=0.28) for name, seconds in times.items()),
            judge("the longest of those", max(times.values()), " s", most=0.6)]


def percent_asleep(terminal):
    """Goes by the process's state, since on a busy computer even a spinning one gets little time."""
    asleep = 0
    for _ in range(100):
        time.sleep(0.02)
        terminal.read(0)
        if terminal.is_asleep():
            asleep += 1
    return asleep


def ms_to_interrupt(terminal):
    """Until the screen is given back. Explaining the loop comes after that."""
    start = time.monotonic()
    terminal.type("\x03")
    terminal.until(terminal.is_restored)
    return (time.monotonic() - start) * 1e3


def idling(phobos):
    programs = {"a wait for a key": (settings() + GAME, ()),
                "a wait for a key, at --speed max": (settings() + GAME, ("--speed", "max")),
                **IDLE_LOOPS}
    met, answers, sent = [], [], 0
    for name, (source, arguments) in programs.items():
        with on_terminal(phobos, source, *arguments) as terminal:
            terminal.expect("Ctrl-C")
            met.append(judge(name, percent_asleep(terminal), "% asleep", least=10))
            before = terminal.received
            terminal.read(0.2)
            sent += terminal.received - before
            answers.append(ms_to_interrupt(terminal))
    with on_terminal(phobos, COUNTING) as terminal:
        terminal.expect("Ctrl-C")
        met.append(judge("a count kept in memory", percent_asleep(terminal), "% asleep", most=24))
    return [*met, judge("sent while the picture stands still", sent, " bytes", most=0),
            judge("longest answer to Ctrl-C in an idle loop", max(answers), " ms", most=200)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--phobos", required=True, type=os.path.abspath, help="path of the program")
    phobos = parser.parse_args().phobos
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        met = durations(phobos) + idling(phobos)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
