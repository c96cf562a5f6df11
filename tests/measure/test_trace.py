"""Traces, and the text base that hardware courses need with them."""
import json
import resource

from measured import Measured

WRITES = """\
        ori     $1, $0, 1
        ori     $t2, $0, 0x1234
        sw      $1, 0x1004($0)
        sb      $t2, 0x1006($0)
        swl     $t2, 0x100a($0)
        addu    $0, $1, $1
        mult    $t2, $t2
        movz    $t3, $1, $1
        movn    $t3, $1, $1
        ori     $1, $0, 1
        bltzal  $1, end
        jal     end
end:    sc      $t2, 0($0)
"""
EXPECTED = """\
@00003000: $ 1 <= 00000001
@00003004: $10 <= 00001234
@00003008: *00001004 <= 00000001
@0000300c: *00001004 <= 00340001
@00003010: *00001008 <= 00000012
@00003020: $11 <= 00000001
@00003024: $ 1 <= 00000001
@0000302c: $31 <= 00003030
@00003030: *00000000 <= 00001234
@00003030: $10 <= 00000001
"""
FOREVER = "again: addiu $t0, $t0, 1\nj again\n"


class Trace(Measured):
    def test_writes(self):
        done = self.run_source(WRITES, "--trace-writes", "--memory", "CompactDataAtZero")
        self.assertEqual((done.stdout, done.stderr), ("", EXPECTED))

    def test_a_syscalls_writes(self):
        source = "li $v0, 5\nsyscall\nmove $a1, $v0\nlui $a0, 0x1001\nli $v0, 8\nsyscall\n"
        lines = self.run_source(source, "--trace-writes", stdin="9\nhello\n").stderr.splitlines()
        self.assertEqual(lines[1], "@00400004: $ 2 <= 00000009")
        self.assertEqual(lines[5:], ["@00400014: *10010000 <= 6c6c6568", "@00400014: *10010004 <= 00000a6f"])

    def test_an_instruction_that_traps_writes_nothing(self):
        source = "lw $t0, 1($sp)\n.ktext 0x80000180\nli $k0, 3\n"
        self.assertEqual(self.run_source(source, "--trace-writes").stderr, "@80000180: $26 <= 00000003\n")

    def test_instructions(self):
        self.assertEqual(self.run_source("li $v0, 10\nsh $v0, 2($gp)\nmult $v0, $v0\nsyscall\n", "--trace").stderr, """\
       1  00400000  prog.asm:1          addiu $v0, $zero, 10          $v0 = 0000000a
       2  00400004  prog.asm:2          sh $v0, 2($gp)                *10008000 = 000a0000
       3  00400008  prog.asm:3          mult $v0, $v0                 $hi = 00000000  $lo = 00000064
       4  0040000c  prog.asm:4          syscall
""")

    def test_json(self):
        lines = self.run_source("li $t0, 5\nsc $t0, ($gp)\n", "--trace", "--json").stderr.splitlines()
        self.assertEqual(json.loads(lines[1]), {
            "step": 2, "address": "0x00400004", "word": "0xe3880000", "instruction": "sc $t0, 0($gp)",
            "file": "prog.asm", "line": 2, "registers": {"$t0": "0x00000001"},
            "memory": {"0x10008000": "0x00000005"}})

    def test_among_the_programs_output_it_keeps_its_place_and_its_lines(self):
        done = self.run_source("li $v0, 1\nsyscall\nli $a0, 2\n", "--trace-writes", "--trace-file", "-")
        self.assertEqual(done.stdout, "@00400000: $ 2 <= 00000001\n0\n@00400008: $ 4 <= 00000002\n")

    def test_a_long_trace_to_a_file(self):
        self.run_source(FOREVER, "--trace-writes", "--trace-file", "trace", "--max-steps", 200000, status=124)
        self.assertEqual((self.folder / "trace").read_text().splitlines(),
                         [f"@00400000: $ 8 <= {count:08x}" for count in range(1, 100001)])

    def test_a_full_disk_stops_the_run_and_spares_the_old_file(self):
        self.write("trace", "old")
        done = self.run_source(FOREVER, "--trace-file", "trace", status=74,
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000)))
        self.assertIn("cannot write trace", done.stderr)
        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir()},
                         {"prog.asm": FOREVER, "trace": "old"})


class TextBase(Measured):
    SOURCE = "here: la $t0, here\njal end\nend: nop\n"

    def test_a_trace(self):
        done = self.run_source(self.SOURCE, "--trace-writes", "--text-base", "0xbfc00000",
                               "--memory", "CompactDataAtZero")
        self.assertEqual(done.stderr, "@bfc00000: $ 1 <= bfc00000\n@bfc00004: $ 8 <= bfc00000\n"
                                      "@bfc00008: $31 <= bfc0000c\n")

    def test_a_dump(self):
        self.write("prog.asm", self.SOURCE)
        done = self.phobos("build", "prog.asm", "--text-base", "0x3000", "--dump", ".text", "HexText", "-")
        self.assertEqual(done.stdout.split(), ["3c010000", "34283000", "0c000c03", "00000000"])

    def test_a_base_that_cannot_be(self):
        for options, complaint in ((["0x3002"], "multiple of 4"), (["0x100000000"], "an address"),
                                   (["0", "--memory", "CompactDataAtZero"], "lies in the data")):
            self.assertIn(complaint, self.run_source("nop", "--text-base", *options, status=64).stderr)
