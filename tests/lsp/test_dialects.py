"""The server in other dialects than MARS's, and the fix that chooses one."""
from editor import EXIT, EditorCase, edited

FOR_SPIM = "main: li $a0, 4\n" + "addi $a0, 1\n" * 5 + "j $ra\n"
LINE_2 = {"range": {"start": {"line": 1, "character": 0}, "end": {"line": 1, "character": 0}},
          "context": {"diagnostics": []}}


class TheFix(EditorCase):
    def test_it_follows_the_cure_and_sets_the_dialect(self):
        editor = self.editing(FOR_SPIM)
        error, = editor.problems()["a.asm"]
        self.assertIn("the 'dialect' setting to spim", error["message"])
        cure, choice = editor.ask("codeAction", "a.asm", **LINE_2)
        self.assertEqual((cure.get("isPreferred"), choice.get("isPreferred")), (True, None))
        self.assertEqual(choice["title"], "Use SPIM's dialect")
        self.assertIn(choice["command"]["command"], editor.offers["executeCommandProvider"]["commands"])
        editor.request("workspace/executeCommand", choice["command"])
        self.assertIn('dialect = "spim"', editor.sent("window/showMessage")["params"]["message"])
        self.assertEqual(editor.problems(), {})

    def test_a_client_without_literals_gets_a_command(self):
        editor = self.editing(FOR_SPIM, capabilities={"workspace": {"applyEdit": True}})
        editor.request("workspace/executeCommand", editor.ask("codeAction", "a.asm", **LINE_2)[-1])
        self.assertEqual(editor.problems(), {})

    def test_a_wrong_argument_changes_nothing(self):
        editor = self.editing(FOR_SPIM, settings={"dialect": "spim"})
        for arguments in [], ["vax"], [3]:
            response = editor.response("workspace/executeCommand",
                                       {"command": "phobos.setDialect", "arguments": arguments})
            self.assertIn("mars, spim or mipsy", response["error"]["message"])
        self.assertEqual(editor.problems(), {})


class InADialect(EditorCase):
    def offered(self, dialect, text, marked):
        editor = self.editing(text, settings={"dialect": dialect})
        return {item["label"] for item in editor.ask("completion", "a.asm", marked)["items"]}

    def test_completion_and_help_have_its_words(self):
        words = {"li.s", "push", ".rdata", "print_hex", "print_int"}
        for dialect, has in [("mars", {"print_hex"}), ("spim", {"li.s", ".rdata"}), ("mipsy", {"push"})]:
            offered = self.offered(dialect, "main: \n", "main: ^") | self.offered(dialect, "li $v0, \n", "$v0, ^")
            self.assertEqual(offered & words, has | {"print_int"})
            manual = self.editor(settings={"dialect": dialect}).request("phobos/help", {})
            names = {name for section in manual["sections"] for topic in section["topics"] for name in topic["names"]}
            self.assertEqual(names & words, has | {"print_int"})

    def test_constants_are_names_like_any_other(self):
        editor = self.editing("SIZE = 4 * 2 # bytes\nmain: li $a0, SIZE+1; li $v0, 34\nsyscall\n",
                              settings={"dialect": "spim"})
        self.assertEqual(editor.problems(), {})
        self.assertIn("SIZE = 4 * 2", editor.ask("hover", "a.asm", "SI^ZE+")["contents"]["value"])
        self.assertIn("SPIM has no service 34", editor.ask("hover", "a.asm", "sys^call")["contents"]["value"])
        renamed = editor.after(editor.ask("rename", "a.asm", "SI^ZE+", newName="N"))["a.asm"]
        self.assertEqual(renamed, editor.text("a.asm").replace("SIZE", "N"))
        # SIZE 4 2 comment main li $a0 SIZE 1 li $v0 34 syscall
        self.assertEqual(len(editor.ask("semanticTokens/full", "a.asm")["data"]), 13 * 5)

    def test_formatting_keeps_the_program(self):
        text = "N=2*3\nmain:   push $ra\n  li $a0,N+1\nli $v0,1\n syscall\npop $ra\nli $v0,0\njr $ra\n"
        editor = self.editing(text, settings={"dialect": "mipsy"})
        tidy = edited(text, editor.ask("formatting", "a.asm", options={"tabSize": 8, "insertSpaces": True}))
        self.assertIn("push    $ra", tidy)
        self.assertEqual(self.run_source(tidy, "--dialect", "mipsy").stdout, "7")

    def test_a_runtime_gives_its_labels(self):
        runtime = ".globl __start\n.globl show\n__start: jal main\n" + EXIT + "show: jr $ra\n"
        for name in "runtime.s", "lib/runtime.s":
            editor = self.editor({name: runtime}, settings={"dialect": "spim", "exception_file": name})
            editor.open("a.asm", "main: j show\n")
            self.assertEqual(editor.problems(), {})
            found = editor.ask("definition", "a.asm", "sh^ow")
            self.assertIn(editor.uri(name), str(found))
            editor.open(name)
            self.assertNotIn(1, [each["severity"] for each in editor.problems().get(name, [])])
            (self.folder / name).unlink()

    def test_in_mipsy_a_file_needs_no_globl_to_be_a_module(self):
        editor = self.editor({"b.s": "helper: jr $ra\n"}, settings={"dialect": "mipsy"})
        editor.open("a.s", "main: j helper\n")
        self.assertEqual(editor.problems(), {})
