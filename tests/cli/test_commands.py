"""The command line itself: help, mistakes in it, and files that cannot be used."""
import contextlib
import os
import re
import resource
import select
import subprocess
import time

from harness import PHOBOS, TIMEOUT_SECONDS, Case, width_of

HELLO = '.data\ntext: .asciiz "hi"\n.text\nla $a0, text\nli $v0, 4\nsyscall\nli $v0, 10\nsyscall\n'
CHATTER = "li $v0, 1\nagain: syscall\nj again\n"


class Help(Case):
    def test_version(self):
        self.assertRegex(self.phobos("--version").stdout, r"^phobos \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_with_examples_that_fits_the_screen(self):
        commands = re.findall(r"^  (\w+)  ", self.phobos("--help").stdout, re.M)
        self.assertLessEqual({"run", "build", "mars"}, set(commands))
        for command in commands:
            text = self.phobos(command, "--help").stdout
            self.assertIn(f"Examples:\n  phobos {command}", text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80, command)

    def test_a_file_alone_is_run(self):
        self.assertEqual(self.phobos(self.write("hello.asm", HELLO)).stdout, "hi")


class Mistakes(Case):
    def expect_one_line(self, arguments, status, cause):
        done = self.phobos(*arguments, status=status)
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1), done.stderr)
        self.assertIn(cause, done.stderr)

    def test_in_the_arguments(self):
        self.write("a.asm", HELLO)
        for arguments, cause in [
            (["run"], "name the program"),
            (["biuld", "a.asm"], "did you mean 'build'"),
            (["run", "--sed", "1", "a.asm"], "did you mean '--seed'"),
            (["run", "--frobnicate", "a.asm"], "unknown option '--frobnicate'"),
            (["run", "a.asm", "--seed"], "--seed must be followed by N"),
            (["run", "--max-steps", "-1", "a.asm"], "needs a whole number, not '-1'"),
            (["run", "--max-steps=99999999999999999999", "a.asm"], "needs a whole number"),
            (["run", "--delay-slots=no", "a.asm"], "takes no value"),
            (["run", "--memory", "small", "a.asm"], "CompactDataAtZero"),
            (["build", "--dump", ".text", "Octal", "x", "a.asm"], "HexText"),
            (["build", "--dump", ".stack", "HexText", "x", "a.asm"], ".data"),
            (["run", "--\x1b[2J", "a.asm"], r"\x1b[2J"),
        ]:
            with self.subTest(arguments):
                self.expect_one_line(arguments, 64, cause)

    def test_in_the_files(self):
        self.expect_one_line(["run", "absent.asm"], 66, "no such file")
        self.expect_one_line(["run", self.write("empty.asm", "")], 65, "empty")
        self.expect_one_line(["run", self.write("blob.asm", bytes(range(256)) * 4)], 65, "binary")

    def test_an_argument_without_its_dashes(self):
        self.write("game/main.asm", HELLO)
        self.write("numbers.txt", "3 4\n")
        self.phobos("build", "game", "-o", "game.elf")
        for arguments, status, cure in [
            (["run", "game", "hard", "3"], 66, "game -- hard"),
            (["debug", "game/main.asm", "12"], 66, "game/main.asm -- 12"),
            (["game/main.asm", "numbers.txt"], 65, "game/main.asm -- numbers.txt"),
            (["run", "game.elf", "hard"], 66, "game.elf -- hard"),
            (["run", "game.elf", "numbers.txt"], 65, "game.elf -- numbers.txt"),
            (["run", "game", "-7"], 64, "put it after --"),
        ]:
            with self.subTest(arguments):
                said = self.phobos(*arguments, status=status).stderr
                self.assertIn(cure, said)
                self.assertEqual(said.count("error:"), int(status != 64), said)
        for arguments in ["run", "game/main.asm", "absent.asm"], ["build", "game", "hard"], ["run", "absent"]:
            self.assertNotIn("--", self.phobos(*arguments, status=66).stderr)

    def test_a_stray_backslash_refuses_nothing_and_hides_no_other_warning(self):
        picture = ".data\n" + '.asciiz "/\\_/\\ "\n' * 200 + ".text\nnop\n"
        self.assertIn("[stray-backslash]", self.run_source(picture, "--werror").stderr)
        self.assertIn("[unknown-directive]", self.run_source(picture + ".end\n", "--werror", status=65).stderr)

    def test_what_real_compilers_write_is_named(self):
        self.write("sum.c", 'int a[9]; const char *s = "a";\n'
                   + "".join(f"int f{n}(void) {{ return a[{n % 9}] + *s; }}\n" for n in range(120)))
        for compiler in ["mipsel-linux-gnu-gcc", "-g"], ["clang", "--target=mipsel-linux-gnu"]:
            subprocess.run([*compiler, "-S", "sum.c"], cwd=self.folder, check=True)
            codes = re.findall(r"\[([a-z-]+)\]$", self.phobos("run", "sum.s", status=65).stderr, re.M)
            self.assertIn("compiler-output", codes[:2])
            self.assertLess(len(codes), 12, codes)


