#!/usr/bin/env python3
"""Measures how often a planted copy outranks every independent pair.

CLASSES has a folder for each class, with a source file for each student. Each student in turn is copied and
disguised, and the class is compared with that one copy in it. The copy is found if it and its original score
above every other pair. In the last three trials the copy, or a part of it, is put into another student's program.
"""
import argparse
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import disguises
from disguises import FURTHER, HEAVY, LIGHT, disguise, paste

ROOT = Path(__file__).resolve().parents[2]
TRIALS = {"renamed": [disguises.rename, disguises.permute_registers], "light": LIGHT, "heavy": HEAVY,
          **{f"heavy, {each.__name__}": [each] + HEAVY for each in FURTHER},
          "heavy, syntax_error": HEAVY + [disguises.syntax_error], "all": FURTHER + HEAVY}
PARTS = {"padded": None, "100 lines": 100, "40 lines": 40}
TARGETS = {"light": 1, "heavy": 0.95}


def phobos_pairs(options, folder):
    results = folder.parent / "results"
    subprocess.run([options.phobos, "similar", folder, "-o", results], check=True, stdout=subprocess.DEVNULL)
    return json.loads((results / "similarity.json").read_text())["pairs"]


def dolos_pairs(options, folder):
    script = Path(__file__).with_name("similar_dolos.mjs")
    return json.loads(subprocess.check_output(["node", script, options.dolos, folder, *options.window]))


def read(path):
    return path.read_text(encoding="utf-8-sig", errors="replace")


def margin(pairs, planted):
    """By how much the planted pair is above the best of the others. A copy that is close to somebody whom its
    original is close to counts against it too."""
    own = [pair["score"] for pair in pairs if {pair["a"], pair["b"]} == planted]
    others = [pair["score"] for pair in pairs if {pair["a"], pair["b"]} != planted]
    return max(own, default=0) - max(others, default=0)


def plant(folder, source, sources, trial, random):
    """Writes the copy, and returns its id."""
    if trial in TRIALS:
        name, text = "copy", disguise(read(source), TRIALS[trial], random)
    else:
        host = random.choice([other for other in sources if other != source])
        name, text = host.stem, paste(read(source), read(host), PARTS[trial], random)
    (folder / f"{name}.asm").write_text(text)
    return name


def margins(options, sources, trial):
    for source, seed in itertools.product(sources, range(options.seeds)):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "class")
            folder.mkdir()
            for each in sources:
                shutil.copy(each, folder / f"{each.stem}.asm")
            copy = plant(folder, source, sources, trial, Random(f"{source.stem} {seed}"))
            yield margin((dolos_pairs if options.dolos else phobos_pairs)(options, folder), {source.stem, copy})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phobos", default=ROOT / "build" / "phobos")
    parser.add_argument("--classes", type=Path, required=True)
    parser.add_argument("--seeds", type=int, default=3, help="how many copies of each student")
    parser.add_argument("--trial", action="append", choices=[*TRIALS, *PARTS], help="the default is all of them")
    parser.add_argument("--dolos", metavar="FOLDER", help="measure the @dodona/dolos-core that is there instead")
    parser.add_argument("--window", nargs=2, default=["23", "17"], metavar=("K", "W"), help="for Dolos")
    options = parser.parse_args()
    classes = {folder.name: sorted(folder.iterdir()) for folder in sorted(options.classes.iterdir())}
    print("Copies found, and the least margin")
    print(f"{'':30}" + "".join(f"{name[:17]:>18}" for name in classes))
    met = True
    for trial in options.trial or [*TRIALS, *PARTS]:
        row = [list(margins(options, sources, trial)) for sources in classes.values()]
        found = [sum(each > 0 for each in cell) for cell in row]
        print(f"{trial:30}" + "".join(f"{f'{count}/{len(cell)}':>12}{min(cell):+6.2f}"
                                      for count, cell in zip(found, row)), flush=True)
        met &= all(count >= TARGETS.get(trial, 0) * len(cell) for count, cell in zip(found, row))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
