"""Steps, breakpoints, pausing, and the stops that faults and findings make."""
from adapter import MAIN, PROGRAMS, SUM, AdapterCase, line_of

COUNT, MACROS = PROGRAMS / "count.asm", PROGRAMS / "macros.asm"


class Steps(AdapterCase):
    def walk(self, *steps):
        for command, path, name in steps:
            self.assertEqual(self.move(command)["reason"], "step")
            self.assert_at(path, name)

    def test_in_over_out_and_back(self):
        self.run_to(MAIN, MAIN, "argument", typed="3\n")
        self.walk(("next", MAIN, "call"), ("next", MAIN, "store"), ("stepBack", MAIN, "call"),
                  ("stepIn", SUM, "enter"), ("stepBack", MAIN, "call"), ("stepIn", SUM, "enter"),
                  ("stepOut", MAIN, "store"))
        self.assertEqual(self.value("$v0"), "6")
        self.ask("stepOut", threadId=1)
        self.assertEqual(self.finish(), 3)

    def test_a_step_back_from_a_breakpoint_is_to_the_line_that_ran_last(self):
        self.run_to(MAIN, MAIN, "store", typed="3\n")
        self.walk(("stepBack", SUM, "return"))
        self.assertEqual([frame["name"] for frame in self.frames()], ["sum", "main"])

    def test_by_instruction(self):
        self.run_to(MAIN, MAIN, "first")
        for command, address in ("stepIn", 0x400004), ("next", 0x400008), ("stepBack", 0x400004):
            self.move(command, granularity="instruction")
            self.assertEqual(int(self.frames()[0]["instructionPointerReference"], 16), address)
        self.move("stepBack")
        self.assertEqual(self.move("stepBack")["description"], "At the start of the program")

    def test_a_macro_is_stepped_like_a_call(self):
        self.run_to(MACROS, MACROS, "first")
        self.walk(("next", MACROS, "use"), ("stepIn", MACROS, "doubles"))
        self.assertEqual([(frame["name"], frame["line"]) for frame in self.frames()],
                         [("macro twice", line_of(MACROS, "doubles")), ("main", line_of(MACROS, "use"))])
        self.walk(("next", MACROS, "calls"), ("next", MACROS, "counts"), ("stepBack", MACROS, "calls"),
                  ("stepOut", MACROS, "again"), ("next", MACROS, "after"))
        self.break_at(MACROS, "doubles")
        self.move("reverseContinue")
        self.assertEqual([frame["line"] for frame in self.frames()],
                         [line_of(MACROS, "doubles"), line_of(MACROS, "again")])

    def test_macros_within_macros_are_entered_one_by_one(self):
        path = self.write("a.asm", ".macro inner\n nop\n.end_macro\n.macro outer\n inner # @first\n inner\n.end_macro\n"
                          "main: outer # @use\n outer\n nop\n")
        self.run_to(path, path, "use")
        lines = []
        for _ in range(4):
            self.move("stepIn")
            lines.append([frame["line"] for frame in self.frames()])
        self.assertEqual(lines, [[5, 8], [2, 5, 8], [6, 8], [2, 6, 8]])
        self.break_at(path, "first")
        self.move("continue")
        self.assertEqual([frame["line"] for frame in self.frames()], [5, 9])

    def test_the_stack_in_pages(self):
        self.run_to(MAIN, SUM, "add", typed="500\n")
        trace = self.ask("stackTrace", threadId=1, startFrame=499, levels=20)
        self.assertEqual(trace["totalFrames"], 501)
        self.assertEqual([(frame["name"], frame["line"]) for frame in trace["stackFrames"]],
                         [("sum", line_of(SUM, "recurse")), ("main", line_of(MAIN, "call"))])


