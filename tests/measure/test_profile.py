"""Instruction counts, the profile and coverage, and where results go."""
import json

from measured import Measured, column

CALLS = """\
.macro  twice(%register)
        addu    %register, %register, %register
        nop
.end_macro
main:   li      $a0, 2
        jal     down
        li      $v0, 10
        syscall
unused: nop
        jr      $ra
down:   beqz    $a0, bottom
        addiu   $sp, $sp, -4
        sw      $ra, ($sp)
        addiu   $a0, $a0, -1
        jal     down
        jal     leaf
        lw      $ra, ($sp)
        addiu   $sp, $sp, 4
bottom: jr      $ra
leaf:   twice($a0)
        jr      $ra
"""
HELLO = "li $v0, 1\nli $a0, 7\nsyscall\n"
EVERYTHING = ["--counts", "--profile", "--coverage", "--cache", "--branches"]


def functions(results):
    return {row["function"]: (row["calls"], row["own"], row["total"]) for row in results["profile"]["functions"]}


class Counts(Measured):
    def test_kinds_formats_and_mnemonics(self):
        counts = self.measure(CALLS, "--counts")["counts"]
        self.assertEqual(counts["instructions"], 30)
        self.assertEqual(column(counts["kinds"], "kind", "count"), {
            "alu": 12, "multiply-divide": 0, "floating-point": 0, "load": 2, "store": 2, "branch": 3,
            "jump": 10, "other": 1})
        self.assertEqual(column(counts["formats"], "format", "count"), {"R": 10, "I": 15, "J": 5})
        self.assertEqual(counts["mnemonics"][0], {"mnemonic": "addiu", "count": 8})
        self.assertEqual(sum(row["count"] for row in counts["mnemonics"]), 30)

    def test_the_kind_of_each_awkward_instruction(self):
        for instruction, kind in (("mul $t0, $t0, $t0", "multiply-divide"), ("mthi $t0", "alu"),
                                  ("mflo $t0", "alu"), ("movf $t0, $t1", "alu"), ("lwc1 $f0, ($sp)", "load"),
                                  ("mtc1 $t0, $f0", "floating-point"), ("c.eq.d $f0, $f2", "floating-point"),
                                  ("mfc0 $t0, $12", "other"), ("tne $0, $0", "other"), ("a: bc1t a", "branch")):
            kinds = self.measure(instruction, "--counts")["counts"]["kinds"]
            self.assertEqual([row["kind"] for row in kinds if row["count"]], [kind], instruction)


class Profile(Measured):
    def test_functions(self):
        self.assertEqual(functions(self.measure(CALLS, "--profile")),
                         {"main": (1, 4, 30), "down": (3, 20, 26), "leaf": (2, 6, 6)})

    def test_a_delay_slot_belongs_to_its_branch(self):
        source = "jal f\nnop\nli $v0, 10\nsyscall\nf: jr $ra\nnop\n"
        self.assertEqual(functions(self.measure(source, "--profile", "--delay-slots")),
                         {"(start)": (1, 4, 6), "f": (1, 2, 2)})

    def test_the_handler_is_a_function(self):
        source = ("main: break\nbreak\nnop\n.ktext 0x80000180\nmfc0 $k0, $14\njal skip\nmtc0 $k0, $14\neret\n"
                  "skip: addiu $k0, $k0, 4\njr $ra\n")
        self.assertEqual(functions(self.measure(source, "--profile")),
                         {"main": (1, 3, 15), "(handler)": (2, 8, 12), "skip": (2, 4, 4)})

    def test_calls_that_never_return(self):
        results = self.measure("a: jal c\nc: jal a\n", "--profile", "--max-steps", 3000000, status=124)
        self.assertEqual(sum(own for _, own, _ in functions(results).values()), 3000000)

    def test_lines_and_coverage(self):
        results = self.measure(CALLS, "--profile", "--coverage")
        lines = results["profile"]["lines"]
        self.assertEqual(lines[0], {"instructions": 4, "runs": 2, "file": "prog.asm", "line": 20})
        self.assertEqual(sum(row["instructions"] for row in lines), 30)
        self.assertEqual(results["coverage"]["files"], [
            {"file": "prog.asm", "lines": 17, "covered": 15, "coverage": 0.882353, "missed": "9-10"}])
        runs = column(results["coverage"]["listing"], "line", "runs")
        self.assertEqual((runs[5], runs[9], runs[11], 2 in runs), (1, 0, 3, False))

    def test_a_file_included_twice_is_one_file(self):
        self.write("part.inc", "nop\n")
        files = self.measure('.include "part.inc"\nnop\n.include "part.inc"\n', "--coverage")["coverage"]["files"]
        self.assertEqual(column(files, "file", "lines"), {"part.inc": 1, "prog.asm": 1})


class Reports(Measured):
    def test_tables(self):
        report = self.run_source(CALLS, *EVERYTHING).stderr
        for text in ("\n  Kind             Count  Share\n  alu                 12  40.0%\n",
                     "\n  down          3   20  66.7%            26   86.7%  prog.asm:11\n",
                     "\n  never     9  unused: nop\n", "\n  Hit rate        75.0%\n", "\n  Taken           1\n"):
            self.assertIn(text, report)

    def test_results_stay_out_of_the_programs_output_unless_asked(self):
        done = self.run_source(HELLO, *EVERYTHING, "--json")
        self.assertEqual(done.stdout, "7")
        self.assertEqual(list(json.loads(done.stderr)), ["counts", "profile", "coverage", "cache", "branches"])
        done = self.run_source(HELLO, "--counts", "--report", "-")
        self.assertEqual((done.stdout[:20], done.stderr), ("7\nInstruction counts", ""))

    def test_a_fault_is_reported_too(self):
        results, message = map(json.loads, self.run_source("nop\nlw $t0, 1($sp)\n", "--counts", "--json",
                                                           status=70).stderr.splitlines())
        self.assertEqual((results["counts"]["instructions"], message["code"]), (2, "misaligned"))

    def test_the_users_text_stays_text(self):
        name = 'a"\x1b[2J.asm'
        self.write(name, "nop # \x1b[31m\n")
        self.assertNotIn("\x1b", self.phobos("run", name, *EVERYTHING, "--trace").stderr)
        results = json.loads(self.phobos("run", name, "--coverage", "--json").stderr)
        self.assertEqual(results["coverage"]["files"][0]["file"], name)

    def test_mistaken_options(self):
        for options, status, complaint in (
                (["--cache-blocks", "6"], 64, "power of two"), (["--cache-ways", "16"], 64, "8 blocks"),
                (["--cache-replacement", "fifo"], 64, "lru or random"), (["--branch-history", "3"], 64, "1 or 2"),
                (["--report", "out"], 64, "something to report"), (["--trace", "--trace-writes"], 64, "choose one"),
                (["--counts", "--report", "out", "--trace-file", "out"], 64, "different files"),
                (["--counts", "--report", "prog.asm"], 64, "will not overwrite"),
                (["--trace-file", "prog.asm"], 64, "will not overwrite"),
                (["--counts", "--report", "/dev/full"], 74, "No space left"),
                (["--trace-file", "nowhere/trace"], 74, "nowhere/trace")):
            self.assertIn(complaint, self.run_source(HELLO, *options, status=status).stderr)
            self.assertEqual([path.read_text() for path in self.folder.iterdir()], [HELLO])
