"""Generated programs in every form of SPIM's dialect must print in phobos what they print in Debian's spim.

The forms are those that `phobos help` lists, which it takes from the assembler's tables. Each is given operands of
every shape that it allows, and run on random values. After it the program prints how many words it became, and
every register and word of memory that it could have changed, $at, hi and lo among them.
"""
import itertools
import os
import random
import re
import subprocess

from compare_forms import CONSTANTS, Writer
from harness import TIMEOUT_SECONDS, Case

SEED = int(os.environ.get("SEED", "1"))
MOST_SHOWN = 5
NUMBERS = ["zero", "half", *CONSTANTS]
ADDRESSES = ["(reg)", "label", "label(reg)", "label+", "label+(reg)", "positive(reg)", "negative(reg)", "large(reg)",
             "low(reg)", "absolute"]
SHAPES_OF_SLOT = {
    "rd": ["reg"], "rs": ["reg"], "rt": ["reg"], "fd": ["float"], "fs": ["float"], "ft": ["float"],
    "c0": ["$14"], "$n": ["$4", "$f6"], "$31": ["$31"], "flag": ["flag"], "shamt": ["flag", "shift"], "code": ["shift"],
    "imm16": ["zero", "positive", "negative"], "uimm16": ["zero", "positive", "unsigned"], "imm32": NUMBERS,
    "rt|imm32": ["reg", *NUMBERS], "real": ["0.0", "1.5", "-2.1", "6.02e23"], "label": ["label"],
    "label+n": ["label+"],
    "offset(base)": ["positive(reg)", "negative(reg)"], "address": ADDRESSES,
}

# They end the program, or use the state of an exception. tests/cli has programs with them.
NOT_RUN = {"syscall", "eret", "rfe", "break", "mtc0", "mfc0", "ctc1", "cfc1"}

# Forms that phobos keeps from MARS. spim must take every other in some shape.
BEYOND_SPIM = re.compile(r"(subi|subiu|mulu) .*|mov[ft] rd, rs|mov[ft]\.[sd] fd, fs")

# Where spim 8.0 is wrong, as docs/language.md lists.
WRONG_IN_SPIM = re.compile(r"(mov[ft]|sc) .*|c\.\w+\.[sd] flag, .*")

# Operands that spim refuses or gets wrong, or whose result is undefined: a division by the constant 0, a call that
# links in its own target, a load in two parts that overwrites its base, and a second part beyond the last offset.
UNFAIR = re.compile(r"(div|rem).* (?:0x)?0|jalr? (\$\d+), \2|(ld|ul\w+) (\$\d+), .*\(\4\)|"
                    r"([ls]d|u\w+) .* (3276\d|0x7ff.)\(.*")

GENERAL = ["$8", "$9", "$10", "$11"]
FLOATS = ["$f0", "$f2", "$f4", "$f6"]
CELL_WORDS = 8
SHOW = "\n".join([
    "show:", *(f"move $a0, {register}\njal word" for register in ["$s0", "$s1", "$s2", *GENERAL, "$12"]),
    *(f"mfc1 $a0, $f{number}\njal word" for number in range(8)),
    "mfhi $a0\njal word\nmflo $a0\njal word", "li $a0, 0\nbc1f clear\nli $a0, 1\nclear: jal word",
    *(f"lw $a0, cell+{4 * index}\njal word" for index in range(CELL_WORDS)),
    "li $a0, 10\nli $v0, 11\nsyscall\njr $s3",
    "word: li $v0, 1\nsyscall\nli $a0, 32\nli $v0, 11\nsyscall\njr $ra\n"])


class SpimWriter(Writer):
    """Keeps to a few registers, so that the same one is often written twice."""

    def constant(self, kind):
        if kind == "zero":
            return 0
        return self.dice.randrange(1, 0x10000) << 16 if kind == "half" else super().constant(kind)

    def operand(self, kind, label):
        if kind in ("zero", "half"):
            return hex(self.constant(kind))
        if kind in ("reg", "float"):
            return self.dice.choice(GENERAL if kind == "reg" else FLOATS)
        if kind == "label+":
            return f"{label}+8"
        if kind == "absolute":
            return "0x10010010"
        return super().operand(kind, label) if kind in CONSTANTS or kind.endswith(("label", "(reg)")) else kind

    def setup(self, mnemonic, line, target):
        """Random values for the registers of `line`, but for those that must hold an address."""
        values = {register: self.constant(self.dice.choice(NUMBERS)) for register in GENERAL}
        # Comparisons need operands that are equal, or nearly.
        operands = line.replace(",", "").split()[1:]
        numbers = [int(operand, 0) for operand in operands if re.fullmatch(r"-?(0x\w+|\d+)", operand)]
        if self.dice.random() < 0.5:
            near = numbers[0] if numbers else values["$8"]
            values = {register: near + self.dice.choice([-1, 0, 0, 1]) for register in GENERAL}
        if address := re.search(r" (cell\+?)?(-?\w+)?\((\$\d+)\)$", line):
            place = self.dice.choice([0, 8, 16]) + (self.dice.randrange(4) if re.match("u|.w[lr]", mnemonic) else 0)
            values[address[3]] = place + (0 if address[1] else 0x10010000) - int(address[2] or "0", 0)
        code = [f"li {register}, {value & 0xffffffff}" for register, value in values.items()]
        if "$f" in line:
            code += [f"l.d {register}, reals+{8 * self.dice.randrange(6)}" for register in FLOATS]
        if mnemonic[0] == "j" and operands[-1] in GENERAL:
            code.append(f"la {operands[-1]}, {target}")
        return code

    def trial(self, number, mnemonic, shape):
        """An instruction, and code that runs it and then prints a line. $12 tells whether it branched."""
        label = f"past{number}" if mnemonic[0] in "bj" else "cell"
        while UNFAIR.fullmatch(line := self.line(mnemonic, shape, label)):
            pass
        return line, "\n".join([
            *self.setup(mnemonic, line, label), "li $12, 0", "li $31, 0", "li $1, 77", f"start{number}: {line}",
            f"end{number}: li $12, 1", f"past{number}: move $s0, $1", "move $s1, $31",
            f"la $s2, end{number}", f"la $s3, start{number}", "subu $s2, $s2, $s3", f"la $s3, next{number}",
            "j show", f"next{number}:"])