class Breakpoints(AdapterCase):
    def stops(self, **options):
        """What $t0 is at each stop in the loop."""
        self.connect()
        self.launch(COUNT)
        self.assertTrue(self.break_at(COUNT, "body", **options)[0]["verified"])
        self.ask("configurationDone")
        seen = []
        while self.connection.take(lambda m: m.get("event") in ("stopped", "exited"))["event"] == "stopped":
            seen.append(int(self.value("$t0")))
            self.break_at(COUNT, "body", **options)  # as a client does whenever another one changes
            self.ask("continue", threadId=1)
        return seen

    def test_conditions_and_hit_counts(self):
        self.assertEqual(self.stops(condition="$t0 % 4 == 0"), [4, 8])
        for hits, expected in {"8": [8, 9, 10], ">= 9": [9, 10], ">9": [10], "== 3": [3], "%3": [3, 6, 9]}.items():
            self.assertEqual(self.stops(hitCondition=hits), expected)
        self.assertEqual(self.stops(condition="$t0 > 5", hitCondition="==2"), [7])

    def test_a_hit_count_picks_the_same_hits_in_both_directions(self):
        self.launch(COUNT)
        self.ask("setExceptionBreakpoints", filters=["end"])
        self.break_at(COUNT, "body", hitCondition="% 4")
        self.ask("configurationDone")
        self.event("stopped")
        seen = []
        for command in "stepBack", "continue", "continue", "continue", "reverseContinue", "reverseContinue":
            self.move(command)
            seen.append(self.value("$t0"))
        self.assertEqual(seen, ["3", "4", "8", "10", "8", "4"])

    def test_a_condition_on_data_sees_that_module_s_labels(self):
        self.write("lib.asm", ".data\ncount: .word 0\n.text\n.globl f\nf: sw $a0, count\n jr $ra\n")
        main = self.write("main.asm", ".data\ncount: .word 0\n.text\nmain: addi $a0, $a0, 1 # @top\n jal f\n j main\n")
        self.run_to(main, main, "top")
        info = self.ask("dataBreakpointInfo", variablesReference=self.scope("Data")["variablesReference"],
                        name="count (lib.asm)")
        self.ask("setDataBreakpoints", breakpoints=[{"dataId": info["dataId"], "condition": "*count == 3"}])
        self.assertEqual(self.move("continue")["description"], "count was written: 2 -> 3")

    def test_one_moves_to_the_next_line_with_code_or_says_why_it_cannot_be_set(self):
        self.launch(MAIN)
        wishes = [{"line": line_of(MAIN, "argument") - 1}, {"line": 500}, {"line": 9, "condition": "$t0 =="},
                  {"line": 9, "hitCondition": "often"}, {"line": "9"}]
        moved, *failed = self.ask("setBreakpoints", source={"path": str(MAIN)}, breakpoints=wishes)["breakpoints"]
        self.assertEqual((moved["verified"], moved["line"]), (True, line_of(MAIN, "argument")))
        causes = ["no code", "expected a number", "hit count", "whole number", "not part of the program"]
        for answer, cause in zip(failed + self.break_at(COUNT, "body"), causes, strict=True):
            self.assertFalse(answer["verified"])
            self.assertIn(cause, answer["message"])

    def test_by_function_and_by_instruction_in_both_directions(self):
        self.run_to(MAIN, MAIN, "argument", typed="3\n")
        good, bad = self.ask("setFunctionBreakpoints",
                             breakpoints=[{"name": "sum", "condition": "$a0 == 1"}, {"name": "sun"}])["breakpoints"]
        self.assertIn("did you mean 'sum'", bad["message"])
        stop = self.move("continue")
        self.assertEqual((stop["reason"], stop["hitBreakpointIds"]), ("function breakpoint", [good["id"]]))
        self.assertEqual(len(self.frames()), 4)
        self.ask("setInstructionBreakpoints", breakpoints=[{"instructionReference": "0x00400000", "offset": 8}])
        self.assertEqual(self.move("reverseContinue")["reason"], "instruction breakpoint")
        self.assert_at(MAIN, "second")

    def test_on_data(self):
        self.run_to(MAIN, MAIN, "argument", typed="3\n")
        info = self.ask("dataBreakpointInfo", variablesReference=self.scope("Data")["variablesReference"], name="total")
        self.ask("setDataBreakpoints", breakpoints=[{"dataId": info["dataId"], "accessType": "readWrite"}])
        stop = self.move("continue")
        self.assertEqual((stop["reason"], stop["description"]), ("data breakpoint", "total was written: 0 -> 6"))
        self.assertEqual(self.move("continue")["description"], "total was read: 6")

        info = self.ask("dataBreakpointInfo", name="$v0")
        self.ask("setDataBreakpoints", breakpoints=[{"dataId": info["dataId"], "condition": "$v0 == 3"}])
        self.move("reverseContinue")
        self.assert_at(SUM, "add")
        self.assertEqual(self.ask("dataBreakpointInfo", name="$zero"),
                         {"dataId": None, "description": "$zero is always 0"})
        info = self.ask("dataBreakpointInfo", name="0x10010000", asAddress=True, bytes=6)
        self.assertEqual(info["description"], "prompt (6 bytes)")

    def test_one_can_be_set_while_the_program_runs(self):
        path = self.write("a.asm", "main: addiu $t0, $t0, 1\n j main # @jump\n")
        self.launch(path)
        self.ask("configurationDone")
        self.break_at(path, "jump")
        self.event("stopped")
        self.assert_at(path, "jump")


