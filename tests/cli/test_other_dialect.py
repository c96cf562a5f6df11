"""What is said of a program that was written for another simulator, and what is not."""
import json

from harness import Case

EXIT = "li $v0, 10\nsyscall\n"
PRINT = "li $v0, 1\nsyscall\n"
RETURNS = "main: li $a0, 4\n" + PRINT + "jr $ra\n"
SLIP = "main: li $a0, 4\naddi $a0, 1\n" + PRINT + EXIT
FOR_SPIM = "main: li $a0, 4\n" + "addi $a0, 1\n" * 20 + PRINT + "j $ra\n"
FOR_PITT = "main: push ra\nli a0, 0b101\nadd a0, a0, a0\nli v0, 1\nsyscall\npop ra\nli v0, 10\nsyscall\n"


class Advice(Case):
    def messages(self, source, *options, **how):
        done = self.run_source(source, "--json", *options, **how)
        return [json.loads(line) for line in done.stderr.splitlines()]

    def codes(self, *arguments, **how):
        """Each code, followed by any dialect that its message names."""
        return [message[key] for message in self.messages(*arguments, **how) for key in ("code", "dialect")
                if key in message]


class NotAssembling(Advice):
    def test_one_note_stands_for_a_flood_in_every_command(self):
        self.write("prog.s", FOR_SPIM)
        for command in [("run",), ("build", "-o", "out"), ("debug", "--plain")]:
            with self.subTest(command):
                said = self.phobos(*command, "prog.s", status=65).stderr
                self.assertEqual((said.count("error:"), said.count("--dialect spim")), (1, 1), said)
                self.assertIn("lines 3, 4, 5, 6, 7, 8, 9, 10 and elsewhere", said)
        self.assertEqual(self.phobos("run", "--dialect", "spim", "prog.s").stdout, "24")

    def test_json_keeps_an_error_and_names_the_dialect(self):
        error, = self.messages(FOR_SPIM, status=65)
        self.assertEqual((error["severity"], error["line"], error["dialect"]), ("error", 2, "spim"))

    def test_a_slip_keeps_its_error_and_its_cure(self):
        error, = self.messages(SLIP, status=65)
        self.assertIn("'addi $a0, $a0, 1'", error["notes"][0]["message"])
        self.assertTrue(error["fixes"])
        self.assertIn("if it is meant for SPIM", error["notes"][-1]["message"])
        self.assertEqual(self.codes(SLIP + "addi $t0, 2\n" * 2, status=65),
                         ["bad-operands", "spim"] + ["bad-operands"] * 2)

    def test_naming_mars_shows_every_error(self):
        self.assertEqual(self.codes(FOR_SPIM, "--dialect", "mars", status=65).count("bad-operands"), 21)

    def test_no_dialect_is_named_unless_it_works(self):
        self.assertNotIn("spim", self.codes(FOR_SPIM + "mvoe $t0, $t1\n", status=65))
        self.assertEqual(self.codes("main: j lop\n", status=65), ["undefined-label"])  # SPIM only warns of it
        self.assertEqual(self.codes(SLIP.replace("main:", ""), status=65), ["bad-operands"])

    def test_mipsy(self):
        source = "main: begin\npush $ra\nli $a0, 2 * 3\n" + PRINT + "pop $ra\nend\nli $v0, 0\njr $ra\n"
        for options in [(), ("--dialect", "spim")]:
            self.assertEqual(self.messages(source, *options, status=65)[0]["dialect"], "mipsy")

    def test_a_pipe_and_an_included_file_are_tried_too(self):
        self.assertIn("--dialect spim", self.phobos("run", "/dev/stdin", stdin=FOR_SPIM, status=65).stderr)
        self.write("more.inc", "addi $t0, 1\n")
        self.assertIn("spim", self.codes(FOR_SPIM + '.include "more.inc"\n', status=65))

    def test_the_stand_ins_suggest_nothing(self):
        for source in FOR_SPIM, RETURNS, FOR_PITT:
            self.write("prog.s", source)
            done = self.phobos("mars", "nc", "prog.s", status=None)
            self.assertNotRegex(done.stdout + done.stderr, "dialect|Pitt")
        self.write("prog.s", "main: push $ra\n")
        self.assertNotIn("dialect", self.phobos("spim", "-file", "prog.s", status=None).stderr)


