"""The installed npm package, mostly beside the native program. check.py runs these."""
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import unicodedata
import zipfile
import zoneinfo
from datetime import timedelta
from pathlib import Path
from unittest import mock

import test_sites
import test_zones
from grading import EXIT, RIGHT, SIX, WRONG, Grading, printing
from harness import PHOBOS, ROOT, TIMEOUT_SECONDS, Case

NATIVE = os.environ["NATIVE_PHOBOS"]
PACKAGE = Path(PHOBOS).resolve().parent
FOR_EVER = printing("started\n") + "loop: j loop\n"
ECHO_NUMBER = printing("Number? ") + "li $v0, 5\nsyscall\naddiu $a0, $v0, 1\nli $v0, 1\nsyscall\n"
PLATFORM = 'Object.defineProperty(process, "platform", { value: "%s" });'
BACKSLASHES = 'if (!require("worker_threads").isMainThread) require("path").sep = "\\\\";'
BUSY = """const fs = require("fs"), rename = fs.renameSync;
fs.renameSync = (from, to) => {
  if (String(to).endsWith("%s")) throw Object.assign(new Error(), { code: "EPERM", syscall: "rename" });
  rename(from, to);
};"""


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class BesideNative(Grading):
    """Each command also runs natively, and must print the same and leave the same files."""

    def phobos(self, *arguments, stdin="", **options):
        with tempfile.TemporaryDirectory() as scratch:
            before = shutil.copytree(self.folder, Path(scratch, "before"), symlinks=True)
            native = subprocess.run([NATIVE, *map(str, arguments)], cwd=self.folder, input=stdin,
                                    capture_output=True, errors="surrogateescape", timeout=TIMEOUT_SECONDS)
            expected = files_in(self.folder)
            shutil.rmtree(self.folder)
            before.rename(self.folder)
        done = super().phobos(*arguments, stdin=stdin, **options)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (native.returncode, native.stdout, native.stderr))
        self.assertEqual(files_in(self.folder), expected)
        return done


