"""The games print the same in real MARS as in phobos. Set MARS_JAR to the jar's path to run these."""

import random
import unittest

import opponents
import referee
import simulators


@unittest.skipUnless(simulators.MARS_JAR, "MARS_JAR is not set")
class RealMarsTest(unittest.TestCase):
    def compare(self, game, arguments, typed):
        ours = simulators.run(simulators.phobos(game, *arguments), typed)
        theirs = simulators.run(simulators.mars(game, *arguments), typed)
        self.assertEqual(ours.stdout + "\n", theirs.stdout)  # MARS ends every run with a newline
        self.assertEqual(ours.returncode, theirs.returncode)

    def test_sum(self):
        self.compare("examples/sum.asm", [], "")

    def test_each_guessing_mode(self):
        for mode, answers in {
            "classic": ["Fred", 23, 150, 40, 50],
            "levels": ["four", 3, 0, 101, 50, 25, 75, 12, 88],
            "range": [-20, -21, 20, *range(-20, 21)],
            "once": [1, 1000, 500],
            "unknown": [],
        }.items():
            with self.subTest(mode):
                self.compare("guess", [mode, "seed=4"], simulators.lines(answers))

    def test_a_refereed_game_of_dots(self):
        arguments = ["seed=1", "bitmap"]
        theirs = referee.play(simulators.mars("dots", *arguments), 8, 6, opponents.controlling, random.Random(1))
        ours = simulators.run(simulators.phobos("dots", *arguments), simulators.lines(theirs.typed))
        self.assertEqual(ours.stdout + "\n", theirs.output)

    def test_bad_input_to_dots(self):
        self.compare("dots", ["3x2", "normal", "seed=2"],
                     "?\n\nz1t\na9t\na1x\nţ1t\n A1T\r\na1t\n".encode() + b"\xff\0\n" + b"x" * 1000)