class Comparison(Case):
    def spim(self, source):
        self.write("prog.asm", source)
        done = subprocess.run(["spim", "-stext", "4000000", "-file", "prog.asm"], cwd=self.folder, input="",
                              capture_output=True, text=True, errors="surrogateescape", timeout=TIMEOUT_SECONDS)
        done.stdout = done.stdout.split("\n", 5)[-1]
        return done

    def assert_same_lines(self, source, subjects):
        """The program prints a line for each subject."""
        spim = self.spim(source)
        self.assertNotIn("(parser)", spim.stderr)
        expected, actual = (re.sub(r"(ignored)\n", r"\1", done.stdout).splitlines()
                            for done in (spim, self.run_source(source, "--dialect", "spim")))
        self.assertEqual(len(expected), len(subjects), spim.stderr[-500:])
        differences = [f"{subject}\n    spim   {wanted}\n    phobos {got}"
                       for subject, wanted, got in itertools.zip_longest(subjects, expected, actual) if wanted != got]
        self.assertFalse(differences[:1], "\n".join(differences[:MOST_SHOWN]))


class Instructions(Comparison):
    def forms(self):
        listed = self.phobos("help", "--dialect", "spim", "instructions").stdout
        mnemonics = re.findall(r"^[* ] ([a-z]\S*)", listed, re.M)
        pages = self.phobos("help", "--dialect", "spim", *(set(mnemonics) - NOT_RUN)).stdout
        lines = (line.removesuffix("    (pseudo-instruction)") for line in pages.splitlines())
        return sorted({line for line in lines if line.partition(" ")[0] in mnemonics})

    def taken_by_spim(self, writer, candidates):
        """spim goes on after most errors, but stops at one of syntax, which it may place on the next line."""
        taken = []
        while candidates:
            lines = [writer.line(mnemonic, shape) for _, mnemonic, shape in candidates[:100]]
            errors = self.spim("main: jr $ra\n" + "\n\n".join(lines) + "\n\nspot:\n").stderr
            found = re.findall(r"\) (.*) on line (\d+)", errors)
            refused = {int(number) // 2 - 1: message for message, number in found}
            read = min([len(lines), *(index + 1 for index, message in refused.items() if message == "syntax error")])
            taken += [candidate for index, candidate in enumerate(candidates[:read]) if index not in refused]
            candidates = candidates[read:]
        return taken

    def test_every_form_leaves_what_it_leaves_in_spim(self):
        writer = SpimWriter(random.Random(SEED))
        forms = [form for form in self.forms()
                 if not BEYOND_SPIM.fullmatch(form) and not WRONG_IN_SPIM.fullmatch(form)]
        candidates = []
        for form in forms:
            mnemonic, *slots = form.replace(",", "").split()
            candidates += [(form, mnemonic, shape) for shape in itertools.product(*map(SHAPES_OF_SLOT.get, slots))]
        # A trap with a negative constant crashes spim.
        taken = self.taken_by_spim(writer, [(form, mnemonic, shape) for form, mnemonic, shape in candidates
                                            if not (mnemonic[0] == "t" and "negative" in shape)])
        self.assertEqual(set(forms) - {form for form, _, _ in taken}, set())
        self.assertGreater(len(forms), 300)

        cell = ", ".join(str(writer.dice.getrandbits(32)) for _ in range(CELL_WORDS))
        trials = [writer.trial(number, mnemonic, shape) for number, (_, mnemonic, shape) in enumerate(taken * 2)]
        self.assert_same_lines("\n".join([
            ".set noat", ".data", f"cell: .word {cell}",
            "reals: .double 0.0, -1.5, 2.5, 7.0, 12345.678, 2.5", ".text", "main:",
            *(code for _, code in trials), "li $v0, 10", "syscall", SHOW]), [line for line, _ in trials])

    def test_ways_of_writing_operands(self):
        cases = ["li $a0, 010", "li $a0, 1+2", "li $a0, 1 -2", "li $a0, (N+5)>>1", "li $a0, 0x123456789", "li $a0, 'a'",
                 "lw $a0, cell + N", "lw $a0, next - 4", "lw $a0, cell+-4+8", "lw $a0, N+4($s0)", "lw $a0, 4 ($s0)",
                 "lw $a0, LATER($s0)", "la $a0, N", "add $a0 $s0 -4",
                 "li $s8, 5; move $a0, $fp", "li $kt0, 6; move $a0, $26", "li $a0, 1; inner: addi $a0, 1",
                 "li $ra, 9; sd $ra, 8($s0); lw $a0, 8($s0)", "li $a0, 2; div $0, $s0, $a0; mflo $a0",
                 "li $a0, 1\n.word 0x34040007", "li$a0, 3", "li$4,8; mtc1$a0,$f2; mov.s$f4,$f2; mfc1$a0,$f4"]
        show = "\nli $v0, 1\nsyscall\nli $a0, 10\nli $v0, 11\nsyscall\n"
        self.assert_same_lines(".data\nN = 4\ncell: .word 11\nnext: .word 22, 33, 44\n.text\nmain: la $s0, cell\n" +
                               show.join(cases) + show + "li $v0, 10\nsyscall\nLATER = 8\n", cases)


class Data(Comparison):
    """Each case is laid out at a multiple of 16, and its bytes are printed."""

    def assert_same_bytes(self, cases):
        data = [f".data\n.align 4\nfirst{n}: .byte 1\n{case.replace('@', str(n))}\nlast{n}: .byte 2"
                for n, case in enumerate(cases)]
        calls = [f"la $s0, first{n}\nla $s1, last{n}\njal show" for n in range(len(cases))]
        self.assert_same_lines("\n".join([
            *data, ".text", "main:", *calls, "li $v0, 10", "syscall", "show: lbu $a0, ($s0)", "li $v0, 1; syscall",
            "li $a0, ' '; li $v0, 11; syscall", "addu $s0, 1", "ble $s0, $s1, show", "li $a0, 10", "syscall",
            "j $ra\n"]), cases)

    def test_values_and_strings(self):
        self.assert_same_bytes([
            ".word 010, 09, 0x00000000f, 0xfffffff, -0xffffffff, 4294967295, -2147483648, 'a', ';', '#'",
            ".word 1 -2", ".word 1, -2,", ".word 1 2", ".word 1:2, 3", ".byte 7:0", ".half 1 : 3",
            ".word main, first@", "NaN: .word NaN", "Infinity: .word Infinity", "$L@: .word $L@",
            ".float 1.5, -2.0e-3, 1.", ".double 0.1, -1.0e300", ".word 1; .half 2 ; .byte 3;",
            r'.ascii "a\n\t\"z"', r'.asciiz "\r\b\f\a\q"', r'.asciiz "\033[\X41\x41"', r'.asciiz "a\\n \\ b"',
            '.asciiz "a", "b"', '.asciiz "ab":3', '.asciiz "one\n  two; # three\nfour" # five',
            "N@ = 3\n.word N@:N@\n.space N@", ".word LATER@\nLATER@ = -4", "ADD = 5\nB = 7\n.byte ADD, B",
        ])

    def test_notes_of_compilers(self):
        self.assert_same_bytes([
            '.file 1 "a.c"', ".loc 1 2", ".ent main", ".end main", ".end", ".frame $sp, 4, $31",
            ".mask 0x80000000, -4", ".fmask 0, 0", ".set noreorder", ".option pic0", ".verstamp 1 2", ".livereg 0, 0",
            ".alias $2, $3", ".noalias $2, $3", ".asm0", ".bgnb 1", ".endb 1", ".vreg $2, 1, 2",
            ".lab here@\n.word here@",
            ".text\ncode@: .word 6:2, 5\n.align 4\n.space 8\nend@:\n.data\n.word code@, end@",
        ])

    def test_random_layouts(self):
        dice = random.Random(SEED)
        pieces = [".byte 3", ".half 4", ".word 5", ".float 6.0", ".double 7.0", '.ascii "abc"', '.asciiz "de"',
                  ".space 3", ".align 0", ".align 1", ".align 2", ".align 3"]
        switches = [".data", ".rdata", ".sdata", ".text\n.data"]
        cases = []
        for _ in range(100):
            lines = []
            for n in range(6):
                lines += [dice.choice(switches)] * (dice.random() < 0.2)
                lines.append(dice.choice([f"x@_{n}: {dice.choice(pieces[:8])}", f"x@_{n}:\n{dice.choice(pieces[:8])}",
                                          f"{dice.choice(pieces)}\nx@_{n}: .byte 8", f".comm x@_{n}, 5",
                                          f".lcomm x@_{n}, 9", f".lcomm x@_{n}, 4", f".extern x@_{n} 8"]))
            cases.append("\n".join([*lines, ".word " + ", ".join(f"x@_{n}" for n in range(6))]))
        self.assert_same_bytes(cases)
