"""What a launch runs, its console, and how it ends."""
from adapter import MAIN, PROGRAMS, SUM, AdapterCase
from harness import ROOT


class Launch(AdapterCase):
    def test_a_folder_or_any_module_is_the_whole_program(self):
        for program in MAIN.parent, MAIN, SUM:
            self.connect()
            self.launch(program)
            self.ask("configurationDone")
            self.ask("phobos/input", text="4\n")
            self.assertEqual((self.finish(), self.output("stdout")), (3, "Número? 10"))

    def test_an_included_file_is_its_includer_s_program(self):
        self.write("main.asm", '.include "lib/leave.asm"\nmain: leave(6)\n')
        self.launch(self.write("lib/leave.asm", ".macro leave(%n)\n li $a0, %n\n li $v0, 17\n syscall\n.end_macro\n"))
        self.ask("configurationDone")
        self.assertEqual(self.finish(), 6)

    def test_errors_come_with_their_lines_and_it_can_be_tried_again(self):
        path = self.write("a.asm", "main: nop\n addd $t0, $t1, $t2\n lw $t0, {x}\n")
        self.initialize()
        self.assertRegex(self.refusal("launch", program="a.asm"), r"^a.asm:2: .*addd.* \(and 1 more error\)$")
        self.assertEqual([(event["source"]["path"], event["line"]) for event in self.events("output")],
                         [(str(path), 2), (str(path), 3)])
        self.write("a.asm", "main: nop\n")
        self.ask("launch", program="a.asm")

    def test_refusals_name_their_cause(self):
        self.initialize()
        self.assertIn("'program'", self.refusal("launch"))
        self.assertRegex(self.refusal("launch", program="gone.asm"), "gone.asm: .*no such file")
        self.assertIn("max_steps needs", self.refusal("launch", program=str(MAIN), max_steps="many"))
        self.assertIn("'args'", self.refusal("launch", program=str(MAIN), args=[1]))
        self.assertIn("'cwd'", self.refusal("launch", program=str(MAIN), cwd="gone"))
        self.assertIn("launch", self.refusal("attach"))

    def test_settings_in_any_spelling(self):
        path = self.write("a.asm", "main: j over\n li $a0, 7\nover: li $v0, 17\n syscall\n")
        for settings, status in ({}, 0), ({"delay_slots": True}, 7), ({"delaySlots": True}, 7):
            self.connect()
            self.launch(path, **settings)
            self.ask("configurationDone")
            self.assertEqual(self.finish(), status)

    def test_arguments_and_files_beside_the_program(self):
        path = self.write("lab/a.asm", "main: lw $a0, ($a1)\n move $s0, $a0\n li $a1, 1\n li $v0, 13\n syscall\n"
                          "move $a0, $v0\n move $a1, $s0\n li $a2, 3\n li $v0, 15\n syscall\n")
        for arguments, folder in ({}, "lab"), ({"cwd": str(self.folder)}, "."):
            self.connect()
            self.launch(path, args=["out.txt"], **arguments)
            self.ask("configurationDone")
            self.finish()
            self.assertEqual((self.folder / folder / "out.txt").read_text(), "out")

    def test_a_program_cannot_take_the_editor_s_messages(self):
        self.initialize()
        self.write("a.asm", '.include "/dev/stdin"\n')
        self.assertIn("/dev/stdin", self.refusal("launch", program="a.asm"))
        self.write("a.asm", '.data\nname: .asciiz "/dev/stdin"\n.text\nla $a0, name\n li $v0, 13\n syscall\n'
                   "move $a0, $v0\n li $v0, 17\n syscall\n")
        self.ask("launch", program="a.asm")
        self.ask("configurationDone")
        self.assertEqual(self.finish(), 255)

    def test_measures_are_told_at_the_end(self):
        self.launch(PROGRAMS / "count.asm", counts=True)
        self.ask("configurationDone")
        self.finish()
        self.assertIn(self.phobos("run", "--counts", PROGRAMS / "count.asm").stderr.strip(), self.output("console"))

    def test_messages_name_files_from_the_program_s_folder_and_sources_are_absolute(self):
        included = self.write("lib/bad.asm", "lw $t0, 1 # @fault\n")
        self.launch(self.write("lab/a.asm", 'main: nop\n.include "../lib/bad.asm"\n'))
        self.assertTrue(self.break_at(included, "fault")[0]["verified"])
        self.ask("configurationDone")
        self.event("stopped")
        self.move("continue")
        self.assert_at(included, "fault")
        self.assertRegex(self.output("console"), r"^\.\./lib/bad.asm:1:1: error")

    def test_without_debugging_nothing_stops(self):
        for name, settings, status, code in [("never_set.asm", {"check": True}, 0, "uninit-register"),
                                             ("never_set.asm", {"check_fatal": True}, 70, "uninit-register"),
                                             ("misaligned.asm", {}, 70, "misaligned"),
                                             ("count.asm", {"max_steps": 5}, 124, "step-limit")]:
            self.connect()
            self.launch(PROGRAMS / name, noDebug=True, stopOnEntry=True, **settings)
            self.ask("setBreakpoints", source={"path": str(PROGRAMS / name)}, breakpoints=[{"line": 1}])
            self.ask("configurationDone")
            self.assertEqual(self.finish(), status)
            self.assertIn(f"[{code}]", self.output("console"))

    def test_the_end_can_be_a_stop(self):
        self.launch(MAIN)
        self.ask("setExceptionBreakpoints", filters=["end"])
        self.ask("phobos/input", text="1\n")
        self.ask("configurationDone")
        self.assertEqual(self.event("stopped")["description"], "The program has ended")
        self.move("stepBack")
        self.assert_at(MAIN, "exit")
        self.move("continue")
        self.ask("continue", threadId=1)
        self.assertEqual(self.finish(), 3)


