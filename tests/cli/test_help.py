"""phobos help, and the page and examples that come from the same tables."""
import json
import re

import code_pages
from harness import Case


class HelpTest(Case):
    def help(self, *topics):
        return self.phobos("help", *topics).stdout

    def test_each_kind_of_topic(self):
        for topic, expected in [
                ("addi", "addi rt, rs, imm16\n    rt = rs + imm"), ("ADDI", "from -32768 to 32767"),
                ("li", "li rd, imm32    (pseudo-instruction)"), (".asciiz", ".asciiz"), ("asciiz", ".asciiz"),
                ("s3", "must restore it"), ("$31", "return address"), ("syscalls", " 42  random_range"),
                ("syscall", "phobos help syscalls"), ("read_int", "  5  read_int"), ("10", "end the program"),
                ("overrun", "[overrun]"), ("[overrun]", "sw      $zero, 12($t0)"), ("run", "Usage: phobos run"),
                ("mars", "Usage: phobos mars"), ("registers", "$t8-$t9 ($24-$25)"), ("directives", ".end_macro")]:
            with self.subTest(topic):
                self.assertIn(expected, self.help(topic))
        self.assertEqual(self.help("syscall", "4"), self.help("print_string"))
        self.assertIn("phobos help TOPIC", self.help())

    def test_a_slip_gets_a_suggestion(self):
        for typed, meant in [("adii", "addi"), ("sysals", "syscalls"), ("misalinged", "misaligned"),
                             (".asciz", ".ascii"), ("biuld", "build"), ("read_itn", "read_int")]:
            self.assertIn(f"did you mean '{meant}", self.phobos("help", typed, status=64).stderr)
        for typed in ["", "zzzzzzzz", "18", "\x1b[2J"]:
            self.assertRegex(self.phobos("help", typed, status=64).stderr, r"\Aphobos: there is no help on [ -~]*\n\Z")

    def test_lists_fit_the_screen(self):
        for topic in ["instructions", "directives", "registers", "syscalls", "codes"]:
            self.assertLess(max(map(len, self.help(topic).splitlines())), 80, topic)

    def test_the_example_of_every_form_assembles(self):
        mnemonics = re.findall(r"^[ *] ([a-z][\w.]*)", self.help("instructions"), re.M)
        examples = re.findall(r"example: (.*)", self.help(*mnemonics))
        self.assertGreater(len(examples), 200)
        self.write("all.asm", "label:\n" + "\n".join(examples))
        self.assertEqual(self.phobos("build", "all.asm").stderr, "")


class CodesTest(Case):
    def test_the_page_lists_the_codes_as_they_are(self):
        self.assertEqual(code_pages.PAGE.read_text(encoding="utf-8"), code_pages.page(),
                         "run tests/support/code_pages.py")

    def test_the_page_shows_a_real_message(self):
        page = code_pages.PAGE.read_text(encoding="utf-8")
        source, message = re.search(r"```asm\n(.*?)```\n\n```text\n(.*?)```", page, re.S).groups()
        self.assertEqual(self.run_source(source, status=70).stderr, message)

    def test_each_example_earns_its_code(self):
        for name, _, example in code_pages.codes():
            self.assertTrue(example, name)
            if example.startswith("# when"):
                continue
            with self.subTest(name):
                files = re.split(r"^# file: (.*)\n", example, flags=re.M)[1:] or ["prog.asm", example]
                paths = [self.write(f"{name}/{file}", text) for file, text in zip(files[::2], files[1::2])]
                options = " ".join(re.findall(r"^# options: (.*)", example, re.M)).split()
                typed = "".join(re.findall(r"^# input: (.*\n)", example, re.M))
                done = self.phobos("run", "--json", "--check", "--max-steps", 10_000_000, *options,
                                   name if len(paths) > 1 else paths[0], stdin=typed, status=None)
                self.assertIn(name, [json.loads(line)["code"] for line in done.stderr.splitlines()])