class Running(Advice):
    def test_a_main_that_returns_keeps_its_explanation(self):
        for options in [(), ("--check",)]:
            fault, = self.messages(RETURNS, *options, status=70)
            self.assertIn("li $v0, 10", fault["notes"][0]["message"])
            self.assertEqual(fault["dialect"], "spim")
        self.write("commands", "run\n")
        self.assertIn("--dialect spim", self.phobos("debug", "prog.asm", "-x", "commands", status=None).stdout)

    def test_a_function_above_main(self):
        source = "get: lw $a0, 0($a0)\njr $ra\nmain: move $a0, $sp\njal get\n" + EXIT
        self.assertEqual(self.codes(source, status=70), ["bad-address", "spim"])

    def test_the_trial_gets_the_input_and_has_no_effect(self):
        asks = "main: li $v0, 5\nsyscall\n"
        self.assertEqual(self.codes(asks + "jr $ra\n", stdin="1\n", status=70), ["bad-jump", "spim"])
        needs_mars = asks + "li $v0, 34\nsyscall\njr $ra\n"
        self.assertEqual(self.codes(needs_mars, stdin="1\n", status=70), ["bad-jump"])
        appends = ('.data\nname: .asciiz "log"\n.text\nmain: la $a0, name\nli $a1, 9\nli $v0, 13\nsyscall\n'
                   "move $a0, $v0\nla $a1, name\nli $a2, 3\nli $v0, 15\nsyscall\n" + RETURNS[5:])
        self.assertEqual(self.run_source(appends, status=70).stdout, "4")
        self.assertEqual((self.folder / "log").read_text(), "log")

    def test_other_faults_get_no_note(self):
        lost = "main: jal f\n" + EXIT + "f: lw $ra, 0($sp)\njr $ra\n"
        for source in ["jr $ra\n", lost, "main: li $v0, 5\nsyscall\n", "main: li $v0, 99\nsyscall\n"]:
            self.assertEqual(len(self.codes(source, status=70)), 1, source)

    def test_an_executable_has_its_dialect_already(self):
        self.write("prog.s", RETURNS)
        self.phobos("build", "prog.s", "-o", "prog.elf")
        self.assertNotIn("dialect", self.phobos("run", "prog.elf", status=70).stderr)

    def test_a_program_for_mars_in_another_dialect(self):
        for dialect in "spim", "mipsy":
            for source, status in [("li $a0, 4\n" + PRINT + EXIT, 65), ("main: li $v0, 34\nsyscall\n" + EXIT, 70)]:
                error, = self.messages(source, "--dialect", dialect, status=status)
                self.assertEqual((error["severity"], error["dialect"]), ("error", "mars"))


class Pitt(Advice):
    def test_its_programs_get_one_error(self):
        error, = self.messages(FOR_PITT, status=65)
        self.assertIn("Pitt's fork of MARS", error["message"])
        self.assertEqual([edit["text"] for edit in error["fixes"][0]["edits"]],
                         ["$ra", "$a0", "$a0", "$a0", "$a0", "$v0", "$ra", "$v0"])
        self.assertGreater(len(self.codes(FOR_PITT, "--dialect", "mars", status=65)), 5)

    def test_others_are_not_taken_for_them(self):
        forgetful = "main: li a0, 1\n" + "add $a0, $a0, t0\n" * 4 + PRINT + EXIT
        labels = "".join(f"t{n}: j t{n}\nmvoe\n" for n in range(5)) + "syscall\n"
        risc_v = "main: li a0, 1\nli a1, 2\nadd a0, a0, a1\nli a7, 1\necall\n"
        for source in ["main: li v0, 10\nsyscall\n", forgetful, labels, risc_v]:
            self.assertNotIn("pitt-mars", self.codes(source, status=65), source)


class CalledMain(Advice):
    def found(self, source, *options, status=0, dialect="spim"):
        return self.messages(source, "--check", "--dialect", dialect, *options, status=status)

    def test_a_sound_main_may_return_and_use_its_arguments(self):
        keeps = ("main: addiu $sp, $sp, -8\nsw $ra, 0($sp)\nsw $s0, 4($sp)\nli $s0, 1\njal f\n"
                 "lw $s0, 4($sp)\nlw $ra, 0($sp)\naddiu $sp, $sp, 8\nli $v0, 0\nf: jr $ra\n")
        for dialect in "spim", "mipsy":
            self.assertEqual(self.found(keeps, dialect=dialect), [])
        self.assertEqual(self.found("main: " + PRINT + "lw $a0, 0($a1)\nli $v0, 4\nsyscall\njr $ra\n"), [])

    def test_it_keeps_the_convention_if_it_returns(self):
        for body, code, status in [("li $s0, 1", "saved-register", 0), ("addiu $sp, $sp, -4", "stack-pointer", 0),
                                   ("jal f", "return-address", 70)]:
            finding, = self.found(f"main: {body}\njr $ra\nf: jr $ra\n", status=status)
            self.assertEqual(finding["code"], code)
            self.assertIn("main returns", finding["message"])
            self.assertEqual(self.found(f"main: {body}\n{EXIT}f: jr $ra\n"), [])

    def test_what_the_start_up_code_leaves_in_v0_is_not_set(self):
        self.assertEqual([each["code"] for each in self.found("main: move $a0, $a1\nsyscall\n" + EXIT)],
                         ["uninit-register"])

    def test_a_runtime_is_not_checked(self):
        self.write("runtime.s", ".globl __start\n.globl pop\n__start: add $t0, $t1, $t2\njal main\n" + EXIT +
                   "pop: li $s0, 1\naddiu $sp, $sp, 4\njr $ra\n")
        source = "main: move $s7, $ra\naddiu $sp, $sp, -4\njal pop\nadd $a0, $t5, 1\n" + EXIT
        finding, = self.found(source, "--exception-file", "runtime.s")
        self.assertEqual((finding["file"], finding["line"]), ("prog.asm", 4))

    def test_no_advice_is_for_mars_alone(self):
        for source in ["f: lw $t0, 0($zero)\njr $ra\nmain: jal f\n" + EXIT, "main: lw $t0, 8\n" + EXIT,
                       "main: move $ra, $zero\njr $ra\n", "main: break\n" + EXIT,
                       "main: addiu $t0, $sp, -2\ns.d $f0, 0($t0)\n" + EXIT]:
            said = self.run_source(source, "--dialect", "spim", status=None).stderr
            self.assertIn("prog.asm", said)
            self.assertNotRegex(said, "MARS|--memory|nothing called|no exception handler|multiple of 8|move main")

    def test_a_main_that_loses_its_return_address_is_told_to_save_it(self):
        source = "main: jal f\njr $ra\nf: jr $ra\n"
        said = self.run_source(source, "--dialect", "spim", "--max-steps", 10000, status=124)
        self.assertIn("save $ra on the stack at the start of main", said.stderr)
