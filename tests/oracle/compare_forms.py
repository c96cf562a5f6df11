#!/usr/bin/env python3
"""Compare phobos with MARS on generated programs that use every form of every instruction.

    compare_forms.py --mars JAR --phobos PATH [--seed N] [--rounds N]

1. Acceptance. Every mnemonic is tried with operands of many shapes, most of them wrong. Both assemblers must
   refuse the same lines, with pseudo-instructions on and off.
2. Machine words. Each shape that MARS accepts is given random operands, and assembled in the three memory
   configurations, with and without delay slots.
3. Results. The same shapes are run on random register values, and all registers are compared after each.

Nothing here knows which forms exist: MARS's answers decide. The differences that docs/compatibility.md lists are
left out, in `is_listed_difference`. The exit status is 1 if anything else differs.
"""
import argparse
import itertools
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-Djava.awt.headless=true"]
TABLES = [Path(__file__).parents[2] / "asm" / name for name in ("isa/instructions.def", "assemble/pseudo.def")]
CONFIGURATIONS = ["Default", "CompactDataAtZero", "CompactTextAtZero"]
ERRORS_A_RUN = 100
COMPACT_TEXT_WORDS = 1000

# A shape is a tuple of these kinds of operand. Each class of constant is a range.
CONSTANTS = {"flag": (0, 7), "shift": (8, 31), "positive": (32, 32767), "negative": (-32768, -1),
             "unsigned": (32768, 65535), "large": (65536, 2**31 - 2), "low": (-2**31, -32769)}
ADDRESSES = ["(reg)", "label", "label(reg)", "label+", "label+(reg)", *(f"{kind}(reg)" for kind in CONSTANTS)]
SIMPLE = ["reg", "float", *CONSTANTS]
SHAPES = list(dict.fromkeys([
    (), ("reg",), ("float",), ("label",), ("label+",), *((kind,) for kind in CONSTANTS),
    *itertools.product(["reg", "float"], SIMPLE + ADDRESSES),
    ("flag", "label"), ("positive", "label"), ("label", "reg"),
    *(("reg", "reg", kind) for kind in SIMPLE + ["label", "label+", "(reg)"]),
    *(("reg", kind, "label") for kind in SIMPLE),
    *(("float", "float", kind) for kind in ["reg", "float", "flag", "positive"]),
    ("flag", "float", "float"), ("positive", "float", "float"), ("reg", "flag", "reg"), ("reg",) * 4,
]))

# Instructions that leave a straight run, or that would stop it. The conformance cases run these.
NOT_RUN = re.compile(r"jr|jalr|eret|break|syscall|t(eq|ne|ge|lt)i?u?|m[ft]c0")
LOADS_OR_STORES = re.compile(r"u?[ls]([bhwd][ulr]?|[wd]c1|\.[sd])|ll|sc")
HANDLER = """
        .ktext 0x80000180
        mfc0 $k0, $13
        mfc0 $k1, $14
        addiu $k1, $k1, 4
        mtc0 $k1, $14
        eret
"""


def mnemonics() -> list[str]:
    """Those that phobos knows of, including the ones it says that MARS lacks."""
    rows = re.findall(r'^(?:INSN\(\w+, *|PSEUDO\()"([^"]+)"', "".join(t.read_text() for t in TABLES), re.M)
    return list(dict.fromkeys(rows))


def is_listed_difference(mnemonic: str, shape: tuple[str, ...]) -> bool:
    return mnemonic == "swr" and shape == ("reg", "unsigned")


class Writer:
    """Writes instructions with random operands."""

    def __init__(self, dice: random.Random):
        self.dice = dice

    def constant(self, kind: str) -> int:
        low, high = CONSTANTS[kind]
        edges = [low, high, min(low + 3, high), max(high - 3, low)]
        edges += [value for value in (0x17ffd, 0x18000, 0x1ffff, 0x30000, -0x18002) if low <= value <= high]
        return self.dice.choice(edges) if self.dice.random() < 0.5 else self.dice.randint(low, high)

    def operand(self, kind: str, label: str) -> str:
        if kind.endswith("(reg)"):
            before = kind.removesuffix("(reg)")
            return f"{self.operand(before, label) if before else ''}({self.operand('reg', label)})"
        if kind in CONSTANTS:
            value = self.constant(kind)
            return self.dice.choice([str(value), hex(value & 0xffffffff)])
        if kind == "label+":
            return f"{label}+{self.constant(self.dice.choice(list(CONSTANTS)))}"
        # No pair can start at register 31.
        return {"reg": f"${self.dice.randrange(31)}", "float": f"$f{self.dice.randrange(31)}", "label": label}[kind]

    def line(self, mnemonic: str, shape: tuple[str, ...], label: str = "spot") -> str:
        return f"{mnemonic} {', '.join(self.operand(kind, label) for kind in shape)}"