class AsMars(Case):
    """tests/conformance has what MARS prints. This is what phobos adds."""

    def test_our_own_warnings_go_to_standard_error(self):
        self.write("a.asm", ".data\n" + '.asciiz "open\n' * 150 + ".byte 255\n")
        done = self.phobos("mars", "nc", "a.asm")
        self.assertRegex(done.stdout, r"\AWarning in \S+ line 152 [^\n]*\n\n\n\Z")
        self.assertIn("a.asm:2:9: warning: this string has no closing quote", done.stderr)

    def test_errors_that_mars_never_reaches_are_left_out(self):
        for source, printed in [("j one\nj two\n", [1]), ("j one\nlii\n.data\n.word two\n", [2, 4]), ("lii\n@\n", [2])]:
            self.write("a.asm", source)
            done = self.phobos("mars", "nc", "ae3", "a.asm", status=3)
            self.assertEqual(list(map(int, re.findall(r"Error in \S+ line (\d)", done.stdout))), printed)
            self.assertEqual(done.stderr, "")

    def test_a_first_file_that_p_leaves_out_is_mentioned_and_kept(self):
        self.write("a.asm", HELLO)
        self.write("first.mips", "break\n")
        done = self.phobos("mars", "nc", "p", "first.mips", "dump", ".text", "HexText", "first.mips", status=64)
        self.assertEqual(done.stdout, "hi\n")
        self.assertIn("p leaves out first.mips", done.stderr)
        self.assertEqual((self.folder / "first.mips").read_text(), "break\n")


class WideCharacters(Case):
    def test_the_caret_stands_under_its_word(self):
        for before in '"한국어"', '"e\u0301\u0301"', '"🙂"\t"ｱ"':
            done = self.run_source(f".data\n.asciiz {before} 名前\n", status=65)
            source, caret = done.stderr.splitlines()[1:3]
            self.assertEqual(caret, "      |".ljust(width_of(source.partition("名")[0])) + "^~~~")

    def test_json_still_counts_characters(self):
        done = self.run_source('.data\n.asciiz "한" 名前\n', "--json", status=65)
        self.assertIn('"column":13,"length":2', done.stderr)

    def test_a_table_keeps_its_columns(self):
        table = self.run_source("main: jal 計算\nli $v0, 10\nsyscall\n計算: jr $ra\n", "--profile").stderr
        rows = [line for line in table.splitlines() if re.match(r"  (main|計算) ", line)]
        self.assertEqual(len(rows), 2, table)
        self.assertEqual(*(width_of(row.partition("prog")[0]) for row in rows))


