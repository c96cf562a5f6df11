"""Going to any step of a run, replaying it, taking over, and what a client hears on the way."""
from adapter import PROGRAMS, AdapterCase, line_of

TIME = PROGRAMS / "time"


class TimeCase(AdapterCase):
    def start(self, name, typed="", **arguments):
        self.console = ""
        self.launch(TIME / name, console="client", **arguments)
        self.ask("setExceptionBreakpoints", filters=["end"])
        self.ask("phobos/input", text=typed)
        self.ask("configurationDone")

    def play(self, name, typed="", **arguments):
        self.start(name, typed, **arguments)
        return self.event("stopped")["phobos"]

    def seek(self, step):
        return self.move("phobos/seek", step=step)["phobos"]

    def progress(self):
        return self.ask("phobos/progress")

    def shown(self):
        for change in self.events("phobos/console"):
            self.console = self.console[:change["keep"]] + change["text"]
        return self.console


class Stops(TimeCase):
    def test_only_an_end_has_an_ending_and_measures(self):
        end = self.play("count.asm", counts=True)
        self.assertEqual((end["ending"], end["exitStatus"], end["step"]), ("finished", 3, 300007))
        self.assertIn("300", end["measures"])
        before = self.move("stepBack")["phobos"]
        self.assertEqual(set(before), {"step", "address", "place"})
        self.assertEqual((before["step"], before["address"]), (300006, 0x00400024))

    def test_a_finding_and_a_fault_are_records(self):
        path = TIME / "careless.asm"
        self.assertNotIn("ending", self.play(path.name, check=True))
        finding, = self.ask("phobos/trouble")["diagnostics"]
        self.assertEqual((finding["severity"], finding["code"]), ("warning", "uninit-register"))
        self.assertEqual(finding["place"]["path"], str(path))
        self.assertEqual(self.move("continue")["phobos"]["ending"], "fault")
        fault, = self.ask("phobos/trouble")["diagnostics"]
        self.assertEqual((fault["severity"], fault["place"]["line"]), ("error", line_of(path, "crash")))
        self.assertEqual((fault["place"]["column"], fault["place"]["endColumn"]), (9, 25))

    def test_a_launch_says_whether_the_program_is_to_blame(self):
        self.initialize()
        (self.folder / "bad.asm").write_text("main: frob $t0\n")
        ids = [self.response("launch", **arguments)["body"]["error"]["id"]
               for arguments in [{"program": "bad.asm"}, {"program": "none.asm"}, {"program": "bad.asm", "seed": "x"}]]
        self.assertEqual(ids, [6, 5, 5])


class Seeking(TimeCase):
    def test_registers_and_console_follow_in_any_order(self):
        self.play("count.asm")
        self.break_at(TIME / "count.asm", "loop")
        for rounds in [99999, 3, 70000, 69999, 0, 100000]:
            self.assertEqual(self.seek(4 + 3 * rounds)["step"], 4 + 3 * rounds)
            self.assertEqual((self.value("$t0").split()[0], self.shown()), (str(100000 - rounds), "." * rounds))

    def test_it_goes_no_further_than_the_run_has(self):
        self.start("double.asm", "4\n")
        self.event("phobos/inputWanted")
        waiting = self.progress()
        self.assertEqual(waiting["place"]["line"], line_of(TIME / "double.asm", "read"))
        self.assertEqual(self.seek(0)["step"], 0)
        self.assertEqual(self.seek(10**9)["step"], waiting["step"])
        self.assertEqual(self.shown(), "4\n8\n")

    def test_the_end_is_an_end_again(self):
        end = self.play("double.asm", "0\n")
        self.assertNotIn("ending", self.seek(1))
        self.assertEqual(self.seek(end["step"]), end)

    def test_a_finding_and_a_fault_are_explained_again(self):
        self.play("careless.asm", check=True)
        finding, step = self.ask("phobos/trouble"), self.progress()["step"]
        self.assertEqual(self.progress()["furthest"], step)
        end = self.move("continue")["phobos"]
        fault = self.ask("phobos/trouble")
        self.assertEqual(self.progress()["marks"]["finding"], [step])
        for target, trouble in [(0, {"diagnostics": []}), (end["step"], fault), (step, finding)]:
            self.assertEqual(self.seek(target)["step"], target)
            self.assertEqual(self.ask("phobos/trouble"), trouble)

    def test_a_finding_that_an_edit_cures_loses_its_mark(self):
        self.play("careless.asm", check=True)
        self.ask("setExpression", expression="$t5", value="1")
        self.move("continue")
        self.assertEqual(self.progress()["marks"]["finding"], [])

    def test_it_can_stop_at_a_frame_nearby(self):
        self.play("frames.asm")
        self.assertEqual(self.progress()["sleeps"], [[204, 0], [410, 2], [616, 4]])
        steps = [self.move("phobos/seek", step=step, reach=reach)["phobos"]["step"]
                 for step, reach in [(300, 95), (300, 96), (310, 200), (410, 500), (620, 4)]]
        self.assertEqual(steps, [300, 204, 410, 410, 616])

    def test_marks_are_few_and_cover_the_run(self):
        self.play("count.asm")
        marks = self.progress()["marks"]["output"]
        self.assertTrue(128 <= len(marks) <= 256, len(marks))
        self.assertEqual(marks[0], 4)
        self.assertGreater(marks[-1], 297000)


