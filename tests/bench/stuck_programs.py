"""Programs that never end, for stuck.py. In their source a semicolon starts a new line."""
from typing import NamedTuple

DATA = """.data; text: .asciiz "Enter a number: "; empty: .asciiz ""; name: .asciiz "in.txt"; .align 3
third: .double 0.3333333333333333; tiny: .double 1e-310; buffer: .space 4096; .text; .globl main; """
RETRY = "; .ktext 0x80000180; eret"
SKIP = "; .ktext 0x80000180; mfc0 $k0, $14; addiu $k0, $k0, 4; mtc0 $k0, $14; eret"


class Way(NamedTuple):
    source: str
    verdict: str = "step-limit"
    test: dict = {}
    assignment: dict = {}
    judge: str = ""


def loop(body, before="nop", after="", **rest):
    """It counts its passes, as most loops do, so that no two are alike."""
    return Way(f"{DATA}main: {before}; again: {body}; addiu $s7, $s7, 1; j again{after}", **rest)


def calling(service, setup="nop", **rest):
    return loop(f"{setup}; li $v0, {service}; syscall", **rest)


def printing(service, setup="nop", **rest):
    return calling(service, setup, verdict="output-limit", **rest)


def options(**settings):
    return {"options": settings}


OPEN = "la $a0, name; li $a1, {}; li $v0, 13; syscall"
FILE = {"files": {"in.txt": "some text\n"}, "stdout": "done"}
SUM = "lw $t0, buffer; addu $t1, $t1, $t0; sw $t1, buffer"
LEAF = "; leaf: addiu $v0, $a0, 1; jr $ra"
RECURSION = "main: addiu $sp, $sp, -8; sw $ra, 0($sp); jal main"
BITMAP = {"bitmap": {"size": "512x256", "unit": 1, "base": "heap"}}
DRAW = "andi $t0, $s7, 0x7fff; sll $t0, $t0, 2; addu $t0, $t0, $s0; sw $s7, 0($t0)"
MMIO = "lui $s0, 0xffff"
# It answers 1 to whatever it is told.
JUDGE = """.data; line: .space 256; answer: .asciiz "send 1\\n"; .text
main: la $a0, line; li $a1, 256; li $v0, 8; syscall; lb $t0, line; beq $t0, 62, main
la $a0, answer; li $v0, 4; syscall; j main"""

PLAIN = Way("main: addiu $t0, $t0, 1; j main")

