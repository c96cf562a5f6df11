"""Whole plays of both games, which must keep every rule that --check knows, at its strictest."""

import random
import unittest

import opponents
import referee
import simulators


class CheckedPlaysTest(unittest.TestCase):
    def play(self, game, arguments, answers):
        command = simulators.phobos(game, *arguments)
        command[2:2] = ["--check-strict", "--seed", "1"]
        checked = simulators.run(command, simulators.lines(answers))
        self.assertEqual((checked.stderr, checked.returncode), ("", 0), arguments)
        return checked.stdout

    def test_guess(self):
        self.assertIn("WOW", self.play("guess", ["classic", "40"], ["Fred", 23, 150, 40]))
        self.assertIn("Thanks", self.play("guess", [], ["Fred", 1, 2, 3]))
        self.assertIn("You lose", self.play("guess", ["levels"], ["easy", 1, 0, 21, 0]))
        self.assertIn("WOW", self.play("guess", ["range"], [-5, -6, -5, 0, -9, -5]))
        self.assertIn("Thanks", self.play("guess", ["once"], [1, 9, 5]))

    def test_dots(self):
        for size, *options in [((8, 6), "hard"), ((3, 3), "hard", "bitmap"), ((4, 2), "normal"), ((1, 1), "easy")]:
            arguments = ["{}x{}".format(*size), *options, "seed=2"]
            match = referee.play(simulators.phobos("dots", *arguments), *size, opponents.careful, random.Random(2))
            unchecked = simulators.run(simulators.phobos("dots", *arguments), simulators.lines(match.typed))
            self.assertEqual(self.play("dots", arguments, match.typed), unchecked.stdout)
