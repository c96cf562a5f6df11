"""Every case of the debugger again, under phobos_refusing.

Its Host refuses each request once, and each move is advanced by a few steps at a time. A case keeps its own
expectations, and whatever it runs through pipes must also print exactly what phobos does.
"""
import importlib
import sys
import unittest
from pathlib import Path
from unittest import mock

import harness

sys.path.append(str(harness.ROOT / "tests/devices"))

PHOBOS = harness.PHOBOS
REFUSING = str(Path(PHOBOS).parent / "tests/phobos_refusing")
MODULES = [importlib.import_module(name)
           for name in ("test_line_by_line", "test_full_screen", "test_panes", "test_debugger")]

# These read the real clock and random seeds, so two runs are alike only with --seed.
UNREPEATABLE = {"test_replay_neither_asks_nor_prints_nor_writes_twice"}


class Refusing:
    def setUp(self):
        super().setUp()
        for module in harness, *MODULES:
            patch = mock.patch.object(module, "PHOBOS", REFUSING, create=True)
            patch.start()
            self.addCleanup(patch.stop)

    def phobos(self, *arguments, **options):
        seed = ["--seed", 1] if self._testMethodName in UNREPEATABLE else []
        with mock.patch.object(harness, "PHOBOS", PHOBOS):
            usual = super().phobos(*arguments, *seed, **options)
        done = super().phobos(*arguments, *seed, **options)
        self.assertEqual((done.stdout, done.stderr, done.returncode), (usual.stdout, usual.stderr, usual.returncode))
        return super().phobos(*arguments, **options) if seed else done


def load_tests(loader, _tests, _pattern):
    cases = [case for module in MODULES for case in vars(module).values()
             if isinstance(case, type) and issubclass(case, harness.Case)]
    return unittest.TestSuite(loader.loadTestsFromTestCase(type(case.__name__, (Refusing, case), {})) for case in cases)
