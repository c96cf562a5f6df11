"""Which commands compile, and that --no-jit or a refusal by the system changes nothing but that."""
import json
import platform
import resource
import subprocess
import unittest

from harness import PHOBOS, TIMEOUT_SECONDS, Case

ROUNDS = 1_000_000
SUM = f"""
main:   li    $t0, {ROUNDS}
again:  addu  $a0, $a0, $t0
        addi  $t0, $t0, -1
        bgtz  $t0, again
        srl   $a0, $a0, 1
        li    $v0, 1
        syscall
"""
ANSWER = str(ROUNDS * (ROUNDS + 1) // 2 % 2**32 // 2)
EXIT = "li $v0, 10\nsyscall\n"

COMMANDS = {
    "run": ["run", "class/ada/main.asm"],
    "mars": ["mars", "nc", "class/ada/main.asm"],
    "spim": ["spim", "-file", "class/ada/main.asm"],
    "debug": ["debug", "class/ada/main.asm", "-x", "script"],
    "grade": ["grade", "class/ada/assignment.yaml", "class", "-o", "results"],
    "test": ["test", "class/ada"],
}


class Commands(Case):
    def setUp(self):
        super().setUp()
        self.write("class/ada/main.asm", SUM + EXIT)
        self.write("class/ada/assignment.yaml", json.dumps({"name": "Sum", "tests": [{"stdout": ANSWER}]}))
        self.write("script", "continue\n")

    def assert_right(self, name, stdout):
        if name == "grade":
            [student] = json.loads((self.folder / "results/results.json").read_text())["submissions"]
            self.assertEqual(student["tests"][0]["verdict"], "pass")
        elif name != "test":  # whose exit status says so
            self.assertIn(ANSWER, stdout)

    def compiles(self, name, *flags):
        trace = self.folder / "trace"
        command, *arguments = COMMANDS[name]
        done = subprocess.run(["strace", "-f", "-e", "trace=mprotect", "-o", trace, PHOBOS,
                               command, *flags, *arguments],
                              cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=True,
                              stdin=subprocess.DEVNULL, env={"ASAN_OPTIONS": "detect_leaks=0", "PATH": "/usr/bin"})
        self.assert_right(name, done.stdout)
        self.assertNotIn("PROT_WRITE|PROT_EXEC", trace.read_text())
        return "PROT_EXEC" in trace.read_text()

    @unittest.skipUnless(platform.machine() == "x86_64", "there is no JIT for this processor")
    def test_each_compiles_unless_told_not_to(self):
        for name in COMMANDS:
            with self.subTest(name):
                self.assertTrue(self.compiles(name))
                self.assertFalse(self.compiles(name, "--no-jit"))

    def test_each_runs_with_too_few_addresses_to_compile(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

        if self.phobos("--version", preexec_fn=limit, status=None).returncode != 0:
            self.skipTest("a sanitizer needs more addresses than that")
        for name, command in COMMANDS.items():
            with self.subTest(name):
                self.assert_right(name, self.phobos(*command, preexec_fn=limit).stdout)