class Console(AdapterCase):
    def start(self, program, **arguments):
        self.launch(program, **arguments)
        self.ask("configurationDone")

    def mirrored(self):
        """The console's text after the events so far."""
        for event in self.events("phobos/console"):
            self.units = getattr(self, "units", b"")[:2 * event["keep"]] + event["text"].encode("utf-16-le")
        return self.units.decode("utf-16-le")

    def test_a_line_of_the_debug_console_is_input_and_a_mistyped_number_is_asked_for_again(self):
        self.start(MAIN)
        self.assertEqual(self.event("phobos/inputWanted"), {"kind": "line"})
        self.assertEqual(self.output("stdout"), "Número? ")
        self.ask("evaluate", expression="four", context="repl")
        self.event("phobos/inputWanted")
        self.assertIn("please type a whole number", self.output("stderr"))
        self.ask("evaluate", expression="4", context="repl")
        self.assertEqual((self.finish(), self.output("stdout")), (3, "Número? 10"))

    def test_the_input_can_end(self):
        self.start(MAIN)
        self.ask("phobos/input", end=True)
        self.assertEqual(self.event("stopped")["text"], "input-ended")

    def test_a_key_needs_no_enter(self):
        self.start(self.write("a.asm", "li $v0, 12\n syscall\n move $a0, $v0\n li $v0, 17\n syscall\n"))
        self.assertEqual(self.event("phobos/inputWanted"), {"kind": "key"})
        self.ask("phobos/input", text="é")
        self.assertEqual(self.finish(), ord("é"))

    def test_the_keyboard_gets_keys(self):
        self.start(PROGRAMS / "keys.asm")
        self.event("phobos/keysWanted")
        self.ask("phobos/input", text="wasq")
        self.assertEqual((self.finish(), self.output("stdout")), (0, "wasq"))

    def test_going_back_neither_asks_nor_prints_twice(self):
        self.run_to(MAIN, MAIN, "status", typed="4\n")
        self.move("reverseContinue")
        self.ask("continue", threadId=1)
        self.assertEqual((self.finish(), self.output("stdout")), (3, "Número? 10"))

    def test_a_client_s_own_console_goes_back_with_the_run(self):
        path = self.write("a.asm", MAIN.read_text().replace("Número?", "😀\x1b[2J é") + SUM.read_text().replace(
            "total", "other"))
        self.run_to(path, path, "status", typed="4\n", console="client")
        self.assertEqual(self.mirrored(), "😀 é 4\n10")
        self.break_at(path, "read")
        self.move("reverseContinue")
        self.assertEqual(self.mirrored(), "😀 é ")
        self.ask("continue", threadId=1)
        self.finish()
        self.assertEqual((self.mirrored(), self.output("stdout")), ("😀 é 4\n10", ""))

    def test_a_game_is_as_on_the_command_line(self):
        typed = "".join(f"{number}\n" for number in range(1, 12)) + "q\n"
        self.start(ROOT / "games/guess", seed=5)
        self.ask("phobos/input", text=typed, end=True)
        self.finish()
        self.assertEqual(self.output("stdout"),
                         self.phobos("run", "--seed=5", ROOT / "games/guess", stdin=typed).stdout)