class Replaying(TimeCase):
    def test_old_input_is_replayed_until_the_user_takes_over(self):
        self.play("double.asm", "4\n5\n0\n")
        first, second, third = self.progress()["marks"]["input"]
        self.seek(third + 1)
        self.assertFalse(self.progress()["replaysInput"])
        self.seek(second)
        self.assertTrue(self.progress()["replaysInput"])
        self.move("continue")
        self.assertEqual(self.shown(), "4\n8\n5\n10\n0\n")

        self.seek(second)
        self.ask("phobos/takeOver")
        self.event("phobos/inputWanted")
        now = self.progress()
        self.assertEqual((now["furthest"], now["marks"]["input"], now["replaysInput"]), (second, [first], False))
        self.ask("phobos/input", text="7\n1\n1\n0\nspare")
        self.assertEqual(self.event("stopped")["phobos"]["ending"], "finished")
        self.assertEqual(self.shown(), "4\n8\n7\n14\n1\n2\n1\n2\n0\n")
        self.assertEqual(self.progress()["unreadInput"], "spare")
        self.assertIn("ended", self.refusal("phobos/takeOver"))

    def test_keys_that_are_pressed_during_a_replay_are_ignored(self):
        self.play("echo_keys.asm", "abq")
        self.seek(10)
        self.ask("phobos/speed", speed=1)
        self.ask("continue", threadId=1)
        self.ask("phobos/input", text="z")
        self.event("phobos/inputIgnored")
        self.assertEqual(self.progress()["unreadInput"], "")
        self.ask("phobos/speed", speed="max")
        self.event("stopped")
        self.assertEqual(self.shown(), "abq")

    def test_notes_sound_in_a_replay_and_not_in_a_seek(self):
        end = self.play("tune.asm")
        notes = self.events("phobos/note")
        self.assertEqual([[note[key] for key in ("pitch", "duration", "instrument", "volume")] for note in notes],
                         [[72, 250, 40, 127], [60, 1000, 0, 100], [0, 1, 127, 0]])
        self.move("reverseContinue")
        self.seek(end["step"])
        self.seek(0)
        self.assertEqual(self.events("phobos/note"), [])
        self.move("continue")
        self.assertEqual(self.events("phobos/note"), notes)

    def test_a_plain_client_hears_no_notes(self):
        self.launch(TIME / "tune.asm")
        self.ask("configurationDone")
        self.finish()
        self.assertEqual(self.events("phobos/note"), [])

    def test_it_says_if_the_future_wrote_files(self):
        self.play("save.asm", cwd=str(self.folder))
        self.assertFalse(self.progress()["wroteFilesAhead"])
        self.seek(0)
        self.assertTrue(self.progress()["wroteFilesAhead"])


class Speed(TimeCase):
    def test_a_slow_run_says_where_it_is_and_can_be_hurried(self):
        self.start("count.asm", speed=1)
        self.assertEqual(self.progress()["place"]["path"], str(TIME / "count.asm"))
        self.ask("phobos/speed")
        self.assertEqual(self.event("stopped")["phobos"]["ending"], "finished")
        self.assertIn("instructions a second", self.refusal("phobos/speed", speed=0))


class Dialogs(TimeCase):
    def answer(self, kind, button, text=None, message="Which?"):
        self.assertEqual(self.event("phobos/inputWanted"), {"kind": "dialog", "dialog": kind, "text": message})
        self.ask("phobos/answer", button=button, text=text)

    def results(self):
        return [int(self.value(f"$s{number}").split()[0]) for number in range(4)]

    def test_answers_give_the_statuses_of_mars_and_are_replayed(self):
        cases = [("yes", ("ok", "42"), ("ok", "abc"), [0, 42, 0, 0]),
                 ("no", ("ok", " 4"), ("ok", "abcd"), [1, 0, -1, -4]),
                 ("cancel", ("cancel", "4"), ("close", "a"), [2, 0, -2, -2]),
                 ("close", ("ok", ""), ("ok", ""), [-1, 0, -3, -3])]
        self.start("dialogs.asm", dialogs=True)
        for choice, number, word, expected in cases:
            self.answer("confirm", choice)
            self.answer("input", *number)
            self.answer("input", *word)
            self.answer("warning", "ok")
            self.answer("plain", "close")
            self.answer("information", "ok", message="Which?9")
            self.event("stopped")
            self.assertEqual(self.results(), expected)
            self.seek(0)
            self.move("continue")
            self.assertEqual((self.results(), self.events("phobos/inputWanted")), (expected, []))
            self.seek(0)
            self.ask("phobos/takeOver")

    def test_a_dialog_that_was_paused_opens_again(self):
        self.start("dialogs.asm", dialogs=True)
        self.event("phobos/inputWanted")
        self.move("pause")
        self.assertIn("not waiting", self.refusal("phobos/answer", button="yes"))
        self.ask("continue", threadId=1)
        self.answer("confirm", "no")
        self.answer("input", "ok", "12")
        self.event("phobos/inputWanted")
        self.assertEqual(self.shown(), "Which? [No]\nWhich? 12\n")

    def test_other_clients_are_asked_on_the_console(self):
        self.start("dialogs.asm")
        self.assertEqual(self.event("phobos/inputWanted"), {"kind": "line"})
        self.assertEqual(self.shown(), "Which? [yes/no/cancel] ")


class Display(TimeCase):
    def test_clearing_and_the_cursor_go_both_ways(self):
        self.play("display.asm")
        self.assertEqual(self.shown(), "Y\n  aX")
        self.break_at(TIME / "display.asm", "next")
        screens = []
        while self.move("reverseContinue")["reason"] == "breakpoint":
            screens.insert(0, self.shown())
        self.assertEqual(screens, ["", "o", "ol", "old", "", "n", "ne", "new", "", "\n  a", "\n  ab", "\n  ab",
                                   "\n  aX", "\n  aX"])

    def test_a_picture_outlasts_the_text_that_drew_it(self):
        self.play("overdraw.asm")
        self.assertEqual((self.shown(), self.progress()["consoleIsCut"]), ("#\n o", False))
