"""Errors as one types, the text that they come from, and their fixes."""
import os
import random
import threading

from editor import EXIT, EditorCase, covered, edited

EMOJI = '.data\ns: .asciiz "é😀😀" oops\n.text\n' + EXIT


class Diagnostics(EditorCase):
    def test_they_come_and_go_with_the_buffer(self):
        editor = self.editor({"a.asm": "main: j main\n"})
        editor.open("a.asm", "main: j mian\n")
        [error] = editor.problems()["a.asm"]
        self.assertEqual((error["severity"], error["code"], error["source"]), (1, "undefined-label", "phobos"))
        self.assertIn("did you mean 'main'", error["message"])
        editor.replace("a.asm", "mian", "main")
        self.assertEqual(editor.problems(), {})
        editor.replace("a.asm", "j main", "j nowhere")
        self.assertEqual(editor.underlined(), {"a.asm": ["nowhere"]})
        editor.shut("a.asm")
        self.assertEqual(editor.problems(), {})

    def test_a_burst_of_edits_is_checked_once(self):
        editor = self.editing("main: j main\n")
        editor.problems()
        burst = []
        editor.write = burst.append
        for _ in range(5):
            editor.replace("a.asm", "j main", "j mainx")
        del editor.write
        editor.write(b"".join(burst))  # small enough for a pipe to deliver whole
        self.assertEqual(editor.sent("textDocument/publishDiagnostics")["params"]["version"], 6)

    def test_columns_count_utf16(self):
        for text in EMOJI, EMOJI.replace("\n", "\r\n"), EMOJI.replace("\n", "\r"), "\ufeffé: j oops\n":
            with self.subTest(text=text):
                self.assertEqual(self.editing(text).underlined()["a.asm"][-1], "oops")

    def test_files_on_disk_in_other_encodings(self):
        text = '.globl f\n.data\ns: .asciiz "é€" oops\n.text\nf: jr $ra\n'
        for encoding in "utf-16", "cp1252", "utf-8-sig":
            editor = self.editor({"f.asm": text.encode(encoding)})
            editor.open("main.asm", "main: jal f\n" + EXIT)
            errors = [one for one in editor.problems()["f.asm"] if one["severity"] == 1]
            self.assertEqual([covered(text, one["range"]) for one in errors], ["oops"])

    def test_notes_are_links_or_else_lines(self):
        text = "main: nop\nmain: nop\n"
        [linked] = self.editing(text).problems()["a.asm"]
        self.assertEqual([(one["message"], one["location"]["range"]["start"]["line"])
                          for one in linked["relatedInformation"]], [("the first is here", 0)])
        [plain] = self.editing(text, capabilities={}).problems()["a.asm"]
        self.assertNotIn("relatedInformation", plain)
        self.assertIn("note: the first is here (a.asm:1)", plain["message"])

    def test_mistakes_in_macros(self):
        editor = self.editor({"m.inc": ".macro show(%r)\nmove $a0, %r\n.end_macro\n.macro bad\nmvoe\n.end_macro\n"})
        editor.open("a.asm", '.include "m.inc"\nmain: show(2.5)\n')
        self.assertEqual(list(editor.problems()), ["a.asm"])
        editor.replace("a.asm", "show(2.5)", "bad")
        self.assertEqual(editor.underlined(), {"a.asm": ["bad"], "m.inc": ["mvoe"]})

    def test_untitled_and_empty_buffers(self):
        editor = self.editor()
        editor.open("untitled:Untitled-1", "j nowhere\n")
        editor.open("git:/a/b.asm?x", "j elsewhere\n")
        editor.open("new.asm", "")
        self.assertEqual(editor.underlined(), {"untitled:Untitled-1": ["nowhere"], "git:/a/b.asm?x": ["elsewhere"]})

    def test_a_uri_comes_back_as_it_was_spelt(self):
        editor = self.editor()
        uri = self.folder.as_uri() + "/%61%20%c3%a9.asm"
        editor.open(uri, "wrong\n")
        self.assertEqual(editor.sent("textDocument/publishDiagnostics")["params"]["uri"], uri)

    def test_an_included_pipe_is_not_read(self):
        os.mkfifo(self.folder / "pipe.asm")
        self.assertEqual(self.editing('.include "pipe.asm"\nmain: j oops\n').underlined(), {"a.asm": ["oops"]})

    def test_changes_on_disk(self):
        editor = self.editing('.include "defs.h"\nmain: li $t0, N\n')
        for kind, text, wrong in (1, ".eqv N 1\n", []), (2, ".eqv M 1\n", ["a.asm"]):
            editor.problems()
            self.write("defs.h", text)
            editor.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": editor.uri("defs.h"), "type": kind}]})
            self.assertEqual(list(editor.problems()), wrong)
        self.write("defs.h", ".eqv N 2\n")
        editor.notify("textDocument/didSave", {"textDocument": {"uri": editor.uri("a.asm")}})
        self.assertEqual(editor.problems(), {})


