"""Launching in a dialect, and being told of another."""
from adapter import AdapterCase

RETURNS = "f: jr $ra # @f\nmain: move $t9, $ra\njal f # @call\nli $a0, 4\nli $v0, 1\nsyscall\njr $t9\n"
SPIM = {"dialect": "spim", "title": "SPIM"}


class Dialects(AdapterCase):
    def test_a_refused_launch_names_the_setting(self):
        self.initialize()
        cause = self.refusal("launch", program=str(self.write("a.s", "main: addi $t0, 1\n" + "j $ra\n" * 5)))
        self.assertIn("set the 'dialect' setting to spim", cause)
        self.assertEqual(self.output("stderr").count("error:"), 1)
        self.assertEqual(self.events("phobos/otherDialect"), [SPIM])

    def test_so_does_a_fault(self):
        self.launch(self.write("a.s", RETURNS))
        self.ask("configurationDone")
        self.assertEqual(self.event("stopped")["reason"], "exception")
        self.assertEqual(self.events("phobos/otherDialect"), [SPIM])
        fault, = self.ask("phobos/trouble")["diagnostics"]
        self.assertEqual((fault["code"], fault["otherDialect"]), ("bad-jump", SPIM))

    def test_main_is_the_outermost_frame_and_may_return(self):
        program = self.write("a.s", RETURNS)
        self.run_to(program, program, "f", dialect="spim", check=True)
        self.assertEqual([frame["name"] for frame in self.frames()], ["f", "main"])
        self.move("stepBack")
        self.assert_at(program, "call")
        self.ask("continue", threadId=1)
        self.assertEqual((self.finish(), self.output("stdout")), (0, "4"))

    def test_a_runtime_beside_the_program(self):
        self.write("lab/runtime.s", ".globl __start\n__start: jal entry\nli $v0, 17\nsyscall\n")
        self.launch(self.write("lab/a.s", "entry: li $a0, 3\njr $ra\n"), dialect="spim", exception_file="runtime.s")
        self.ask("configurationDone")
        self.assertEqual(self.finish(), 3)
