"""Which files make a program."""
import re

from editor import EXIT, Editor, EditorCase
from harness import ROOT

CALLER = "main: jal f\n" + EXIT
LIBRARY = ".globl f\nf: jr $ra\n"
HANDLER = ".ktext 0x80000180\nla $k0, flag\neret\n"


class Projects(EditorCase):
    def assert_sound(self, files):
        """Each file alone, and then all together, can be open without a message."""
        editor = self.editor(files)
        for name in files:
            editor.open(name)
            self.assertEqual(editor.problems(), {}, name)
            editor.shut(name)
        for name in files:
            editor.open(name)
        self.assertEqual(editor.problems(), {})
        return editor

    def address(self, editor, name, marked):
        return int(re.search(r"at (0x\w+)", editor.ask("hover", name, marked)["contents"]["value"])[1], 16)

    def test_unrelated_programs(self):
        lab = ".globl main\nmain: j loop\nloop: " + EXIT
        self.assert_sound({"lab1.asm": lab, "lab2.asm": lab, "lab3.s": "start: " + EXIT, "lab4.asm": EXIT})

    def test_one_program_s_errors_stay_its_own(self):
        editor = self.editor({"lab1.asm": CALLER, "lab2.asm": "main: oops\n" + LIBRARY})
        editor.open("lab1.asm")
        self.assertEqual(editor.underlined(), {"lab1.asm": ["f"]})

    def test_modules_that_need_one_another(self):
        editor = self.assert_sound({"a.asm": ".globl f\nf: j g\n", "b.asm": ".globl g\ng: lw $v0, n\njr $ra\n",
                                    "z.asm": ".globl n\n.data\nn: .word 1\n.text\n" + CALLER,
                                    "other.asm": "main: nop\n"})
        self.assertEqual(self.address(editor, "a.asm", "^f:"), 0x0040000c)

    def test_a_driver_without_main(self):
        editor = self.assert_sound({"impl.mips": LIBRARY, "runner.mips": "runner: jal f\n" + EXIT})
        self.assertEqual(self.address(editor, "impl.mips", "^f:"), 0x0040000c)

    def test_a_library_of_several_programs(self):
        self.assert_sound({"lib.asm": LIBRARY, "one.asm": CALLER, "two.asm": CALLER})

    def test_included_files_are_checked_with_their_includer(self):
        main = '.eqv N 1\nmain: jal f\ndone: ' + EXIT + '.include "part.asm"\n.include "lib/part.inc"\n'
        editor = self.assert_sound({"main.asm": main, "part.asm": "f: li $t0, N\nj done\n", "lib/part.inc": "j f\n"})
        editor.shut("main.asm")
        editor.replace("lib/part.inc", "j f", "j g")
        self.assertEqual(editor.underlined(), {"lib/part.inc": ["g"]})

    def test_an_include_from_further_off_is_checked_with_an_open_includer(self):
        editor = self.editor({"src/main.asm": 'main: nop\n.include "../lib/part.asm"\n', "lib/part.asm": "j main\n"})
        editor.open("lib/part.asm")
        editor.open("src/main.asm")
        self.assertEqual(editor.problems(), {})

    def test_or_with_one_that_is_in_the_workspace(self):
        editor = self.editor({"src/main.asm": 'main: nop\n.include "../lib/part.asm"\n', "lib/part.asm": "j main\n"})
        editor.open("lib/part.asm")
        folders = [{"uri": editor.uri("src"), "name": "src"}]
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": folders, "removed": []}})
        self.assertEqual(editor.problems(), {})
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders}})
        self.assertEqual(editor.underlined(), {"lib/part.asm": ["main"]})

    def test_a_module_that_no_client_told_of(self):
        editor = self.editor({"old.asm": ""})
        editor.open("a.asm", CALLER)
        self.assertEqual(editor.underlined(), {"a.asm": ["f"]})
        self.write("new.asm", LIBRARY)
        self.write("old.asm", ".globl g\ng: jr $ra\n")
        editor.replace("a.asm", "jal f", "jal f\njal g")
        self.assertEqual(editor.problems(), {})

    def test_a_handler_joins_the_only_program(self):
        editor = self.assert_sound({"main.asm": ".globl flag\n.data\nflag: .word 0\n.text\nmain: " + EXIT,
                                    "handler.asm": HANDLER})
        editor.shut("handler.asm")
        editor.replace("main.asm", ".globl flag", "")
        self.assertEqual(editor.underlined(), {"handler.asm": ["flag"]})

    def test_unsaved_modules_count(self):
        editor = self.editor({"main.asm": CALLER})
        editor.open("main.asm")
        editor.open("new.asm", "f: jr $ra\n")
        self.assertEqual(editor.underlined(), {"main.asm": ["f"]})
        editor.replace("new.asm", "f:", ".globl f\nf:")
        self.assertEqual(editor.problems(), {})
        editor.shut("new.asm")
        self.assertEqual(editor.underlined(), {"main.asm": ["f"]})

    def test_a_choice_of_modules_is_said(self):
        editor = self.editor({"main.asm": CALLER, "fast.asm": LIBRARY, "slow.asm": LIBRARY})
        editor.open("slow.asm")
        self.assertEqual(editor.problems(), {})
        editor.open("main.asm")
        [note] = editor.problems()["main.asm"]
        self.assertEqual(note["severity"], 3)
        self.assertIn("both fast.asm and slow.asm define f", note["message"])

    def test_the_main_setting_chooses_among_programs(self):
        files = {"lib.asm": LIBRARY, "one.asm": CALLER, "two.asm": "nop\n" + CALLER}
        self.assertEqual(self.address(self.editor(files), "lib.asm", "^f:"), 0x0040000c)
        self.assertEqual(self.address(self.editor(settings={"main": "two.asm"}), "lib.asm", "^f:"), 0x00400010)

    def test_a_module_that_nothing_needs_keeps_its_place(self):
        editor = self.assert_sound({"main.asm": CALLER, "dead.asm": ".globl d\nd: j f\n", "lib.asm": LIBRARY})
        self.assertEqual(self.address(editor, "main.asm", "jal ^f"), 0x00400010)

    def test_a_folder_past_the_limit_is_said_to_be(self):
        editor = self.editor({**{f"p{number}.asm": "main: nop\n" for number in range(1000)}, "z.asm": LIBRARY})
        editor.open("a.asm", CALLER)
        self.assertIn("too much source", editor.problems()["a.asm"][0]["message"])
        refusal = editor.response("textDocument/rename", {**editor.at("z.asm", "^f:"), "newName": "g"})
        self.assertIn("too much source", refusal["error"]["message"])

    def test_the_games_are_what_their_folders_assemble(self):
        for game in "dots", "guess":
            folder = ROOT / "games" / game
            listing = self.phobos("build", folder, "--listing").stdout
            editor = Editor(folder)
            self.addCleanup(editor.close)
            editor.start()
            for path in [*folder.glob("*.asm"), *folder.glob("*.inc")]:
                editor.open(path.name)
                self.assertEqual(editor.problems(), {})
                if path.suffix == ".asm":
                    label = re.search(r"\.globl\s+(\w+)", editor.text(path.name))[1]
                    address = self.address(editor, path.name, f"\n^{label}:")
                    self.assertRegex(listing, rf"{address:08x}\b.*\b{label}\b")
                editor.shut(path.name)