class Sync(EditorCase):
    def test_random_edits_match_the_whole_text(self):
        chance = random.Random(1)
        pieces = ["\n", "\r", "\r\n", " ", "nop", '"é😀"', "# 😀", "$t0", "12"]
        editor = self.editing("")
        for _ in range(150):
            changes = []
            for _ in range(chance.randint(1, 4)):
                text = editor.texts["a.asm"]
                cuts = [at for at in range(len(text) + 1) if text[max(at - 1, 0):at + 1] != "\r\n" or at == 0]
                first = chance.randrange(len(cuts))
                end = cuts[min(first + chance.choice([0, 0, 1, 6]), len(cuts) - 1)]
                changes.append(editor.splice("a.asm", cuts[first], end, "".join(chance.choices(pieces, k=2))))
            editor.change("a.asm", changes)
            editor.open("untitled:whole", editor.texts["a.asm"])
            self.assertEqual(editor.ask("semanticTokens/full", "a.asm"),
                             editor.ask("semanticTokens/full", "untitled:whole"))
            editor.shut("untitled:whole")

    def test_positions_past_an_end_mean_the_end(self):
        editor = self.editing("main: j ma\r\nj ma")
        for line in 0, 7:
            place = {"line": line, "character": 99}
            editor.change("a.asm", [{"range": {"start": place, "end": place}, "text": "in"}])
        self.assertEqual(editor.problems(), {})

    def test_a_malformed_change_stops_answers_until_the_text_is_whole(self):
        editor = self.editing("main: nop\n")
        editor.change("a.asm", [{"range": {"start": {"line": 1, "character": 0}, "end": {"line": 0, "character": 0}},
                                 "text": ""}])
        self.assertIn("malformed", editor.sent("window/showMessage")["params"]["message"])
        self.assertEqual(editor.response("textDocument/hover", editor.at("a.asm", "^nop"))["error"]["code"], -32803)
        editor.change("a.asm", [{"text": "main: nop\n"}])
        self.assertIsNotNone(editor.ask("hover", "a.asm", "^nop"))

    def test_limits(self):
        editor = self.editing("#" * (16 << 20) + "\n")
        self.assertIn("16 MiB", editor.sent("window/showMessage")["params"]["message"])
        editor.shut("a.asm")
        burst = []
        editor.write = burst.append
        for number in range(1001):
            editor.open(f"untitled:{number}", "")
        del editor.write
        self.assertIn("1000", self.flood(editor, b"".join(burst))["params"]["message"])

    def flood(self, editor, data):
        """Reads while it writes, so that neither pipe fills."""
        writer = threading.Thread(target=editor.write, args=[data])
        writer.start()
        shown = editor.sent("window/showMessage")
        writer.join()
        return shown


