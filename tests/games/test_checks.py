"""Students copy the games, so even the strictest run-time checks must find nothing in them."""

import unittest

import simulators
import tournament

BAD_MOVES = ["?", "", "z1t", "a0t", "a-1t", "a1x", "é", "x" * 1000]


class ChecksTest(unittest.TestCase):
    def assert_silent(self, game, arguments, answers, last_words):
        result = simulators.run(simulators.phobos(game, *arguments, options=["--check-strict"]),
                                simulators.lines(answers))
        self.assertEqual(result.stderr, "")
        self.assertIn(last_words, result.stdout)

    def test_dots(self):
        for size, level in [((9, 9), "hard"), ((4, 3), "hard"), ((1, 1), "hard"), ((5, 5), "normal"), ((3, 3), "easy")]:
            first, *rest = tournament.play(size, level, "controlling", 1).typed
            self.assert_silent("dots", tournament.arguments_for(size, level, 1) + ["bitmap"],
                               [*BAD_MOVES, first, first, *rest], "Final score")
        self.assert_silent("dots", [], [], "The input has ended")
        self.assert_silent("dots", ["3x"], [], "Unknown argument")

    def test_guess(self):
        self.assert_silent("guess", ["classic", "40"], ["Fred", 23, 150, 40], "WOW!")
        self.assert_silent("guess", ["levels", "seed=-1"], ["four", 1, 0, 21, 1, 2, 3], "You lose!")
        self.assert_silent("guess", ["range"], [1, 0, 2, 0, 3, 1, 2], "WOW!")
        self.assert_silent("guess", ["once"], [1, 9, 0], "You lose!")
        self.assert_silent("guess", ["unknown"], [], "Unknown mode")

    def test_sum(self):
        self.assert_silent("examples/sum.asm", [], [], "9")
