"""Every library that is linked into phobos has its notice, and the notices go where phobos goes."""
import io
import os
import re
import shutil
import subprocess
import tarfile
import unittest
import zipfile
from pathlib import Path

from harness import PHOBOS, ROOT, Case

BUILD = Path(PHOBOS).parent
COMMON_LICENCES = Path("/usr/share/common-licenses")
MISSING = "== Missing notices =="

needs_dpkg = unittest.skipUnless(shutil.which("dpkg-query"), "the notices come from Debian's packages")


def ask_dpkg(*arguments):
    return subprocess.run(["dpkg-query", *arguments], check=True, capture_output=True, text=True).stdout


def linked_files():
    """The system's archives and object files that gave code to the finished program, by its own link map."""
    words = set((BUILD / "phobos.map").read_text().split())
    paths = {re.split("[(:]", word)[0] for word in words if word.startswith("/") and re.search(r"\.o\b", word)}
    return {os.path.realpath(path) for path in paths if os.path.exists(path)}


class NoticesCase(Case):
    def assert_holds(self, notices, text):
        """As assertIn, without printing all of the notices."""
        self.assertTrue(text in notices, f"the notices lack: {text[:300]}")


class ProgramTest(NoticesCase):
    def from_gradescope_zip(self, name):
        """A file from the ZIP that a copy of the program makes, far from its build folder."""
        self.write("a.yaml", "name: T\ntests: [{stdout: 6}]\n")
        shutil.copy(PHOBOS, self.folder)
        subprocess.run(["./phobos", "grade", "gradescope", "a.yaml"], cwd=self.folder, check=True, capture_output=True)
        with zipfile.ZipFile(self.folder / "autograder.zip") as archive:
            return archive.read(name)

    def test_the_zip_has_the_notices_of_the_build(self):
        notices = self.from_gradescope_zip("NOTICES.txt").decode()
        self.assertTrue(notices == (BUILD / "NOTICES.txt").read_bytes().decode())
        self.assert_holds(notices, (ROOT / "LICENSE").read_text())
        self.assert_holds(notices, "LDFLAGS=-L")

    @needs_dpkg
    def test_every_linked_library_has_its_notice(self):
        notices = self.from_gradescope_zip("NOTICES.txt").decode()
        self.assertFalse(MISSING in notices, notices.partition(MISSING)[2][:1000])
        for line in ask_dpkg("--search", *linked_files()).splitlines():
            package, file = line.split(": ")
            with self.subTest(file):
                source = ask_dpkg("--show", "--showformat=${source:Package}=${source:Version}", package)
                self.assert_holds(notices, f"apt-get source {source}\n")
                notice = Path("/usr/share/doc", package.partition(":")[0], "copyright").read_bytes().decode()
                self.assert_holds(notices, notice)
                for licence in re.findall(r"common-licenses/([\w.-]*\w)", notice):
                    self.assert_holds(notices, (COMMON_LICENCES / licence).read_text())

    def test_the_zip_has_the_source(self):
        with tarfile.open(fileobj=io.BytesIO(self.from_gradescope_zip("phobos-source.tar.gz"))) as archive:
            packed = set(archive.getnames())
        code = [*ROOT.glob("asm/**/*.[ch]"), *ROOT.glob("sim/**/*.[chS]"), *ROOT.glob("cmake/*.cmake")]
        needed = {"CMakeLists.txt", "dev", "LICENSE", *(str(path.relative_to(ROOT)) for path in code)}
        self.assertEqual(needed - packed, set())


@needs_dpkg
class ScriptTest(NoticesCase):
    """packaging/notices.sh on small programs, whose libraries are known."""

    def link(self, call, *options):
        """Links a static program that calls one function, and leaves its map in link.map."""
        self.write("main.c", f"int {call}(void);\nint main(void) {{ return {call}(); }}\n")
        subprocess.run(["cc", "-static", "main.c", "-Wl,-Map=link.map", *options], cwd=self.folder, check=True)

    def notices(self, status=0, **environment):
        done = subprocess.run(["sh", ROOT / "packaging/notices.sh", "link.map"], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env={**os.environ, **environment})
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout, done.stderr

    def test_a_library_counts_only_if_code_is_taken_from_it(self):
        for linker in ("bfd", "lld"):
            with self.subTest(linker):
                self.link("csv_get_opts", "-lcsv", "-lgumbo", f"-fuse-ld={linker}")
                notices, warnings = self.notices()
                self.assertEqual(warnings, "")
                self.assertEqual(re.findall(r"== Notice of ([a-z]+)", notices), ["gcc", "glibc", "libcsv"])
                self.assertRegex(notices[:5000], r"\nlibcsv .*\n(    .*\n)+    .* Lesser General Public License")

    def test_the_lgpl_comes_in_full(self):
        self.link("elf_errno", "-lelf", "-lz")
        notices, _ = self.notices()
        for licence in ("LGPL-2.1", "LGPL-3", "GPL-3"):
            self.assert_holds(notices, (COMMON_LICENCES / licence).read_text())

    def test_a_library_that_no_package_owns_is_reported(self):
        self.write("my libraries/mine.c", "int mine(void) { return 0; }\n")
        subprocess.run("cc -c mine.c && ar rcs libmine.a mine.o", shell=True, cwd=self.folder / "my libraries",
                       check=True)
        archive = self.folder / "my libraries/libmine.a"
        self.link("mine", archive)
        notices, warnings = self.notices()
        self.assertIn(f"{archive}\n", warnings)
        self.assert_holds(notices.partition(MISSING)[2], f"    {archive}\n")

    def test_without_dpkg_every_library_is_reported(self):
        tools = self.folder / "bin"
        tools.mkdir()
        for tool in "cat comm cut dirname grep mktemp paste realpath rm sed sh sort tr xargs".split():
            (tools / tool).symlink_to(shutil.which(tool))
        self.link("csv_get_opts", "-lcsv")
        notices, warnings = self.notices(PATH=str(tools))
        for archive in ("/libc.a\n", "/libcsv.a\n"):
            self.assertIn(archive, warnings)
            self.assertIn(archive, notices.partition(MISSING)[2])
        self.assertNotIn("full texts follow", notices)

    def test_a_map_that_is_not_understood_is_refused(self):
        self.write("link.map", "something else\n")
        self.assertIn("not a link map", self.notices(status=1)[1])
