"""Completion, signatures and hovers."""
from editor import CAPABLE, EditorCase, edited

PROGRAM = """\
.eqv SIZE 4
.eqv BYTES SIZE
.macro show(%value, %times)
again:  li $a0, %value
.end_macro
.data
count:  .word 1    # how many
.text
main:   nop
"""


class Completion(EditorCase):
    def items(self, line, capabilities=CAPABLE, program=PROGRAM + "{}\n", **params):
        self.text = program.format(line.replace("^", ""))
        editor = self.editing(self.text, capabilities=capabilities)
        marked = program.format(line)
        return editor.ask("completion", "a.asm", marked, **params)["items"]

    def labels(self, line, **options):
        return {item["label"] for item in self.items(line, **options)}

    def test_operations(self):
        for line in "^", "  ad^", "here: ^", "é: a^d $t0":
            labels = self.labels(line)
            self.assertLessEqual({"addi", "blt", ".word", "show"}, labels)
            self.assertFalse({"$t0", "main"} & labels)
        self.assertEqual({label[0] for label in self.labels(".^")}, {"."})

    def test_forms_are_snippets_where_they_can_be(self):
        def inserted(line, **options):
            return [item["textEdit"]["newText"] for item in self.items(line, **options)
                    if item["label"] in ("beq", "show")]
        self.assertEqual(inserted("be^"), ["beq ${1:rs}, ${2:rt}, ${3:label}", "beq ${1:rs}, ${2:imm32}, ${3:label}",
                                           "show(${1:value}, ${2:times})"])
        self.assertEqual(inserted("be^ $t0"), ["beq", "show"])
        self.assertEqual(inserted("be^", capabilities={}), ["beq", "show"])

    def test_operands(self):
        samples = {"$t0", "$f0", "main", "count", "SIZE", "again", "%value", "add", "show"}
        for line, expected in [
            ("add ^", "$t0 SIZE"), ("add.s $f0, $^", "$f0 SIZE"), ("j ^", "main count SIZE"),
            ("beq $t0, -1, m^", "main count SIZE"), ("lw $t0, 4(^)", "$t0 SIZE"), ("la $t0, count+^", "SIZE"),
            (".word 1, ^", "main count SIZE"), ("show(^", "$t0 $f0 main count SIZE"), ("jr $ra ^", ""),
            (".eqv ^", ""), ("li $t0, 1^", ""), ("nop # ^", ""), ("#^", ""), ('.asciiz "a ^"', ""),
            ('.asciiz "a ^', ""), ("li $t0, '^'", ""),
        ]:
            with self.subTest(line=line):
                self.assertEqual(self.labels(line) & samples, set(expected.split()))

    def test_in_a_macro(self):
        program = PROGRAM.replace(".end_macro", "{}\n.end_macro")
        self.assertLessEqual({"again", "%value", "main"}, self.labels("j %^", program=program))

    def test_an_item_replaces_what_has_been_typed(self):
        for line, expected in ("é: move $t^, $a0", "é: move $t0, $a0"), ("move $^$t1", "move $t0$t1"):
            [item] = [item for item in self.items(line) if item["label"] == "$t0"]
            self.assertEqual(edited(self.text, [item["textEdit"]]), PROGRAM + expected + "\n")

    def test_no_instructions_among_data(self):
        for above, expected in [(".data", ".word show"), (".data\n.macro m\n.text\n.end_macro", ".word show"),
                                (".data\n.macro m", ".word show add"), (".data\nx: .text", ".word show add")]:
            self.assertEqual(self.labels(above + "\ny: ^") & {".word", "show", "add"}, set(expected.split()))

    def test_services(self):
        space = {"context": {"triggerKind": 2, "triggerCharacter": " "}}
        for line in "li $v0, ^", "addi $2, $zero, ^":
            numbers = {item["label"]: item["textEdit"]["newText"] for item in self.items(line, **space)}
            self.assertEqual((numbers["print_string"], numbers["exit"]), ("4", "10"))
        self.assertEqual(self.items("li $t0, ^", **space), [])
        self.assertNotIn("exit", self.labels("addi $v0, $t0, ^"))


