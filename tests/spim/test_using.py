"""What phobos adds to SPIM's and mipsy's runs: explanations, refusals, the debugger, executables and grading."""
import json
from pathlib import Path

from harness import Case

HERE = Path(__file__).parent
IGNORED = "  Exception 4  [Address error in inst/data fetch]  occurred and ignored\n"
RETURNS = "other: nop\nmain: li $v0, 7\njr $ra\n"


def reading(*services):
    """A program that prints what each service reads."""
    return "main:\n" + "".join(f"li $v0, {number}\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\n"
                               "li $a0, 32\nli $v0, 11\nsyscall\n" for number in services) + "li $v0, 0\njr $ra\n"


class Native(Case):
    def test_ignored_faults_are_explained_without_a_flood(self):
        source = "main: li $t2, 50\nagain:\n" + "lw $t0, 1($gp)\n" * 5 + "addi $t2, -1\nbgtz $t2, again\njr $ra\n"
        done = self.run_source(source, "--dialect", "spim")
        self.assertEqual(done.stdout, IGNORED * 250)
        self.assertEqual(done.stderr.count("warning: cannot load a word at 0x10008001"), 3)

    def test_a_failed_syscall_is_explained_although_there_is_a_handler(self):
        source = "main: li $v0, 77\nsyscall\n.ktext 0x80000180\neret\n"
        for dialect in "spim", "mipsy":
            self.assertIn("there is no syscall 77", self.run_source(source, "--dialect", dialect, status=None).stderr)

    def test_a_missing_entry_is_named(self):
        self.assertIn("starts at 'main'", self.run_source("nop\n", "--dialect", "spim", status=65).stderr)
        done = self.run_source(RETURNS, "--dialect", "spim", "--no-exception-file", status=65)
        self.assertIn("starts at '__start'", done.stderr)

    def test_the_debugger_sees_only_the_program(self):
        self.write("prog.asm", RETURNS)
        said = self.phobos("debug", "--dialect", "spim", "prog.asm", stdin="continue\nback\n").stdout
        self.assertRegex(said, r"(?s)^=> prog.asm:2 .*exited with status 0.*=> prog.asm:3 ")

    def test_an_executable_keeps_its_dialect(self):
        self.write("prog.asm", "main: lw $t0, 1($gp)\njr $ra\n")
        self.phobos("build", "--dialect", "spim", "-o", "prog.elf", "prog.asm")
        self.assertEqual(self.phobos("run", "prog.elf").stdout, IGNORED)

    def test_a_dump_starts_at_the_programs_code(self):
        self.write("prog.asm", "main: jr $ra\n")
        done = self.phobos("build", "--dialect", "spim", "--dump", ".text", "HexText", "-", "prog.asm")
        self.assertEqual(done.stdout, "03e00008\n")

    def test_text_outside_ascii_comes_out_whole(self):
        source = '.data\ns: .asciiz "é €"\n.text\nmain: la $a0, s\nli $v0, 4\nsyscall\njr $ra\n'
        self.assertEqual(self.run_source(source, "--dialect", "spim").stdout, "é €")

    def test_a_runtime_is_found_beside_the_main_file(self):
        self.write("work/runtime.asm", (HERE / "runtime.asm").read_text())
        self.write("work/prog.asm", "main: j greet\n")
        for name in "work/prog.asm", "work":
            done = self.phobos("run", "--dialect", "spim", "--exception-file", "runtime.asm", name)
            self.assertEqual(done.stdout, "hello from the runtime\n")

    def test_mipsy_exits_with_what_main_returns(self):
        self.run_source(RETURNS, "--dialect", "mipsy", status=7)

    def test_mipsy_reads_words(self):
        done = self.run_source(reading(5, 5, 12, 5, 5, 12), "--dialect", "mipsy", stdin="1 2\r\n a\nxy 3")
        self.assertEqual(done.stdout, "1 2 97 3 0 0 ")
        self.assertIn("please type a whole number", done.stderr)


class Command(Case):
    def test_what_cannot_be_honoured_is_refused(self):
        self.write("late.asm", "main: lw $t0, 0($gp)\naddu $t1, $t0, $t0\njr $ra\n")
        for words, status, cause in [([], 64, "prompt"), (["-execute", "a.out"], 64, "-execute"),
                                     (["-ldata", "much", "-file", "late.asm"], 64, "'much'"),
                                     (["-delayed_loads", "-file", "late.asm"], 64, "late.asm:1"),
                                     (["-file", "none.asm"], 66, "none.asm"),
                                     (["-ef", "none.s", "-file", "late.asm"], 255, "none.s")]:
            with self.subTest(words):
                self.assertIn(cause, self.phobos("spim", *words, status=status).stderr)

    def test_the_banner_ends_with_what_was_loaded(self):
        self.write("prog.asm", RETURNS)
        self.assertRegex(self.phobos("spim", "-file", "prog.asm").stdout, r"\A(.*\n){4}Loaded: .*\n\Z")


class Grading(Case):
    def passes(self, assignment, source):
        self.write("assignment.yaml", "name: lab\n" + assignment)
        self.write("prog.asm", source)
        return self.phobos("test", status=None)

    def test_a_function_needs_no_main_but_a_program_does(self):
        source = "twice: add $v0, $a0, $a0\njr $ra\n"
        opening = "options: {dialect: spim, check: true}\ntests:\n"
        done = self.passes(opening + "- {name: t, call: twice, args: [4], returns: 8}\n", source)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("starts at 'main'", self.passes(opening + "- {name: t, stdout: ''}\n", source).stdout)

    def test_a_runtime_is_supplied(self):
        self.write("course/trap.handler", (HERE / "runtime.asm").read_text())
        rest = ("options: {dialect: spim, exception_file: course/trap.handler}\n"
                "tests:\n- {name: t, stdout: hello from the runtime}\n")
        done = self.passes(rest, "main: j greet\n")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("cannot read trap.handler", self.passes(rest.replace("course/", ""), "main: j greet\n").stderr)

    def test_the_use_of_an_undefined_label_is_named_as_the_fault(self):
        done = self.passes("options: {dialect: spim}\ntests:\n- {name: t, stdout: ''}\n", "main: lw $t0, table\n")
        self.assertIn("error: this instruction uses a label that is not defined", done.stdout)

    def test_the_sandbox_has_the_same_files(self):
        source = (HERE / "runs/files.asm").read_text() + (HERE / "show.asm").read_text()
        real = self.run_source(source, "--dialect", "spim").stdout  # which test_runs.py compares with spim's
        (self.folder / "f.txt").unlink()
        done = self.passes(f"options: {{dialect: spim}}\ntests:\n- {{name: t, stdout: {json.dumps(real)}}}\n", source)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
