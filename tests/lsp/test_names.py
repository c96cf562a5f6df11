"""Definitions, references, renaming, the outline, colours and formatting."""
from editor import EXIT, EditorCase, covered, edited, lines_of

FILES = {
    "defs.inc": ".eqv N 3\n.macro twice(%r)\nagain: add %r, %r, %r\n.end_macro\n",
    "main.asm": '.include "defs.inc"\nmain: li $a0, N\nloop: twice($a0)\né: jal f # f\nj loop\n',
    "lib.asm": '.include "defs.inc"\n.globl f\nf: li $t0, N\nloop: j loop\n',
}


def places(editor, locations):
    return [(editor.name(one["uri"]), one["range"]["start"]["line"], one["range"]["start"]["character"])
            for one in locations]


class Navigation(EditorCase):
    def test_definitions(self):
        editor = self.editor(FILES)
        for marked, expected in [("jal ^f", ("lib.asm", 2, 0)), ("j loop^", ("main.asm", 2, 0)),
                                 ("$a0, ^N", ("defs.inc", 0, 5)), ("tw^ice", ("defs.inc", 1, 7)),
                                 ('"de^fs', ("defs.inc", 0, 0))]:
            self.assertEqual(places(editor, editor.ask("definition", "main.asm", marked)), [expected])
        self.assertIsNone(editor.ask("definition", "main.asm", "# ^f"))

    def test_references_and_highlights(self):
        editor = self.editor(FILES)
        uses = [("lib.asm", 1, 7), ("lib.asm", 2, 0), ("main.asm", 3, 7)]
        for declared, expected in (True, uses), (False, uses[::2]):
            found = editor.ask("references", "main.asm", "jal ^f", context={"includeDeclaration": declared})
            self.assertEqual(places(editor, found), expected)
        self.assertEqual([(one["range"]["start"]["line"], one["kind"])
                          for one in editor.ask("documentHighlight", "main.asm", "j ^loop")], [(2, 3), (4, 2)])

    def test_a_request_sees_the_edit_before_it(self):
        editor = self.editor(FILES)
        editor.open("lib.asm")
        editor.ask("definition", "main.asm", "jal ^f")
        editor.replace("lib.asm", "f:", "\n\nf:")
        self.assertEqual(places(editor, editor.ask("definition", "main.asm", "jal ^f")), [("lib.asm", 4, 0)])


