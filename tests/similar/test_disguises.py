"""What a copy can be changed by, and still be found."""
from random import Random

from comparing import Comparing, disguised, disguises, honest_class, made_programs, program

# A function around the lines in question, which have $a0, $a1 and the loaded $t0 to work with.
FRAME = """
.data
before: .word 1
table: .word 2, 3
.text
f:  lw $t0, 0($a2)
    {}
    sw $t1, 4($a2)
done:
    jr $ra
"""

SAME = [
    ("li $t2, 100000; addu $t1, $t0, $t2", "addi $t1, $t0, 50000; addi $t1, $t1, 50000"),
    ("subi $t1, $t0, 3", "addiu $t1, $t0, -3"),
    ("sll $t1, $t0, 2", "add $t1, $t0, $t0; add $t1, $t1, $t1"),
    ("mul $t1, $t0, $a1", "mult $a1, $t0; mflo $t1"),
    ("rem $t1, $t0, $a1", "div $t0, $a1; mfhi $t1"),
    ("sub $t1, $t0, $a1", "neg $t1, $a1; add $t1, $t1, $t0"),
    ("not $t1, $t0", "xori $t1, $t0, 0xffffffff"),
    ("lw $t1, table($t0)", "la $t1, table; add $t1, $t1, $t0; lw $t1, 0($t1)"),
    ("ble $t0, 9, done", "slti $at, $t0, 10; bnez $at, done"),
    ("bgt $t0, $a1, done", "sub $at, $a1, $t0; bltz $at, done"),
    ("beq $t0, $a1, done", "sne $at, $a1, $t0; bnez $at, on; j done; on:"),
    ("xor $t1, $t0, $a1", "sw $t0, -4($sp); lw $at, -4($sp); xor $t1, $at, $a1"),
    ("xor $t1, $t0, $a1", "addi $at, $sp, -4; sw $t0, ($at); lw $at, -4($sp); xor $t1, $at, $a1"),
    ("beq $t0, 0xff0000, done", "li $at, 0xff0000; beq $t0, $at, done"),
    ("xor $t1, $t0, $a1", "la $t9, on; jr $t9; on: xor $t1, $t0, $a1"),
    ("jal g; j on; g: xor $t1, $t0, $a1; jr $ra; on:", "la $t9, g; jalr $t9; j on; g: xor $t1, $t0, $a1; jr $ra; on:"),
    ("xor $t1, $t0, $a1", "j on; li $t0, 5; sw $t0, 8($a2); unused: li $t0, 6; on: xor $t1, $t0, $a1"),
]

DIFFERENT = [
    ("sub $t1, $t0, $a1", "sub $t1, $a1, $t0"),
    ("addi $t1, $t0, 3", "addi $t1, $t0, 4"),
    ("div $t1, $t0, $a1", "rem $t1, $t0, $a1"),
    ("blt $t0, 9, done", "ble $t0, 9, done"),
    ("lw $t1, table", "lw $t1, table+4"),
    ("beq $t0, 0xff0000, done", "beq $t0, 0xfe0000, done"),
    ("lb $t1, 0($t0)", "lw $t1, 0($t0)"),
    ("move $a0, $t0; li $v0, 31; syscall", "li $a0, 60; li $v0, 31; syscall"),
]