class Products(Case):
    def setUp(self):
        super().setUp()
        self.write("a.asm", HELLO)

    def test_a_bad_range_has_the_complaint_that_mars_gives(self):
        for word in "0x10010001-0x10010008", "0x10010008-0x10010000":
            self.assertEqual(self.phobos("mars", "nc", "a.asm", word).stdout,
                             f"Invalid/unaligned address or invalid range: {word}\n")

    def test_a_dump_is_the_one_that_the_mars_command_writes(self):
        for form in "AsciiText Binary BinaryText HexText HEX SegmentWindow".split():
            self.phobos("mars", "a", "dump", ".text", form, "theirs", "a.asm")
            self.phobos("build", "--dump", ".text", form.lower(), "ours", "a.asm")
            self.assertEqual((self.folder / "ours").read_bytes(), (self.folder / "theirs").read_bytes())

    def test_listing(self):
        listing = self.phobos("build", "--listing", "a.asm").stdout
        self.assertRegex(listing, r"00400000  3c011001  lui \$at, .* 4  la \$a0, text\n00400004  34240000  ori ")
        self.assertRegex(listing, r"10010000  68 69 00 +2  text: ")
        self.assertIn("10010000  data  local   text\n", listing)

    def test_the_source_is_never_overwritten(self):
        self.phobos("build", "--dump", ".text", "HexText", "./a.asm", "a.asm", status=64)
        self.assertEqual((self.folder / "a.asm").read_text(), HELLO)

    def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(self):
        self.write("data.txt", "precious")
        done = self.phobos("build", "--dump", ".data", "HexText", "data.txt", "a.asm", status=74,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertIn("cannot write data.txt", done.stderr)
        self.assertEqual((self.folder / "data.txt").read_text(), "precious")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.asm", "data.txt"])

    def test_a_full_disk_under_the_output_is_an_error(self):
        for arguments in [["run"], ["mars", "nc"], ["build", "--listing"]]:
            with open("/dev/full", "wb") as full:
                self.assertIn("No space left", self.phobos(*arguments, "a.asm", stdout=full, status=74).stderr)

    def test_a_closed_pipe_ends_an_endless_program(self):
        with subprocess.Popen([PHOBOS, "run", self.write("loop.asm", CHATTER)], stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as child:
            child.stdout.close()
            self.assertIn(b"Broken pipe", child.stderr.read())
        self.assertEqual(child.returncode, 74)

    def start(self, *arguments, **options):
        child = subprocess.Popen([PHOBOS, *arguments], cwd=self.folder, stderr=subprocess.PIPE, **options)
        self.addCleanup(child.communicate)
        self.addCleanup(child.kill)
        return child

    def test_a_signal_ends_a_run_whose_reader_has_stalled(self):
        self.write("loop.asm", CHATTER)
        self.write("quiet.asm", "again: j again\n")
        for arguments in [["run", "loop.asm"], ["mars", "nc", "loop.asm"],
                          ["run", "--trace", "--trace-file", "-", "quiet.asm"]]:
            with self.subTest(arguments), contextlib.ExitStack() as stack:
                reader, writer = os.pipe()
                stack.callback(os.close, reader)
                stack.callback(os.close, writer)
                child = self.start(*arguments, stdout=writer)
                while child.poll() is None and select.select([], [writer], [], 0)[1]:
                    time.sleep(0.01)
                child.terminate()
                self.assertEqual(child.wait(TIMEOUT_SECONDS), 143)
                self.assertIn(b"interrupted", child.stderr.read())

    def test_a_signal_is_noticed_among_slow_syscalls(self):
        self.write("slow.asm", ".data\ntext: .byte 65:1000000\n.text\nla $a0, text\n"
                               "li $v0, 4\nagain: syscall\nj again\n")
        for options in [[], ["--counts"]]:
            child = self.start("run", *options, "slow.asm", stdout=subprocess.PIPE)
            child.stdout.read(1)
            child.terminate()
            self.assertLess(len(child.stdout.read(20_000_000)), 20_000_000)
            self.assertEqual(child.wait(TIMEOUT_SECONDS), 143)
