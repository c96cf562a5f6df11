"""The requests that the browser IDE adds: the listing, help, and what a file is."""
import base64

from editor import EXIT, EditorCase

WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 100000, "character": 0}}
MACROS = """\
.macro inner
    nop
.end_macro
.macro outer(%n)
    li $t0, %n
    inner
.end_macro
"""


class Listing(EditorCase):
    def lines(self, editor, name="a.asm", **params):
        params = {"textDocument": {"uri": editor.uri(name)}, "range": WHOLE, **params}
        return {line.pop("line"): line for line in editor.request("phobos/listing", params)["lines"]}

    def addresses(self, editor, name="a.asm", **params):
        return {number: [word["address"] - 0x400000 for word in line["words"]]
                for number, line in self.lines(editor, name, **params).items()}

    def test_words_and_data(self):
        lines = self.lines(self.editing(".data\nv: .word 1, 2\n.text\nla $a0, v\n\nsyscall\n"))
        self.assertEqual(list(lines), [1, 3, 5])
        self.assertEqual(lines[1], {"data": {"address": 0x10010000, "size": 8}})
        self.assertEqual([(word["address"], word["word"]) for word in lines[3]["words"]],
                         [(0x400000, 0x3c011001), (0x400004, 0x34240000)])
        self.assertEqual(lines[5], {"words": [{"address": 0x400008, "word": 12, "text": "syscall"}], "omitted": 0})

    def test_only_the_range(self):
        editor = self.editing("nop\nnop\nnop\n")
        middle = {"line": 1, "character": 0}
        self.assertEqual(self.addresses(editor, range={"start": middle, "end": middle}), {1: [4]})
        backwards = {"textDocument": {"uri": editor.uri("a.asm")}, "range": {"start": middle, "end": WHOLE["start"]}}
        self.assertIn("ends before", editor.response("phobos/listing", backwards)["error"]["message"])

    def test_a_line_with_an_error_has_no_words(self):
        editor = self.editing("nop\nj nowhere\n" + EXIT)
        self.assertEqual(list(self.lines(editor)), [0, 2, 3])
        editor.replace("a.asm", "nop", "nowhere: nop")
        self.assertEqual(list(self.lines(editor)), [0, 1, 2, 3])

    def test_a_macro_shows_its_body_while_it_runs(self):
        editor = self.editor({"m.inc": MACROS})
        editor.open("a.asm", '.include "m.inc"\nmain: outer(1)\nouter(2)\n')
        editor.open("m.inc")
        self.assertEqual(self.addresses(editor), {1: [0, 4], 2: [8, 12]})
        self.assertEqual(self.addresses(editor, "m.inc"), {})
        self.assertEqual(self.addresses(editor, "m.inc", pc=0x400008), {1: [12], 4: [8], 5: [12]})

    def test_a_long_macro_is_cut_short(self):
        line = self.lines(self.editing(".macro many\n" + "nop\n" * 40 + ".end_macro\nmany\n"))[42]
        self.assertEqual((len(line["words"]), line["omitted"]), (32, 8))


class Help(EditorCase):
    def setUp(self):
        super().setUp()
        self.server = self.editor()
        self.sections = {section["name"]: section["topics"]
                         for section in self.server.request("phobos/help")["sections"]}

    def topic(self, section, name):
        return next(topic for topic in self.sections[section] if name in topic["names"])

    def test_each_kind(self):
        self.assertEqual(self.topic("instructions", "addi")["parts"][0]["example"], "addi $t2, $t1, -100")
        self.assertEqual([term["name"] for term in self.topic("instructions", "sll")["terms"]], ["rd", "rt", "shamt"])
        self.assertEqual(self.topic("pseudo-instructions", "move")["parts"][0]["becomes"], "addu $t0, $zero, $t1\n")
        self.assertEqual(self.topic("pseudo-instructions", "blt")["parts"][0]["becomes"],
                         "slt $at, $t1, $t2\nbne $at, $zero, label\n")
        self.assertEqual(self.topic("syscalls", "5")["title"], "5 read_int")
        self.assertEqual(self.topic("directives", ".space")["parts"][0]["syntax"], ".space size")
        self.assertEqual(self.topic("registers", "$t3")["title"], "$t0-$t7 ($8-$15)")
        self.assertIn(".space", self.topic("codes", "misaligned")["parts"][0]["example"])

    def test_every_mnemonic_has_a_full_name(self):
        self.assertEqual(self.topic("instructions", "lw")["fullName"], "load word")
        self.assertEqual(self.topic("instructions", "c.eq.s")["fullName"], "compare, floating point")
        topics = self.sections["instructions"] + self.sections["pseudo-instructions"]
        self.assertEqual([topic["title"] for topic in topics if not topic["fullName"][:1].isalpha()], [])

    def test_every_pseudo_instruction_becomes_something(self):
        parts = [part for topic in self.sections["instructions"] + self.sections["pseudo-instructions"]
                 for part in topic["parts"] if "becomes" in part]
        self.assertGreater(len(parts), 90)
        self.assertEqual([part["syntax"] for part in parts if not part["becomes"]], [])

    def test_the_guides_assemble(self):
        self.assertTrue(self.sections["macros"])
        for number, topic in enumerate(self.sections["macros"]):
            self.server.open(f"{number}.asm", topic["parts"][0]["example"] + "\n" + EXIT)
        self.assertEqual(self.server.problems(), {})


class FileKinds(EditorCase):
    def test_decoding(self):
        editor = self.editor()
        text = "# café €\r\n"
        for data, result in [
            (text.encode(), {"text": text, "encoding": "utf-8"}),
            (text.encode("utf-8-sig"), {"text": text, "encoding": "utf-8-bom"}),
            (("\ufeff" + text).encode("utf-16-le"), {"text": text, "encoding": "utf-16le"}),
            (("\ufeff" + text).encode("utf-16-be"), {"text": text, "encoding": "utf-16be"}),
            (text.encode("cp1252"), {"text": text, "encoding": "windows-1252"}),
            (b"", {"text": "", "encoding": "utf-8"}),
            (b"%PDF-1.4", {"format": "a PDF document"}),
        ]:
            self.assertEqual(editor.request("phobos/decode", {"data": base64.b64encode(data).decode()}), result)
        self.assertIn("base64", editor.response("phobos/decode", {"data": "?"})["error"]["message"])

    def test_included_files(self):
        editor = self.editor({"m.inc": MACROS, "input.txt": "5\n"})
        editor.open("a.asm", '.include "m.inc"\n' + EXIT)
        included = [name for name in ("m.inc", "input.txt", "a.asm")
                    if editor.request("phobos/isIncluded", {"textDocument": {"uri": editor.uri(name)}})]
        self.assertEqual(included, ["m.inc"])
