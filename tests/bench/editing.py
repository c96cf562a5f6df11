#!/usr/bin/env python3
"""Measure the time from an edit to its diagnostics, as an editor sees it.

The project has 5,000 lines in ten modules. Each edit makes or mends a mistake in one of them, and all are open. Then
the same in one file of 5,000 lines, and in a folder of 300 separate programs. The exit status is 1 if a target is
missed.
"""
import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from timing import judge

sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ("support", "lsp")]
from editor import Editor  # noqa: E402

TARGET_MS = 50
EDITS = 200
MACROS = """\
.eqv STEP 4
.macro push(%r)
        addi    $sp, $sp, -STEP
        sw      %r, 0($sp)
.end_macro
"""
ROUTINE = """\
        .data
{name}_table: .word 1, 2, 3, 4
        .text
# Adds up a table, then calls the next routine.
        .globl  {name}
{name}:
        push($ra)
        la      $t0, {name}_table
        li      $t1, 4
        move    $v0, $zero
{name}_loop:
        lw      $t2, 0($t0)             # the next word
        add     $v0, $v0, $t2
        addi    $t0, $t0, STEP
        addi    $t1, $t1, -1
        bgt     $t1, 0, {name}_loop
        jal     {next}
        lw      $ra, 0($sp)
        addi    $sp, $sp, STEP
        jr      $ra
"""


def program(modules, lines):
    """The texts of its modules, the first with main."""
    count = lines // ROUTINE.count("\n")
    names = ["main", *(f"f{number}" for number in range(1, count))]
    routines = [ROUTINE.format(name=name, next=after) for name, after in zip(names, names[1:] + names[:1])]
    each = count // modules
    return ['.include "macros.inc"\n' + "".join(routines[at:at + each]) for at in range(0, count, each)]


def delays(phobos, texts):
    """The milliseconds that each edit took to be answered."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        names = [f"m{number}.asm" for number in range(len(texts))]
        for name, text in [("macros.inc", MACROS), *zip(names, texts)]:
            (folder / name).write_text(text)
        editor = Editor(folder, phobos)
        editor.start()
        opened = names[:10]
        for name in opened:
            editor.open(name)
        if editor.problems():
            sys.exit(f"the project has errors: {editor.problems()}")
        taken = []
        for number in range(EDITS):
            name, mending = opened[number // 2 % len(opened)], number % 2
            old, new = ("mvoe", "move") if mending else ("move", "mvoe")
            at = editor.texts[name].index(old)
            change = editor.splice(name, at, at + len(old), new)
            start = time.perf_counter()
            editor.change(name, [change])
            shown = editor.sent("textDocument/publishDiagnostics")["params"]
            taken.append(1000 * (time.perf_counter() - start))
            if (shown["uri"], len(shown["diagnostics"])) != (editor.uri(name), 1 - mending):
                sys.exit(f"wrong diagnostics after an edit of {name}: {shown}")
        editor.close()
    return taken


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phobos", type=Path, required=True, help="path of the program")
    phobos = parser.parse_args().phobos.resolve()
    met = True
    for work, texts in [("edit, 5,000 lines in 10 modules", program(10, 5000)),
                        ("edit, 5,000 lines in one file", program(1, 5000)),
                        ("edit, one of 300 programs", program(1, 100) * 300)]:
        slowest = statistics.quantiles(delays(phobos, texts), n=20)[-1]
        met &= judge(work, slowest, " ms, 95th", most=TARGET_MS)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