class Rename(EditorCase):
    def renamed(self, editor, name, marked, new):
        return editor.after(editor.ask("rename", name, marked, newName=new))

    def refusal(self, editor, name, marked, new):
        error = editor.response("textDocument/rename", {**editor.at(name, marked), "newName": new})["error"]
        self.assertEqual(error["code"], -32803)
        return error["message"]

    def test_every_kind_of_name(self):
        editor = self.editor(FILES)
        for name, marked, new, counts in [
            ("main.asm", "jal ^f", "größe", {"main.asm": 1, "lib.asm": 2}),
            ("main.asm", "j ^loop", "top", {"main.asm": 2}),
            ("lib.asm", "^N", "COUNT", {"main.asm": 1, "lib.asm": 1, "defs.inc": 1}),
            ("defs.inc", "^twice", "double_it", {"main.asm": 1, "defs.inc": 1}),
            ("defs.inc", "(^%r", "%which", {"defs.inc": 4}),
        ]:
            old = editor.ask("prepareRename", name, marked)["placeholder"]
            texts = self.renamed(editor, name, marked, new)
            self.assertEqual({file: text.count(new) for file, text in texts.items()}, counts)
            self.assertEqual({file: text.replace(new, old) for file, text in texts.items()},
                             {file: FILES[file] for file in counts})

    def test_in_every_program_that_shares_the_name(self):
        lab = '.include "m.asm"\nmain: finish\ndone: ' + EXIT
        editor = self.editor({"m.asm": ".macro finish\nj done\n.end_macro\n", "a.asm": lab, "b.asm": lab,
                              "c.asm": "main: j done\ndone: " + EXIT})
        self.assertEqual(sorted(self.renamed(editor, "a.asm", "^done", "end")), ["a.asm", "b.asm", "m.asm"])
        self.write("b.asm", lab + "end: nop\n")
        self.assertIn("b.asm", self.refusal(editor, "a.asm", "^done", "end"))

    def test_refusals(self):
        editor = self.editor(FILES)
        for new, reason in [("add", "instruction"), ("$t0", "register"), ("2x", "digit"), ("a b", "letters"),
                            ("", "empty"), ("main", "taken by the label at main.asm:2"), ("N", "taken")]:
            self.assertIn(reason, self.refusal(editor, "main.asm", "j ^loop", new))
        self.assertIn("can be renamed", self.refusal(editor, "main.asm", "^jal", "call"))

    def test_a_name_that_would_be_captured(self):
        editor = self.editor({"main.asm": "main: jal f\nlocal: " + EXIT, "lib.asm": ".globl f\nf: jr $ra\n"})
        self.assertIn("would change the program", self.refusal(editor, "lib.asm", "^f:", "local"))

    def test_a_name_that_would_move_the_entry(self):
        editor = self.editing(".globl main\nf: jr $ra\nmain: " + EXIT)
        self.assertIn("would change the program", self.refusal(editor, "a.asm", "^main:", "start"))

    def test_the_entry_is_guarded_despite_an_error(self):
        for line in "jr $ra\naddi $t0,", "jr $r":
            editor = self.editing(f".globl main\nf: {line}\nmain: " + EXIT)
            self.assertIn("starts", self.refusal(editor, "a.asm", "^main:", "start"))

    def test_in_includers_throughout_the_workspace(self):
        lab = '.include "../lib/m.asm"\nmain: li $t0, N\n'
        files = {"lib/m.asm": ".eqv N 4\n", "one/a.asm": lab, "two/b.asm": lab,
                 "three/c.asm": '.INCLUDE "c.inc"\nli $t1, N\n', "three/c.inc": lab}
        root = self.folder.as_uri()
        for workspace in {"rootUri": root}, {"workspaceFolders": [{"uri": root + "/", "name": "w"}]}:
            for name in "one/a.asm", "lib/m.asm":
                editor = self.editor(files, **workspace)
                editor.open(name)
                self.assertEqual(set(self.renamed(editor, name, " ^N", "M")), set(files))

    def test_without_a_workspace_in_includers_below_the_file(self):
        lab = '.include "../m.asm"\nmain: li $t0, N\n'
        files = {"m.asm": ".eqv N 4\n", "one/a.asm": lab, "two/b.asm": lab}
        for name in files:
            self.assertEqual(set(self.renamed(self.editor(files), name, " ^N", "M")), set(files))

    def test_a_workspace_past_the_limit(self):
        editor = self.editor({"m.asm": ".eqv N 4\n", "a.asm": '.include "m.asm"\nmain: li $t0, N\nx: j x\n'})
        for number in range(5000):
            (self.folder / str(number)).mkdir()
        self.assertIn("too much source", self.refusal(editor, "a.asm", "^N", "M"))
        self.assertEqual(list(self.renamed(editor, "a.asm", "^x:", "y")), ["a.asm"])

    def test_a_closed_file_that_is_not_unicode(self):
        editor = self.editor({"a.asm": "main: jal f\n", "lib.asm": ".globl f\nf: jr $ra # é\n"})
        self.assertIn("lib.asm", self.renamed(editor, "a.asm", "jal ^f", "g"))
        (self.folder / "lib.asm").write_bytes(b".globl f\nf: jr $ra # \xe9\n")
        self.assertIn("lib.asm is not UTF-8", self.refusal(editor, "a.asm", "jal ^f", "g"))
        editor.open("lib.asm", ".globl f\nf: jr $ra # é\n")
        self.assertIn("lib.asm", self.renamed(editor, "a.asm", "jal ^f", "g"))

    def test_an_untitled_buffer_is_called_by_its_name(self):
        editor = self.editor()
        editor.open("untitled:Untitled-2", "x: nop\ny: nop\n")
        self.assertIn(" at Untitled-2:2", self.refusal(editor, "untitled:Untitled-2", "^x:", "y"))

    def test_despite_an_error_elsewhere(self):
        editor = self.editing("top: oops\nj top\n", capabilities={})
        self.assertEqual(self.renamed(editor, "a.asm", "^top", "a"), {"a.asm": "a: oops\nj a\n"})