class Signatures(EditorCase):
    def active(self, line):
        found = self.editing(PROGRAM + line.replace("^", "")).ask("signatureHelp", "a.asm", PROGRAM + line)
        if found:
            signature = found["signatures"][found["activeSignature"]]
            start, end = signature["parameters"][found["activeParameter"]]["label"]
            return signature["label"], signature["label"][start:end]

    def test_the_operand_at_the_cursor(self):
        self.assertEqual(self.active("addi $t0, ^"), ("addi rt, rs, imm16", "rs"))
        self.assertEqual(self.active("lw $t0, -4($s^"), ("lw rt, offset(base)", "offset(base)"))
        self.assertEqual(self.active("show(1, ^"), ("show(%value, %times)", "%times"))
        for line in "add^", "syscall ^", "add # ^":
            self.assertIsNone(self.active(line))


class Hover(EditorCase):
    def hover(self, marked, **options):
        found = self.editing(marked.replace("^", ""), **options).ask("hover", "a.asm", marked)
        return found and found["contents"]["value"]

    def test_an_instruction(self):
        self.assertEqual(self.hover("^jr $ra\n", capabilities={}), "jr rs\n\njump to the address in rs")
        self.assertTrue(self.hover("j^r $ra\n").startswith("```mips\njr rs\n```"))

    def test_what_a_pseudo_instruction_becomes(self):
        """The instructions are those that MARS shows."""
        for line, expansion in [
            ("^li $t0, 100000", "lui $at, 1\nori $t0, $at, 0x86a0"),
            ("^la $a0, m", "lui $at, 0x1001\nori $a0, $at, 4"),
            ("^blt $t0, 5, main", "slti $at, $t0, 5\nbne $at, $zero, 0x00400000"),
        ]:
            self.assertIn(f"\n{expansion}\n", self.hover(f".data\nn: .word 1\nm: .word 2\n.text\nmain: {line}\n"))

    def test_the_expansion_is_last_and_apart_from_the_forms(self):
        text = self.hover("x: ^la $a0, x\n")
        self.assertRegex(text, r"This becomes:\n\n```mips\n[^`]*```$")
        self.assertNotIn("```\n\n```", text)

    def test_an_error_elsewhere_does_not_hide_it(self):
        self.assertIn("addu $t0, $zero, $t1", self.hover("^move $t0, $t1\nwrong ?\n"))
        self.assertNotIn("becomes", self.hover("^la $t0, nowhere\n"))

    def test_services(self):
        for text in ("li $v0, ^4\nsyscall", "^li $v0, 4\nli $a0, 0\nsyscall", "li $v0, 4\nli $a0, 0\n^syscall",
                     ".eqv P 4\nli $v0, ^P\nsyscall", "li $v0, 4\nsyscall\n^syscall", "ori $v0, $0, ^4"):
            self.assertIn("service 4, print_string", self.hover(text), text)
        for text in ("^li $v0, 4\njr $ra", "li $v0, 4\nx: ^syscall", "li $v0, 5\nsyscall\n^syscall",
                     "x: li $v0, 4\njal x\n^syscall", "^li $v1, 4\nsyscall"):
            self.assertNotRegex(self.hover(text), r"service \d", text)

    def test_registers_and_directives(self):
        self.assertIn("$ra ($31): the return address", self.hover("jr ^$31\n"))
        self.assertIn("$status", self.hover("mfc0 $t0, ^$12\n"))
        self.assertIn("zero byte", self.hover('.data\n.as^ciiz ""\n'))

    def test_names(self):
        routine = "jal ^f\n\n#########\n# Adds.\n#   $a0: é\n#########\n.globl f\nf: jr $ra\n"
        self.assertEqual(self.hover(routine, capabilities={}),
                         "f: jr $ra\n\nAdds.\n  $a0: é\n\nA global label at 0x00400004.")
        self.assertIn("how many", self.hover(PROGRAM + "lw $t0, ^count\n"))
        self.assertIn(".eqv SIZE 4", self.hover(PROGRAM + "li $t0, ^BYTES\n"))

    def test_a_comment_stays_text(self):
        self.assertIn("\n`````text\n```` x\n![x](http://example.invalid) <b>\n`````\n",
                      self.hover("# ```` x\n# ![x](http://example.invalid) <b>\n^f: nop\n"))

    def test_nothing_in_comments_strings_or_space(self):
        for text in "nop # ^add", '.data\n.ascii "^add"', "nop  ^  ", "nop\n^":
            self.assertIsNone(self.hover(text))