class Fixes(EditorCase):
    TEXT = '# é😀\nmain: j mian\n'

    def actions(self, editor, line=1, **context):
        place = {"line": line, "character": 0}
        return editor.ask("codeAction", "a.asm", range={"start": place, "end": place},
                          context={"diagnostics": [], **context})

    def test_a_fix_mends_its_error(self):
        editor = self.editing(self.TEXT)
        [action] = self.actions(editor)
        self.assertEqual((action["kind"], action["isPreferred"]), ("quickfix", True))
        self.assertEqual(action["diagnostics"], editor.problems()["a.asm"])
        self.assertEqual(action["edit"]["documentChanges"][0]["textDocument"]["version"], 1)
        self.assertEqual(editor.after(action["edit"]), {"a.asm": self.TEXT.replace("mian", "main")})
        self.assertEqual(self.actions(editor, line=0), [])
        self.assertEqual(self.actions(editor, only=["refactor"]), [])

    def test_a_fix_in_another_file_follows_its_buffer(self):
        editor = self.editor({"lib.asm": "f: jr $ra\n", "a.asm": "main:\njal f\n"})
        editor.open("a.asm")
        editor.open("lib.asm")
        editor.problems()
        editor.replace("lib.asm", "f:", "# é\ng: nop\nf:")
        [mended] = [texts["lib.asm"] for action in self.actions(editor)
                    if "lib.asm" in (texts := editor.after(action["edit"]))]
        self.assertRegex(mended, r"g: nop\n\s*\.globl\s+f\nf:")
        editor.replace("lib.asm", editor.texts["lib.asm"], mended)
        self.assertEqual(editor.problems(), {})

    def test_a_closed_file_is_read_again(self):
        editor = self.editor({"m.inc": ".macro m\nmov $t0, $t1\n.end_macro\n"})
        editor.open("a.asm", '.include "m.inc"\nm\n')
        editor.problems()
        self.write("m.inc", ".macro m\n  mov $t0, $t1\n.end_macro\n")
        self.assertEqual(editor.after(self.actions(editor)[0]["edit"]),
                         {"m.inc": ".macro m\n  move $t0, $t1\n.end_macro\n"})
        self.write("m.inc", ".macro m\naddiu $t0, $t1, 1\n.end_macro\n")
        self.assertEqual(self.actions(editor), [])
        self.assertEqual(editor.problems(), {})

    def test_a_closed_file_that_is_not_unicode_is_left_alone(self):
        (self.folder / "lib.asm").write_bytes(b"f: jr $ra # caf\xe9\n")
        [action] = self.actions(self.editing("main:\njal f\n"))
        self.assertNotIn("edit", action)
        self.assertIn("lib.asm is not UTF-8", action["disabled"]["reason"])
        self.assertEqual(self.actions(self.editing("main:\njal f\n", capabilities={"workspace": {"applyEdit": True}})),
                         [])

    def test_an_export_is_offered_where_it_cures(self):
        for caller, other, cures in [("main:", "", True), ("main:", "main: nop\n", False),
                                     ("main: .globl main", "main: nop\n", True),
                                     ("main: .globl main", ".globl main\nmain: nop\n", False),
                                     ("g: .globl g", ".globl g\ng: nop\n", False),
                                     ("main:", ".macro m\nprint: nop\n.end_macro\n", False)]:
            with self.subTest(caller=caller, other=other):
                editor = self.editor({"b.asm": other if "print" in other else other + "print: jr $ra\n"})
                editor.open("a.asm", caller + "\njal print\n")
                self.assertNotRegex(editor.problems()["a.asm"][0]["message"], "name (it|that file) too")
                actions = self.actions(editor)
                self.assertEqual(len(actions), cures)
                if cures:
                    editor.open("b.asm", editor.after(actions[0]["edit"])["b.asm"])
                    self.assertEqual(editor.problems(), {})

    def test_without_literals_it_is_a_command(self):
        editor = self.editing(self.TEXT, capabilities={"workspace": {"applyEdit": True}})
        [command] = self.actions(editor)
        self.assertIn(command["command"], editor.offers["executeCommandProvider"]["commands"])
        editor.request("workspace/executeCommand", {"command": command["command"], "arguments": command["arguments"]})
        changes = editor.sent("workspace/applyEdit")["params"]["edit"]["changes"]
        self.assertEqual(edited(self.TEXT, changes[editor.uri("a.asm")]), self.TEXT.replace("mian", "main"))