class Outline(EditorCase):
    TEXT = (".eqv N 1\n.macro m(%x)\nin: nop\n.end_macro\n.data\nv: .word 1\n2\n.text\n"
            "main: jal f\nloop: nop\nj loop\n\n# About f.\nf: jr $ra\n")

    def test_as_a_tree(self):
        def shape(symbols):
            return [(one["name"], one["kind"], one["range"]["start"]["line"], one["range"]["end"]["line"],
                     *shape(one.get("children", []))) for one in symbols]
        self.assertEqual(shape(self.editing(self.TEXT).ask("documentSymbol", "a.asm")), [
            ("N", 14, 0, 0), ("m", 6, 1, 3, ("in", 8, 2, 2)), ("v", 13, 5, 6),
            ("main", 12, 8, 10, ("loop", 8, 9, 10)), ("f", 12, 13, 13)])

    def test_data_has_all_its_lines(self):
        text = ".data\narr:\n.word 1\n.space 4\n.align 2\nend: .byte 1\n.text\n"
        self.assertEqual([one["range"]["end"]["line"] for one in self.editing(text).ask("documentSymbol", "a.asm")],
                         [3, 5])

    def test_as_a_list(self):
        symbols = self.editing(self.TEXT, capabilities={}).ask("documentSymbol", "a.asm")
        self.assertEqual([(one["name"], one.get("containerName")) for one in symbols if "location" in one], [
            ("N", None), ("m", None), ("in", "m"), ("v", None), ("main", None), ("loop", "main"), ("f", None)])


class Colours(EditorCase):
    TEXT = '.eqv N 1\n.data\nsé: .ascii "😀" "b" # é\n.text\nb: la $t0, sé\nb b\n'

    def decoded(self, editor, data):
        legend = editor.offers["semanticTokensProvider"]["legend"]
        line = start = 0
        for down, along, size, kind, modifiers in zip(*[iter(data)] * 5):
            line, start = line + down, along + (0 if down else start)
            word = covered(self.TEXT, {"start": {"line": line, "character": start},
                                       "end": {"line": line, "character": start + size}})
            yield " ".join([word, legend["tokenTypes"][kind],
                            *(name for bit, name in enumerate(legend["tokenModifiers"]) if modifiers >> bit & 1)])

    def test_every_word(self):
        editor = self.editing(self.TEXT)
        self.assertEqual(list(self.decoded(editor, editor.ask("semanticTokens/full", "a.asm")["data"])), [
            ".eqv modifier", "N variable declaration readonly", "1 number", ".data modifier",
            "sé variable declaration", ".ascii modifier", '"😀" string', '"b" string', "# é comment", ".text modifier",
            "b function declaration", "la keyword", "$t0 variable defaultLibrary", "sé variable",
            "b keyword", "b function"])
        last = {"start": {"line": 5, "character": 0}, "end": {"line": 6, "character": 0}}
        self.assertEqual(list(self.decoded(editor, editor.ask("semanticTokens/range", "a.asm", range=last)["data"])),
                         ["b keyword", "b function"])


class Formatting(EditorCase):
    TEXT = '.data\r\ns: .asciiz "é😀  x"   # é\r\n.text\r\nmain: la $a0,s\r\n  li   $v0,4\r\nsyscall'
    OPTIONS = {"tabSize": 8, "insertSpaces": True}

    def formatted(self, text, **options):
        return edited(text, self.editing(text).ask("formatting", "a.asm", options={**self.OPTIONS, **options}))

    def code(self, text):
        self.write("code.asm", text)
        return [self.phobos("mars", "nc", "a", "dump", segment, "HexText", "/dev/stdout", "code.asm").stdout
                for segment in (".text", ".data")]

    def test_the_code_stays_and_the_result_is_stable(self):
        tidy = self.formatted(self.TEXT)
        self.assertNotEqual(tidy, self.TEXT)
        self.assertEqual(self.code(tidy), self.code(self.TEXT))
        self.assertEqual(self.code(tidy)[0].split(), ["3c011001", "34240000", "24020004", "0000000c"])  # as in MARS
        self.assertEqual(self.editing(tidy).ask("formatting", "a.asm", options=self.OPTIONS), [])

    def test_options(self):
        self.assertIn("\t", self.formatted(self.TEXT, insertSpaces=False))
        self.assertTrue(self.formatted(self.TEXT, insertFinalNewline=True).endswith("syscall\r\n"))
        self.assertTrue(self.formatted("nop\n\n\n", trimFinalNewlines=True).endswith("nop\n"))
        for text in "nop\n  \n\t\n", "nop\n\n  ":
            self.assertEqual(self.formatted(text, trimFinalNewlines=True), self.formatted("nop\n"))
        self.assertEqual(self.formatted("\ufeffx:li $t0,1\n"), "\ufeff" + self.formatted("x:li $t0,1\n"))

    def test_a_range(self):
        span = {"start": {"line": 4, "character": 0}, "end": {"line": 5, "character": 0}}
        edits = self.editing(self.TEXT).ask("rangeFormatting", "a.asm", range=span, options=self.OPTIONS)
        expected = lines_of(self.TEXT)
        expected[4] = lines_of(self.formatted(self.TEXT))[4]
        self.assertEqual(edited(self.TEXT, edits), "".join(expected))