class Pause(AdapterCase):
    ENDLESS = {
        "loop": "main: j main",
        "recursion": "main: jal main",
        "output": '.data\ntext: .asciiz "%s"\n.text\nmain: la $a0, text\n li $v0, 4\n syscall\n j main' % ("x" * 9999),
        "sleep": "main: li $a0, 2000000000\n li $v0, 32\n syscall",
        "input": "main: li $v0, 5\n syscall",
        "handler": "main: break\n.ktext 0x80000180\n eret",
        "keyboard": "main: lw $t0, 0xffff0000\n j main",
    }

    def test_whatever_the_program_is_stuck_in(self):
        for name, source in self.ENDLESS.items():
            for command, settings in ("continue", {}), ("stepOut", {"check": True}), ("continue", {"speed": 1}):
                with self.subTest(name=name, settings=settings):
                    self.connect()
                    self.launch(self.write("a.asm", source + "\n"), stopOnEntry=True, **settings)
                    self.ask("configurationDone")
                    self.event("stopped")
                    self.ask(command, threadId=1)
                    self.ask("threads")
                    self.assertEqual(self.move("pause")["reason"], "pause")
                    self.assertEqual(self.frames(levels=1)[0]["source"]["name"], "a.asm")

    def test_a_read_is_taken_up_again(self):
        self.launch(MAIN)
        self.ask("configurationDone")
        self.event("phobos/inputWanted")
        self.move("pause")
        self.assert_at(MAIN, "read")
        self.ask("next", threadId=1)
        self.event("phobos/inputWanted")
        self.ask("phobos/input", text="5\n")
        self.event("stopped")
        self.assertEqual(self.value("$v0"), "5")


class Trouble(AdapterCase):
    def test_a_fault_is_explained_and_can_be_traced_and_mended(self):
        path = PROGRAMS / "misaligned.asm"
        self.launch(path)
        self.ask("configurationDone")
        stop = self.event("stopped")
        self.assertEqual((stop["reason"], stop["text"]), ("exception", "misaligned"))
        self.assert_at(path, "fault")
        info = self.ask("exceptionInfo", threadId=1)
        self.assertIn(f"misaligned.asm:{line_of(path, 'scores')}: scores starts at", info["description"])
        self.assertIn("help: put .align 2", info["description"])
        self.assertIn("crashed", self.refusal("next", threadId=1))

        self.ask("phobos/origin", expression="$t0")
        self.assertIn("this line writes $t0", self.event("stopped")["description"])
        self.assert_at(path, "address")
        self.assertIn("did not stop at a fault", self.refusal("exceptionInfo", threadId=1))

        self.move("continue")
        self.ask("setExpression", expression="$t0", value="scores + 3")
        self.assertIn("Went back", self.event("stopped")["description"])
        self.ask("continue", threadId=1)
        self.assertEqual(self.finish(), 0)

    def test_continuing_from_a_fault_ends_the_session(self):
        self.launch(PROGRAMS / "misaligned.asm")
        self.ask("configurationDone")
        self.event("stopped")
        self.ask("continue", threadId=1)
        self.assertEqual(self.finish(), 70)

    def test_a_finding_stops_before_its_line_and_only_once(self):
        path = PROGRAMS / "never_set.asm"
        self.launch(path, check=True)
        self.ask("configurationDone")
        self.assertEqual(self.event("stopped")["text"], "uninit-register")
        self.assert_at(path, "finding")
        self.assertEqual(self.value("$a0"), "0")
        self.assertIn("$t5", self.ask("exceptionInfo", threadId=1)["description"])
        self.assertEqual(self.move("next")["reason"], "step")
        self.assert_at(path, "after")
        self.ask("continue", threadId=1)
        self.assertEqual((self.finish(), self.output("stdout")), (0, "1"))
        self.assertEqual(self.output("console").count("[uninit-register]"), 1)