class Conformance(Case):
    def test_every_case(self):
        done = subprocess.run([sys.executable, ROOT / "tests/conformance/check.py", "--sim", f"'{PHOBOS}' mars"],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Examples(BesideNative):
    def test_each_is_graded(self):
        for name in ("functions", "guess", "dots"):  # the last has a judge that is a command
            example = PACKAGE / "examples" / name
            self.phobos("grade", example / "assignment.yaml", example / "submissions", "-o", name)
            self.assertTrue(any(each["score"] for each in json.loads(self.read(f"{name}/results.json"))["submissions"]))

    def test_starting_sharding_merging_and_grading_again(self):
        self.phobos("grade", "init", ".")
        for shard in "12":
            self.phobos("grade", "assignment.yaml", "submissions", "--shard", f"{shard}/2", "-o", shard)
        self.phobos("grade", "merge", "1", "2", "-o", "out")
        self.phobos("grade", "assignment.yaml", "submissions", "-o", "out", "-j", "1")


class EachSite(BesideNative):
    test_canvas = test_sites.Sites.test_canvas
    test_canvas_sheet = test_sites.Sites.test_canvas_sheet
    test_moodle = test_sites.Sites.test_moodle
    test_blackboard = test_sites.Sites.test_blackboard
    test_brightspace = test_sites.Sites.test_brightspace
    test_gradescope = test_sites.Sites.test_gradescope


class Downloads(BesideNative):
    def test_each_compression(self):
        files = {}
        for kind in ("gz", "bz2", "xz"):
            packed = io.BytesIO()
            with tarfile.open(fileobj=packed, mode=f"w:{kind}") as archive:
                archive.add(self.write("hw.asm", RIGHT), "hw.asm")
            files[f"{kind}/hw.tar.{kind}"] = packed.getvalue()
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", method) as archive:
                archive.writestr("hw.asm", RIGHT)
            files[f"zip{method}/hw.zip"] = packed.getvalue()
        files["long/hw.asm"] = "".join(f"# {i * i}\n" for i in range(100000)) + RIGHT
        self.assertEqual(list(self.scores(SIX, files, as_zip=True).values()), [10] * len(files))

    def test_pasted_code_with_untidy_markup(self):
        page = "<table><tr><td><b>li $a0, <i>6</b></i><tr><td>li&nbsp;$v0, 1</table><ul><li>syscall<script>x</script>"
        files = {"a_1_text.html": page, "b_2_text.html": "<b>" * 600 + page, "c_3_9_hw.asm": RIGHT}
        self.assertEqual(self.scores(SIX, files), {"1": 10, "2": 0, "3": 10})

    def test_pasted_code_with_control_characters(self):
        codes = [*range(0x20), *range(0x7f, 0xa1), 0xfdcf, 0xfdd0, 0xfdef, 0xfdf0, 0xfffe, 0xffff, 0x1fffe, 0x10ffff]
        files = {"z_1_9_hw.asm": RIGHT}
        for code in codes:
            for form, written in enumerate((chr(code), f"&#{code};")):
                source = printing("a@b").replace("@", written)
                files[f"p_{form + 1}{code}_text.html"] = f"<pre>{source}</pre>"
        self.assertEqual(self.scores(SIX.replace("'6'", '"a\\ufffdb"'), files)["11"], 10)

    def test_a_judge_that_cannot_be_run(self):
        self.grade("name: J\njudge: [./absent]\ntests:\n  - {name: t, points: 1}\n", {"s.asm": RIGHT}, status=None)


class Zones(BesideNative):
    submit = test_zones.Zones.submit

    def test_readings_around_each_change(self):
        for name in ("America/Chicago", "Australia/Lord_Howe", "Pacific/Apia", "Europe/Dublin", "Africa/Casablanca"):
            changes = [each for year in (2011, 2021) for each in test_zones.transitions(zoneinfo.ZoneInfo(name), year)]
            readings = [each + timedelta(minutes=minutes) for each in changes for minutes in (-61, -1, 0, 29, 61)]
            self.assertEqual(len(self.submit(name, [f"{each:%Y-%m-%d %H:%M}" for each in readings])), len(readings))

    def test_names_that_only_intl_knows(self):
        for name in ("IST", "america/chicago", "America/chicago", "Mars/Olympus"):
            self.submit(name, ["2021-01-01 10:00"], status=65)


class Stack(BesideNative):
    def test_deep_recursion(self):
        source = ("main: li $a0, 400000\njal down\n" + RIGHT + EXIT + "down: beqz $a0, up\naddiu $sp, $sp, -4\n"
                  "sw $ra, ($sp)\naddiu $a0, $a0, -1\njal down\nlw $ra, ($sp)\naddiu $sp, $sp, 4\nup: jr $ra\n")
        self.assertEqual(self.run_source(source).stdout, "6")

    def test_long_straight_code(self):
        self.assertEqual(self.run_source("addiu $a0, $a0, 1\n" * 200000 + "li $v0, 1\nsyscall\n").stdout, "200000")

    def test_calls_that_never_return(self):
        self.run_source("main: jal main\n", "--max-steps", "5000000", status=124)


class Numbers(BesideNative):
    def test_floating_point(self):
        values = [0, 1, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00001, 0xffa00000, 0x7ff00000, 0x3fc00000, 0x4f000000]
        operations = [f"{name}.{size} $f12, $f0, $f2" for name in ("add", "mul", "div") for size in "sd"]
        operations += [f"{name} $f12, $f0" for name in "sqrt.s sqrt.d neg.s abs.d mov.s cvt.d.s cvt.s.d cvt.w.s "
                       "round.w.s ceil.w.d floor.w.s trunc.w.d".split()]
        show = "".join(f"{each}\njal show\n" for each in operations)
        loads = [f"li $a0, {a}\nli $a1, {b}\njal each\n" for a in values for b in values]
        self.run_source("".join(loads) + EXIT + "each: move $s0, $ra\nmtc1 $a0, $f0\nmtc1 $a0, $f1\nmtc1 $a1, $f2\n"
                        f"mtc1 $a1, $f3\n{show}jr $s0\nshow: mfc1 $a0, $f12\nli $v0, 34\nsyscall\nmfc1 $a0, $f13\n"
                        "syscall\nli $v0, 2\nsyscall\nli $v0, 3\nsyscall\njr $ra\n")


class Files(BesideNative):
    def test_names_outside_ascii(self):
        self.write("övning 漢/😀.asm", '.include "../del é.asm"\n')
        self.write("del é.asm", RIGHT)
        self.assertEqual(self.phobos("run", "övning 漢").stdout, "6")

    def test_elf_is_written_and_read_and_no_source_is_overwritten(self):
        self.write("a.asm", RIGHT)
        self.phobos("build", "a.asm", "-o", "a.elf")
        self.assertEqual(self.phobos("run", "a.elf").stdout, "6")
        self.phobos("build", "a.asm", "-o", "./a.asm", status=64)

    def test_spim_writes_where_a_descriptor_stands(self):
        spim = ROOT / "tests/spim"
        self.write("a.asm", (spim / "runs/files.asm").read_text() + (spim / "show.asm").read_text())
        self.phobos("run", "--dialect", "spim", "a.asm")
        self.assertTrue((self.folder / "f.txt").exists())

    def test_debugging_from_a_pipe(self):
        self.write("a.asm", RIGHT)
        self.assertIn("6", self.phobos("debug", "a.asm", stdin="step\nprint $a0\nreverse-step\ncontinue\n").stdout)


class Streams(Case):
    def start(self, source, **options):
        self.write("prog.asm", source)
        child = subprocess.Popen([PHOBOS, "run", "prog.asm"], cwd=self.folder, stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE, **options)
        self.addCleanup(child.__exit__, None, None, None)
        self.addCleanup(child.kill)
        return child

    def test_a_file_as_input(self):
        with self.write("in.txt", "41\n").open() as file:
            self.assertEqual(self.start(ECHO_NUMBER, stdin=file).stdout.read(), b"Number? 42")

    def test_a_prompt_comes_before_its_answer_on_a_pipe(self):
        child = self.start(ECHO_NUMBER, stdin=subprocess.PIPE)
        self.assertEqual(child.stdout.read(8), b"Number? ")
        self.assertEqual(child.communicate(b"1\n")[0], b"2")

    def test_much_input_and_output(self):
        copy = (".data\nb: .space 4096\n.text\nnext: li $v0, 14\nli $a0, 0\nla $a1, b\nli $a2, 4096\nsyscall\n"
                "blez $v0, end\nmove $a2, $v0\nli $v0, 15\nli $a0, 1\nsyscall\nj next\nend:\n")
        text = "".join(f"{i:099}\n" for i in range(50000))
        self.assertTrue(self.run_source(copy + EXIT, stdin=text).stdout == text)

    def test_a_closed_pipe(self):
        child = self.start("loop: li $v0, 1\nsyscall\nj loop\n")
        child.stdout.close()
        self.assertEqual(child.wait(TIMEOUT_SECONDS), 74)
        self.assertIn(b"cannot write the program's output: Broken pipe", child.stderr.read())

    def test_a_signal_ends_a_sleep(self):
        child = self.start(printing("started") + "li $a0, 100000000\nli $v0, 32\nsyscall\n")
        child.stdout.read(7)
        child.terminate()
        self.assertEqual(child.wait(TIMEOUT_SECONDS), 128 + signal.SIGTERM)


class OnTerminal(Case):
    def test_ctrl_c_stops_a_loop(self):
        self.write("prog.asm", FOR_EVER)
        terminal = self.on_terminal("run", "prog.asm")
        terminal.expect("started")
        terminal.type("\x03")
        terminal.expect("interrupted")
        self.assertEqual(terminal.wait(), 130)

    def test_the_debugger_works_line_by_line_and_says_so(self):
        self.write("prog.asm", ECHO_NUMBER + "loop: j loop\n")
        terminal = self.on_terminal("debug", "prog.asm")
        terminal.expect("only the native phobos has the full screen, so the debugger works line by line\r\n")
        for shown, typed in [("(phobos) ", "continue\n"), ("Number? ", "41\n"), ("42", "\x03"),
                             ("(phobos) ", "print $a0 + 100\n"), ("142", ""), ("(phobos) ", "\x04")]:
            terminal.expect(shown)
            terminal.type(typed)
        self.assertEqual(terminal.wait(), 0)


class OtherSystems(Grading):
    """Node is made to behave, in one respect at a time, as it does on Windows or macOS."""

    def pretend(self, script):
        options = f'--require "{self.write("pretend.cjs", script)}"'
        self.enterContext(mock.patch.dict(os.environ, NODE_OPTIONS=options))

    def test_grading_again_once_a_file_is_closed(self):
        self.grade(SIX, {"a_1_9_hw.asm": WRONG})
        self.grade(SIX, {"a_1_9_hw.asm": RIGHT})
        uninterrupted = self.tree("out")
        for busy in ("canvas.csv", "grades.csv", "results.json"):
            self.grade(SIX, {"a_1_9_hw.asm": WRONG})
            self.pretend(BUSY % busy)
            for _ in range(2):
                self.grade(SIX, {"a_1_9_hw.asm": RIGHT}, status=74)
                self.assertRegex(self.done.stderr, f"{busy}: .*close it there")
                self.assertEqual("both old and new" in self.done.stderr, busy != "canvas.csv")
            self.pretend("")
            self.grade(SIX, {"a_1_9_hw.asm": RIGHT})
            self.assertEqual(self.tree("out"), uninterrupted)

    def test_ids_that_a_disk_takes_for_one(self):
        self.pretend(PLATFORM % "darwin")
        ids = ["Ada", "Bob", "bob", "Jos\u00e9", "Jose\u0301"]
        for _ in range(2):
            self.grade(SIX, {f"{each}.asm": RIGHT for each in ids})
        names = {self.read(f"out/feedback/{name}").splitlines()[1]: name for name in self.tree("out/feedback")}
        self.assertEqual({each: "~" in name for each, name in names.items()}, {each: each != "Ada" for each in ids})
        self.assertEqual(len({unicodedata.normalize("NFC", name).casefold() for name in names.values()}), len(ids))
        for name in names.values():
            self.assertIn(f'href="feedback/{name}"', self.read("out/report.html"))

    def test_python_judges_are_told_to_use_utf8(self):
        self.pretend(PLATFORM % "win32")
        self.write("judge.py", "import os\nwhile input()[0] == '>':\n    pass\nprint('fail', os.getenv('PYTHONUTF8'))")
        test = f"judge: ['{sys.executable}', judge.py]"
        os.environ.pop("PYTHONUTF8", None)
        self.assertRegex(self.judge(test, RIGHT)["summary"], "1$")
        os.environ["PYTHONUTF8"] = "0"
        self.assertRegex(self.judge(test, RIGHT)["summary"], "0$")

    def test_only_paths_are_rewritten(self):
        self.pretend(BACKSLASHES)
        self.write("a.asm", "lw $a0, ($a1)\nli $v0, 4\nsyscall\n")
        for arguments, shown in [(["run", "no\\such.asm"], "no/such.asm"),
                                 (["mars", "no\\such.asm"], "no/such.asm"),
                                 (["debug", "--stdin=no\\such", "a.asm"], "no/such"),
                                 (["run", "--seed", "A: b\\c", "a.asm"], "'A: b\\c'"),
                                 (["run", "a.asm", "--", "b\\c"], "b\\c"),
                                 (["mars", "a.asm", "pa", "b\\c"], "b\\c")]:
            done = self.phobos(*arguments, status=None)
            self.assertIn(shown, done.stdout + done.stderr)


class Refusals(Case):
    def test_a_working_folder_that_is_gone(self):
        done = subprocess.run(["sh", "-c", 'mkdir gone && cd gone && rmdir ../gone && "$0" help', PHOBOS],
                              cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        self.assertEqual(done.returncode, 74)
        self.assertIn("phobos: the working folder is gone", done.stderr)

    def test_the_zip_for_gradescope(self):
        self.write("a.yaml", SIX)
        self.assertRegex(self.phobos("grade", "gradescope", "a.yaml", status=64).stderr,
                         r"\Aphobos: .*needs the native program for Linux\n\Z")
        self.assertFalse((self.folder / "autograder.zip").exists())


class Notices(Case):
    def test_the_package_has_its_notices_and_no_dependencies(self):
        notices = (PACKAGE / "NOTICES.txt").read_text()
        for name in ("wasi-libc utf8proc jansson libyaml pcre2 elfutils libcsv libpng1.6 libarchive bzip2 lz4 xz-utils "
                     "libzstd pako parse5 entities").split():
            self.assertIn(f"======== Notice of {name} ", notices)
        self.assertIn("Linking with a changed library", notices)
        self.assertNotIn("Missing notices", notices)
        with tarfile.open(PACKAGE / "phobos-source.tar.gz") as source:
            self.assertIn("cmake/wasm/Libraries.cmake", source.getnames())
        self.assertTrue((PACKAGE / "docs/node.md").is_file())  # the README points to it
        manifest = json.loads((PACKAGE / "package.json").read_text())
        self.assertNotIn("dependencies", manifest)
        self.assertEqual(self.phobos("--version").stdout, f"phobos {manifest['version']}\n")
