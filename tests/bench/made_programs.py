"""Random programs in the style of students' work: functions with loops and conditions over a few arrays.
Each ends, and prints what it has computed."""

WORDS = ("the next value index sum count row column array element pointer result print load store check loop "
         "update save restore total largest smallest left right colour score player ball offset").split()
ARRAYS, ARRAY_WORDS = 4, 16


class Writer:
    def __init__(self, random):
        self.random, self.lines, self.labels = random, [], 0

    def words(self, count):
        return " ".join(self.random.choices(WORDS, k=count))

    def emit(self, *statements):
        for statement in statements:
            comment = f"\t# {self.words(4)}" if self.random.random() < 0.4 else ""
            self.lines.append(statement if statement.endswith(":") else f"\t{statement}{comment}")

    def label(self):
        self.labels += 1
        return f"{self.random.choice(WORDS)}_{self.labels}"

    def constant(self):
        return self.random.choice([1, 1, 1, 2, 4, 4, 8, 10, 32, 48, self.random.randrange(1, 200)])

    def variable(self):
        return f"$t{self.random.randrange(4)}"

    def element(self, index):
        """Puts the address of an element in $t5."""
        self.emit(f"andi $t4, {index}, {ARRAY_WORDS - 1}", "sll $t4, $t4, 2",
                  f"la $t5, array{self.random.randrange(ARRAYS)}", "add $t5, $t5, $t4")

    def statement(self, depth):
        choose, a, b = self.random.choice, self.variable(), self.variable()
        kind = choose(["compute"] * 4 + ["load", "store", "print"] + ["if", "if", "loop"] * (depth < 2))
        if kind == "compute":
            self.emit(choose([f"{choose(['addu', 'subu', 'xor', 'mul', 'or'])} {a}, {a}, {b}",
                              f"{choose(['addiu', 'mul', 'xori'])} {a}, {b}, {self.constant()}",
                              f"{choose(['sll', 'sra'])} {a}, {b}, {choose([1, 2, 3])}"]))
        elif kind == "load":
            self.element(b)
            self.emit("lw $t4, 0($t5)", f"addu {a}, {a}, $t4")
        elif kind == "store":
            self.element(b)
            self.emit(f"sw {a}, 0($t5)")
        elif kind == "print":
            self.emit(f"move $a0, {a}", "li $v0, 1", "syscall")
            self.emit(*choose([["la $a0, message", "li $v0, 4"], ["li $a0, 10", "li $v0, 11"]]), "syscall")
        elif kind == "if":
            end = self.label()
            self.emit(f"{choose(['beq', 'bne', 'blt', 'bge', 'bgt'])} {a}, {choose([b, self.constant()])}, {end}")
            self.block(depth + 1)
            self.emit(f"{end}:")
        else:
            start, end, counter = self.label(), self.label(), f"$s{depth}"
            self.emit(f"li {counter}, 0", f"{start}:", f"bge {counter}, {choose([3, 4, 8, 10])}, {end}",
                      f"addu {a}, {a}, {counter}")
            self.block(depth + 1)
            self.emit(f"addi {counter}, {counter}, 1", f"j {start}", f"{end}:")

    def block(self, depth):
        for _ in range(self.random.randrange(1, 4) if depth else 8):
            self.statement(depth)

    def function(self, name):
        self.emit(f"{name}:", "addi $sp, $sp, -8", "sw $s0, 0($sp)", "sw $s1, 4($sp)", "move $t0, $a0",
                  "move $t1, $a1", f"lw $t2, array{self.random.randrange(ARRAYS)}", f"li $t3, {self.constant()}")
        self.block(0)
        self.emit("addu $t0, $t0, $t1", "xor $t2, $t2, $t3", "addu $v0, $t0, $t2", "lw $s0, 0($sp)",
                  "lw $s1, 4($sp)", "addi $sp, $sp, 8", "jr $ra")


def make_functions(random, line_count):
    """The text of each of some functions, which together have at least that many lines."""
    writer, functions = Writer(random), []
    while sum(function.count("\n") for function in functions) < line_count:
        writer.lines, writer.labels = [], random.getrandbits(24)
        writer.function(f"f{random.getrandbits(32):x}")
        functions.append("\n".join(writer.lines) + "\n\n")
    return functions


def make_program_of(functions, random):
    writer = Writer(random)
    writer.emit(".data", "message:", f'.asciiz "{writer.words(4)}\\n"')
    for array in range(ARRAYS):
        writer.emit(f"array{array}:", ".word " + ", ".join(str(random.randrange(100)) for _ in range(ARRAY_WORDS)))
    writer.emit(".text", "main:", "li $s2, 1")
    for function in functions:
        writer.emit("move $a0, $s2", f"li $a1, {writer.constant()}", f"jal {function.split(':')[0]}", "move $s2, $v0")
    writer.emit("move $a0, $s2", "li $v0, 1", "syscall", "li $v0, 10", "syscall")
    return "\n".join(writer.lines) + "\n\n" + "".join(functions)


def make_program(random, line_count):
    return make_program_of(make_functions(random, line_count), random)