WAYS = {
    "plain": PLAIN,
    "jump-to-itself": Way("main: j main"),
    "memory": loop(SUM),
    "division": loop("div $s7, $s0; mfhi $t0", "li $s0, 7"),
    "calls": loop("jal leaf", after=LEAF),
    "stray-return": Way("main: jal outer; outer: jal leaf; jr $ra" + LEAF),
    "jal-as-jump": Way("main: addiu $t0, $t0, 1; jal main"),
    "recursion": Way(RECURSION, "fault"),
    "many-pages": loop("sll $t0, $s7, 12; and $t0, $t0, $s1; addu $t0, $t0, $s0; sw $s7, 0($t0)",
                       "li $s0, 0x10040000; li $s1, 0x1fffff"),
    "unwritten-pages": loop("sll $t0, $s7, 12; and $t0, $t0, $s1; addu $t0, $t0, $s0; lw $t1, 0($t0)",
                            "li $s0, 0x10040000; li $s1, 0x1fffff"),
    "long-loop": loop("; ".join(["addu $t0, $t0, $s7; bltz $zero, main"] * 5000)),
    "unaligned": loop("ulw $t0, 1($s0); usw $t0, 5($s0)", "la $s0, buffer"),
    "delay-slots": loop(SUM, after="; nop", assignment=options(delay_slots=True)),
    "nan": loop("add.d $f0, $f0, $f2; mul.d $f4, $f0, $f0; c.lt.d $f4, $f2", "div.d $f2, $f2, $f2"),
    "subnormal": loop("mul.d $f0, $f2, $f4", "l.d $f2, tiny; l.d $f4, third"),

    "handler-retries": Way("main: lw $t0, 1($zero)" + RETRY),
    "handler-skips": loop("teq $zero, $zero", after=SKIP),
    "handler-loops": Way("main: break; .ktext 0x80000180; spin: addiu $k0, $k0, 1; j spin"),
    "stores-to-code": loop("lw $t0, 0($s0); sw $t0, 0($s0)", "la $s0, again", assignment=options(self_modifying=True)),
    "changes-its-code": loop("lw $t0, 0($s0); xori $t0, $t0, 1; sw $t0, 0($s0); changed: ori $t1, $zero, 0",
                             "la $s0, changed", assignment=options(self_modifying=True)),

    "print-char": printing(11, "li $a0, 42"),
    "print-int": printing(1, "move $a0, $s7"),
    "print-hex": printing(34, "move $a0, $s7"),
    "print-string": printing(4, "la $a0, text"),
    "print-float": printing(2, "mtc1 $s7, $f12; cvt.s.w $f12, $f12; sqrt.s $f12, $f12"),
    "print-double": printing(3, "add.d $f12, $f12, $f2", before="l.d $f2, third"),
    "print-zero": printing(3),
    "print-nothing": calling(4, "la $a0, empty"),
    "message-dialog": printing(55, "la $a0, text"),
    "read-at-end": calling(14, "li $a0, 0; la $a1, buffer; li $a2, 16"),
    "read-int-at-end": calling(5, after=SKIP),
    "no-such-syscall": calling(99, after=SKIP),
    "sbrk": calling(9, "li $a0, 0"),
    "sbrk-when-full": calling(9, "li $a0, 4096", after=SKIP),
    "time": calling(30),
    "sleep": calling(32, "li $a0, 10"),
    "midi": calling(33, "li $a1, 100"),
    "random": calling(42, "li $a0, 0; li $a1, 100"),
    "set-seed": calling(40, "li $a0, 1; move $a1, $s7"),
    "open-missing": loop(OPEN.format(0)),
    "open-and-close": calling(16, OPEN.format(0) + "; move $a0, $v0", test=FILE),
    "open-again": loop(OPEN.format(0), test=FILE),
    "read-file-at-end": calling(14, "li $a0, 3; la $a1, buffer; li $a2, 16", before=OPEN.format(0), test=FILE),
    "write-file": printing(15, "li $a0, 3; la $a1, text; li $a2, 1", before=OPEN.format(1)),
    "write-to-nothing": calling(15, "li $a0, -1; la $a1, buffer; li $a2, 1024"),

    "poll-unconnected": loop("lw $t0, 0($s0); andi $t0, $t0, 1", MMIO),
    "poll-keyboard": loop("lw $t0, 0($s0); andi $t0, $t0, 1", MMIO, test={"keys": "a", "stdout": "done"}),
    "poll-and-sleep": calling(32, "lw $t0, 0($s0); li $a0, 10", before=MMIO, assignment=options(mmio=True)),
    "display": loop("lw $t0, 8($s0); andi $t0, $t0, 1; beqz $t0, again; sw $s1, 12($s0)", MMIO + "; li $s1, 42",
                    assignment=options(mmio=True), verdict="output-limit"),
    "timer": loop("nop", MMIO + "; li $t0, 1; sb $t0, 0x13($s0)", RETRY, assignment=options(mmio=True)),
    "bitmap": loop(DRAW, "li $s0, 0x10040000", assignment=BITMAP),
    "bitmap-over-data": loop(DRAW.replace("0x7fff", "3"), "la $s0, text",
                             assignment={"bitmap": BITMAP["bitmap"] | {"base": "static"}}),

    "checks": loop(SUM, "li $s7, 0; li $t1, 0", assignment=options(check=True)),
    "checks-and-calls": loop("li $a0, 1; jal leaf", "li $s7, 0", LEAF, assignment=options(check=True)),
    "profile": loop(SUM, assignment=options(profile=True)),
    "function": loop(SUM, test={"call": "main", "returns": 1}),
    "syscall-rule": calling(30, assignment={"rules": [{"forbid_syscalls": ["sbrk"], "deduct": 1}]}),
    "recursion-rule": loop("jal leaf", after=LEAF, assignment={"rules": [{"no_recursion": "any", "deduct": 1}]}),
    "rule-in-function": loop("jal leaf", after=LEAF,
                             assignment={"rules": [{"forbid": ["mul"], "in": "main", "deduct": 1}]}),
    "silent-under-judge": loop(SUM, test={"judge": "judge.asm"}, judge=JUDGE),
    "asking-a-judge": calling(5, "li $a0, 63; li $v0, 11; syscall", test={"judge": "judge.asm"}, judge=JUDGE),
}