class Disguises(Comparing):
    def share(self, first, second):
        """How much of what the first lines compute the second do too."""
        self.compare({"a.s": FRAME.format(first).replace(";", "\n"), "b.s": FRAME.format(second).replace(";", "\n")})
        self.assertEqual([each["error"] for each in self.results["submissions"]], [None, None])
        return self.pair("a", "b")["of_a"]

    def test_other_ways_to_write_the_same(self):
        for first, second in SAME:
            with self.subTest(second):
                self.assertGreaterEqual(self.share(first, second), 0.85)

    def test_what_is_not_the_same(self):
        for first, second in DIFFERENT:
            with self.subTest(second):
                self.assertLess(self.share(first, second), 0.85)

    def test_the_disguises_keep_what_a_program_prints(self):
        """If they broke programs, the benchmarks would measure something else."""
        original = program(3, 300)
        printed = self.run_source(original).stdout
        for step in disguises.HEAVY + disguises.FURTHER:
            with self.subTest(step.__name__):
                copy = disguised(original, [step])
                self.assertNotEqual(copy, disguised(original, []))
                self.assertEqual(self.run_source(copy).stdout == printed, step is not disguises.change_strings)

    def test_each_disguise_on_top_of_the_usual_ones(self):
        for seed, step in enumerate(disguises.FURTHER):
            with self.subTest(step.__name__):
                self.compare({**honest_class(12), "copy.asm": disguised(program(seed), [step] + disguises.HEAVY, seed)})
                self.assertIsNone(self.submissions["copy"]["error"])
                self.assertEqual(self.expect_first("copy", f"s{seed}", 0.55)["method"], "flow")

    def test_functions_that_nothing_calls_with_their_blocks_reordered(self):
        source = "".join(made_programs.make_functions(Random("library"), 400))
        self.compare({"a.asm": source, "b.asm": disguised(source, [disguises.reorder_blocks])})
        self.assertGreater(self.pair("a", "b")["of_a"], 0.85)

    def test_a_copy_among_much_other_code(self):
        random = Random("padded")
        functions = made_programs.make_functions(random, 120)
        padded = made_programs.make_functions(random, 1200) + functions
        self.compare({**honest_class(12), "a.asm": made_programs.make_program_of(functions, random),
                      "b.asm": disguised(made_programs.make_program_of(padded, random))})
        pair = self.expect_first("a", "b", 0.5)
        self.assertGreater(pair["of_a"], 0.8)
        self.assertLess(pair["of_b"], 0.25)

    def test_one_function_in_two_long_programs(self):
        random = Random("part")
        shared = made_programs.make_functions(random, 1)
        a, b = (made_programs.make_program_of(made_programs.make_functions(random, 900) + shared, random) for _ in "ab")
        self.compare({**honest_class(12, 900), "a.asm": a, "b.asm": disguised(b)})
        self.assertTrue(self.expect_first("a", "b", 0.35)["passage"])
        _, first, last, *_ = self.page_data()["pairs"][0]["passages"][0]
        self.assertIn("\n".join(a.split("\n")[first:last + 1]), shared[0])

    def test_arguments_on_the_stack_and_results_in_any_register(self):
        def source(factor):
            return (f"main: li $v0, 5\n syscall\n mul $t0, $v0, {factor}\n xor $t0, $t0, $v0\n addi $sp, $sp, -4\n"
                    "sw $t0, 0($sp)\n jal f\n move $a0, $s7\n li $v0, 1\n syscall\n li $v0, 10\n syscall\n"
                    f"f: lw $s7, 0($sp)\n addi $sp, $sp, 4\n bltz $s7, out\n ori $s7, $s7, {factor + 1}\n out: jr $ra")
        self.compare({"a.s": source(3), "b.s": source(3) + "\n# again", "c.s": source(5).replace("$s7, 6", "$s7, 4"),
                      "d.s": source(3).replace("$s7, 4", "$s7, 8")})
        self.assertEqual(self.pair("a", "b")["of_a"], 1)
        self.assertLess(self.pair("a", "c")["of_a"], 0.9)
        self.assertLess(self.pair("a", "d")["of_a"], 0.9)

    def test_a_program_that_only_leaves_answers_in_registers(self):
        source = ".data\nx: .word 5\n.text\n" + "".join(f"lw $t0, x\n mul $t1, $t0, {n}\n xor $s{n % 8}, $t1, $t0\n"
                                                        for n in range(3, 23))
        self.compare({"a.s": source, "b.s": disguised(source, disguises.LIGHT), "c.s": program(1)})
        self.assertEqual(self.expect_first("a", "b", 0.8)["method"], "flow")
