"""Whole refereed games of Dots and Boxes. tournament.py plays many more."""

import unittest

import opponents
import tournament

USUAL_SIZE = (8, 6)
MOST_INSTRUCTIONS = 5_000_000


class HardTest(unittest.TestCase):
    def test_beats_each_opponent(self):
        for opponent, least in [("greedy", 12), ("careful", 11), ("controlling", 9)]:
            scores = [tournament.play(USUAL_SIZE, "hard", opponent, seed).score() for seed in range(1, 13)]
            self.assertGreaterEqual(sum(computer > human for human, computer in scores), least, opponent)

    def test_plays_every_shape_of_board(self):
        for size in [(1, 1), (1, 9), (9, 1), (2, 2), (3, 3), (7, 5), (9, 9)]:
            match = tournament.play(size, "hard", "controlling", 1)
            self.assertEqual(sum(match.score()), size[0] * size[1])

    def test_no_turn_is_long(self):
        match = tournament.play((9, 9), "hard", "careful", 1)
        longest = tournament.longest_turn(tournament.arguments_for((9, 9), "hard", 1) + ["bitmap"], match.typed)
        self.assertLess(longest, MOST_INSTRUCTIONS)
        self.assertGreater(longest, MOST_INSTRUCTIONS // 5, "the game must include a long search")


class EasierLevelsTest(unittest.TestCase):
    def moves(self, level):
        return [move for seed in (1, 2, 3) for move in tournament.play((5, 4), level, "greedy", seed).computer_moves]

    def test_easy_takes_boxes_but_draws_third_sides(self):
        needless = 0
        for board, line in self.moves("easy"):
            self.assertIn(line, board.captures() or board.free)
            needless += not board.captures() and line not in (board.safe_lines() or board.free)
        self.assertGreater(needless, 0)

    def test_normal_takes_boxes_then_plays_safe_then_gives_the_least(self):
        def given_away(board, line):
            after = board.copy()
            after.draw(line)
            return after.take_all()

        for board, line in self.moves("normal"):
            if board.captures():
                self.assertIn(line, board.captures())
            else:
                self.assertEqual(given_away(board, line), given_away(board, opponents.least_sacrifices(board)[0]))

    def test_either_player_can_win_or_tie(self):
        endings = {tournament.play((2, 2), "easy", "greedy", seed).output.splitlines()[-1] for seed in range(30)}
        self.assertEqual(endings, {"You win!", "The computer wins.", "It's a tie."})
