"""The branch history table, against counts worked out on paper and against a model."""
import random

from measured import Measured, column

NESTED = """\
        li      $t0, 3
outer:  li      $t1, 5
inner:  addiu   $t1, $t1, -1
        bnez    $t1, inner              # T T T T N, three times
        addiu   $t0, $t0, -1
        bnez    $t0, outer              # T T N
"""


def branches(outcomes):
    """Each leads to the next instruction, so only its condition tells whether it was taken."""
    return "".join(f"{'beq' if taken else 'bne'} $0, $0, next{i}\nnext{i}: " for i, taken in enumerate(outcomes))


def correct_predictions(outcomes, entries, bits, initial):
    histories, guesses, correct = [[initial] * bits for _ in range(entries)], [initial] * entries, 0
    for word, taken in enumerate(outcomes):
        index = word % entries
        correct += guesses[index] == taken
        histories[index] = histories[index][1:] + [taken]
        if len(set(histories[index])) == 1:
            guesses[index] = taken
    return correct


class Branches(Measured):
    def table(self, source, *options):
        return self.measure(source, "--branches", *options)["branches"]

    def test_nested_loops(self):
        for options, inner, outer in (([], 6, 2),  # wrong on entering and on leaving
                                      (["--branch-initial", "taken"], 5, 1),
                                      (["--branch-history", 2], 5, 3),  # two to learn, then on leaving
                                      (["--branch-history", 2, "--branch-initial", "taken"], 3, 1)):
            table = self.table(NESTED, *options)
            self.assertEqual((table["branches"], table["taken"], table["incorrect"]), (18, 14, inner + outer))
            self.assertEqual(column(table["sites"], "line", "incorrect"), {4: inner, 6: outer})
            self.assertEqual(column(table["table"], "index", "correct"), {3: 15 - inner, 5: 3 - outer})

    def test_branches_that_share_an_entry(self):
        source = "li $t0, 4\nloop: bne $0, $0, loop\n" + "nop\n" * 6 + "addiu $t0, $t0, -1\nbnez $t0, loop\n"
        self.assertEqual(self.table(source, "--branch-entries", 16)["incorrect"], 2)
        self.assertEqual(self.table(source, "--branch-entries", 8)["incorrect"], 6)

    def test_every_condition(self):
        conditions = {"bltz": [-1], "blez": [-1, 0], "bgez": [0, 1], "bgtz": [1], "bltzal": [-1],
                      "bgezal": [0, 1], "beqz": [0], "bnez": [-1, 1]}
        for mnemonic, taken in conditions.items():
            for value in (-1, 0, 1):
                table = self.table(f"li $t0, {value}\n{mnemonic} $t0, next\nnop\nnext: nop", "--delay-slots")
                self.assertEqual((table["branches"], table["taken"]), (1, value in taken), (mnemonic, value))

    def test_jumps_flags_and_the_kernel_are_not_seen(self):
        source = "j a\na: bc1f c\nc: break\n.ktext 0x80000180\nbeq $0, $0, d\nd: li $v0, 10\nsyscall\n"
        self.assertEqual(self.table(source)["branches"], 0)

    def test_as_mars_misreads(self):
        for branch, gap, seen, taken in (("bgtz", 0, 1, 1), ("bgez", 0, 1, 0), ("bltz", 1, 1, 1),
                                         ("bltz", 5, 1, 1), ("bgez", 8, 0, 0), ("bltz", 17, 1, 1)):
            table = self.table(f"{branch} $0, next\n" + "nop\n" * gap + "next: nop", "--branches-as-mars")
            self.assertEqual((table["branches"], table["taken"]), (seen, taken), (branch, gap))

    def test_agrees_with_a_model(self):
        chance = random.Random(11)
        for entries in (8, 16, 32):
            for bits in (1, 2):
                for initial in (False, True):
                    outcomes = [chance.random() < 0.6 for _ in range(500)]
                    table = self.table(branches(outcomes), "--branch-entries", entries, "--branch-history", bits,
                                       "--branch-initial", "taken" if initial else "not-taken")
                    self.assertEqual(table["correct"], correct_predictions(outcomes, entries, bits, initial))