class Comparison:
    def __init__(self, options: argparse.Namespace, folder: Path):
        self.commands = [[*JAVA, "-jar", str(options.mars.resolve())], [str(options.phobos.resolve()), "mars"]]
        self.folder = folder
        self.dice = random.Random(options.seed)
        self.writer = Writer(self.dice)
        self.differences = 0

    def differ(self, what: str, mars: object, phobos: object) -> None:
        self.differences += 1
        print(f"differ: {what}\n    MARS   {mars}\n    phobos {phobos}")

    def run(self, source: str, *arguments: str) -> list[tuple[str, list[str]]]:
        """The output and the dumped words of MARS, and those of phobos."""
        (self.folder / "test.asm").write_text(source)
        dump = self.folder / "words"
        results = []
        for command in self.commands:
            dump.write_text("")
            done = subprocess.run([*command, "nc", *arguments, "test.asm"], cwd=self.folder, text=True,
                                  capture_output=True, timeout=600)
            results.append((done.stdout, dump.read_text().split()))
        return results

    def accepted(self, forms: list, *arguments: str) -> list:
        """The forms that MARS assembles."""
        accepted = []
        for start in range(0, len(forms), ERRORS_A_RUN):
            chunk = forms[start:start + ERRORS_A_RUN]
            lines = [self.writer.line(*form) for form in chunk]
            mars, phobos = ({int(number) for number in re.findall(r"^Error in \S+ line (\d+)", output, re.M)}
                            for output, _ in self.run("\n".join([*lines, "spot:\n"]), "a", *arguments))
            for number in sorted(mars ^ phobos):
                self.differ(" ".join([*arguments, lines[number - 1]]),
                            *("refuses" if number in errors else "accepts" for errors in (mars, phobos)))
            accepted += [form for number, form in enumerate(chunk, 1) if number not in mars]
        return accepted

    def compare_words(self, forms: list, configuration: str, *arguments: str) -> int:
        """Returns the number of words. A marker after each line keeps a difference from shifting the rest."""
        padding = self.dice.choice([0x7ffd, 0x8000, 0xfffe, 12] if configuration == "Default" else [0, 0x7fd])
        lines = [self.writer.line(mnemonic, shape, "spot" if mnemonic[0] in "bj" else "cell")
                 for mnemonic, shape in forms]
        marked = [f"{line}\nlui $0, 0xabcd" for line in lines]
        marked.insert(len(marked) // 2, "spot:")
        source = f".data\n.space {padding}\ncell: .byte 1\n.text\n" + "\n".join(marked) + "\n"
        results = self.run(source, "a", "mc", configuration, *arguments, "dump", ".text", "HexText", "words")
        mars, phobos = (" ".join(words).split("3c00abcd") for _, words in results)
        if len(mars) <= len(lines) or len(phobos) <= len(lines):
            self.differ(f"{configuration}: not assembled", *(output[:300] for output, _ in results))
        for line, expected, actual in zip(lines, mars, phobos):
            if expected != actual:
                self.differ(" ".join([configuration, *arguments, line]), expected, actual)
        return len(results[0][1]) - len(lines)

    def trial(self, number: int, mnemonic: str, shape: tuple[str, ...]) -> tuple[str, str]:
        """An instruction, and code that runs it and then prints one line of all that it may have changed."""
        if shape[-1:] == ("label",) and mnemonic[0] in "bj":
            line = self.writer.line(mnemonic, shape, f"past{number}")
        else:
            line = self.writer.line(mnemonic, shape, "cell")
        # An odd register in a double instruction is a fault that MARS reports to no handler.
        line = re.sub(r"\$f(\d+)", lambda found: f"$f{int(found[1]) & ~1}", line)
        line = re.sub(r"\$2[67]\b", "$25", line)
        # MARS goes wrong in the last bytes of the stack, and with parts of words from 0x80000000 on.
        if LOADS_OR_STORES.fullmatch(mnemonic) and shape[1] in ("large", "low", "negative", "label+"):
            offset = self.dice.randrange(24)
            line = f"{line.split(',')[0]}, {f'cell+{offset}' if shape[1] == 'label+' else 0x10010000 + offset}"
        setup = []
        for register in dict.fromkeys(re.findall(r"\$f?\d+", line)):
            value = self.writer.constant(self.dice.choice(list(CONSTANTS)))
            if "f" in register:
                setup.append(f"l.d {register}, reals+{8 * self.dice.randrange(8)}")
            else:
                setup.append(f"li {register}, {value}")
        # Aim most addresses with a base at the data, whatever their offset.
        if address := re.search(r" (cell\+?)?(-?\w+)?\((\$\d+)\)$", line):
            target = self.dice.choice([0, 8, self.dice.randrange(24)]) + (0 if address[1] else 0x10010000)
            setup.append(f"li {address[3]}, {(target - int(address[2] or '0', 0)) & 0xffffffff}")
        report = ["nop", "li $k0, -1", f"past{number}: sw $ra, saved+124", "jal show", "nop"]
        return line, "\n".join([*setup, line, *report])

    def compare_results(self, forms: list, *arguments: str) -> None:
        trials = [self.trial(number, *form) for number, form in enumerate(forms)]
        source = "\n".join([
            ".data", "cell: .word " + ", ".join(str(self.dice.getrandbits(32)) for _ in range(8)),
            "saved: .space 288", "reals: .double 0, -1.5, 2.5, 1e10, -3e-5, 7, 1e300, 12345.678", ".text",
            *(code for _, code in trials), "li $v0, 10", "syscall",
            "show:", *(f"sw ${n}, saved+{4 * n}" for n in range(2, 31)),
            *(f"swc1 $f{n}, saved+{128 + 4 * n}" for n in range(32)),
            "mfhi $t0", "sw $t0, saved+256", "mflo $t0", "sw $t0, saved+260",
            *(f"li $t0, 0\nmovt $t0, $ra, {n}\nsb $t0, saved+{264 + n}" for n in range(8)),
            "li $t0, 0", "li $t1, 304", "li $v0, 34",
            "next: lw $a0, cell($t0)", "syscall", "addiu $t0, $t0, 4", "bne $t0, $t1, next", "nop",
            "li $a0, 10", "li $v0, 11", "syscall", "li $k0, 0", "jr $ra", "nop", HANDLER])
        mars, phobos = (output.split("\n") for output, _ in self.run(source, *arguments))
        if len(mars) <= len(trials):
            self.differ("MARS did not finish the run", mars[-4:], phobos[-4:])
        for (line, _), expected, actual in itertools.zip_longest(trials, mars[:len(trials)], phobos[:len(trials)],
                                                                 fillvalue=""):
            if expected != actual:
                pairs = enumerate(itertools.zip_longest(expected.split("0x")[1:], actual.split("0x")[1:]))
                changed = [(f"cell+{4 * index}", *pair) for index, pair in pairs if pair[0] != pair[1]]
                self.differ(" ".join([*arguments, "running", line]),
                            *({row[0]: row[side] for row in changed} for side in (1, 2)))
                break


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--mars", required=True, type=Path, help="the MARS 4.5 jar")
    parser.add_argument("--phobos", default=Path("build/phobos"), type=Path)
    parser.add_argument("--seed", default=1, type=int)
    parser.add_argument("--rounds", default=2, type=int, help="sets of random operands for each form")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(options, Path(folder))
        tried = [form for form in itertools.product(mnemonics(), SHAPES) if not is_listed_difference(*form)]
        forms = comparison.accepted(tried)
        basic = comparison.accepted(forms, "np")
        print(f"acceptance: {len(tried)} shapes tried, {len(forms)} accepted, {len(basic)} of them basic", flush=True)

        # Flags above 7 are cut short, with a warning from phobos that would spoil a run's output.
        runnable = [(mnemonic, shape) for mnemonic, shape in forms
                    if not NOT_RUN.fullmatch(mnemonic) and not (mnemonic in ("movf", "movt") and "shift" in shape)]
        words = 0
        for _, delay in itertools.product(range(options.rounds), [[], ["db"]]):
            words += comparison.compare_words(forms, "Default", *delay)
            size = COMPACT_TEXT_WORDS // 8
            comparison.dice.shuffle(forms)
            for configuration, start in itertools.product(CONFIGURATIONS[1:], range(0, len(forms), size)):
                words += comparison.compare_words(forms[start:start + size], configuration, *delay)
            comparison.compare_results(runnable, *delay)
        print(f"{words} machine words and {2 * options.rounds * len(runnable)} runs of an instruction compared; "
              f"{comparison.differences} differences")
    return 1 if comparison.differences or not forms else 0


if __name__ == "__main__":
    sys.exit(main())
