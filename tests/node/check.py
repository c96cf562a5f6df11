#!/usr/bin/env python3
"""Installs the npm package outside the checkout, and tests it with the `node` that is on PATH.

usage: check.py PACKAGE.tgz NATIVE-PHOBOS [TEST...]

A TEST is named as for unittest, such as cases.Stack. By default, all of these run.
"""
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
TESTS = HERE.parent
FOLDERS = [HERE, *(TESTS / name for name in ("support", "dap", "devices", "games", "grade", "lsp"))]

# The slowest come first. Those after the third line are the native program's own.
SUITES = """
cases.Conformance cases.Examples cases.EachSite cases.Downloads cases.Zones
cases.Streams cases.OnTerminal cases.Stack cases.Numbers cases.Files cases.Refusals cases.Notices
cases.OtherSystems
test_downloads.CodePages test_guess.ClassicTest test_dots_interface.DotsTest test_piped.Screenshots test_terminal
test_diagnostics test_launch
""".split()


def run_suite(name, environment):
    done = subprocess.run([sys.executable, "-B", "-m", "unittest", name], env=environment, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    print(f"{name}: {done.stdout if done.returncode else 'ok'}", flush=True)
    return done.returncode == 0


def main(package, native, *names):
    with tempfile.TemporaryDirectory() as prefix:
        subprocess.run(["npm", "install", "--global", "--offline", "--silent", "--prefix", prefix,
                        os.path.abspath(package)], check=True)
        environment = {**os.environ, "PHOBOS": f"{prefix}/bin/phobos", "NATIVE_PHOBOS": os.path.abspath(native),
                       "PYTHONPATH": os.pathsep.join(map(str, FOLDERS))}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            passed = list(pool.map(lambda name: run_suite(name, environment), names or SUITES))
    print(f"{passed.count(True)} passed, {passed.count(False)} failed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
