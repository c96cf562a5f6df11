"""`hard` plays endgames of chains and loops without a mistake."""

import random
import unittest

import opponents
import referee
import simulators
import solver
from board import Board
from solver import LOOP

MODULES = sorted(str(path) for path in (simulators.GAMES / "dots").glob("*.asm") if path.name != "main.asm")


def random_endgame(columns, rows, rng):
    """The free lines of a board on which every box has two open sides or none.

    Flipping all the lines at one dot keeps each box's count even. Flipping only inner dots makes only loops.
    """
    board = Board(columns, rows)
    edge_chance = rng.choice([0.05, 0.3, 1])
    free = set()
    while not free or rng.random() > 1 / (3 * columns * rows):
        x, y = dot = rng.randint(0, columns), rng.randint(0, rows)
        if 0 < x < columns and 0 < y < rows or rng.random() < edge_chance:
            flipped = free ^ {line for line in board.free if dot in line}
            if not any(flipped.issuperset(sides) for sides in board.open.values()):
                free = flipped
    return free


def play_from(columns, rows, free, opponent, rng):
    """Plays a refereed game from a position, and returns (its pieces, the finished Match)."""
    command = [simulators.PHOBOS, "run", str(simulators.HERE / "endgame.asm"), *MODULES, "--", f"{columns}x{rows}"]
    with referee.Match(command, columns, rows) as match:
        match.read()
        for line in [line for line in match.board.free if line not in free]:
            match.send(match.board.names(line)[0])
            match.draw(line, referee.HUMAN)
        match.check_opening(match.send("q"))
        pieces = solver.pieces_of(match.board)
        match.play_out(opponent, rng)
    return pieces, match


def careless(board, rng):
    """Often leaves boxes untaken, so that several pieces can be open at once."""
    return rng.choice(list(board.free)) if rng.random() < 0.4 else opponents.controlling(board, rng)


class SolverTest(unittest.TestCase):
    def test_values_worked_out_on_paper(self):
        chain, loop = (3, 0), (4, LOOP)
        for pieces, value in [
            (((1, 0),), -1),
            (((2, 0), chain), 1),  # give two away, and be given three
            ((chain, chain), -2),  # the other player declines two, and takes 1 + 3
            ((loop, loop), 0),
            ((chain, loop), -1),  # open the loop: four for the other player, then three back
            (((2, 1), (5, 0)), 3),  # decline two, and be given five
            (((4, 2), chain), 1),  # control is not worth four
        ]:
            self.assertEqual(solver.exhaustive_value(pieces), value, pieces)


class EndgameTest(unittest.TestCase):
    def test_every_line_is_as_good_as_exhaustive_search_finds(self):
        rng = random.Random(1)
        deals = openings = 0
        for columns, rows in [(3, 3), (4, 3), (4, 4), (5, 4), (6, 4)] * 30:
            pieces, match = play_from(columns, rows, random_endgame(columns, rows, rng), careless, rng)
            self.assertEqual(solver.unopened_value(pieces), solver.exhaustive_value(pieces))
            for board, line in match.computer_moves:
                before, could_take = solver.pieces_of(board), bool(board.captures())
                completed = len(board.draw(line))
                rest = solver.exhaustive_value(solver.pieces_of(board))
                self.assertEqual(completed + rest if completed else -rest, solver.exhaustive_value(before),
                                 f"{board.names(line)} in {before}, after {match.typed}")
                deals += could_take and not completed
                openings += not could_take and len(before) > 1
        self.assertGreater(min(deals, openings), 20, "the positions must call for both kinds of choice")

    def test_the_largest_board_ends_in_the_score_of_best_play(self):
        rng = random.Random(2)
        for _ in range(20):
            pieces, match = play_from(9, 9, random_endgame(9, 9, rng), opponents.controlling, rng)
            human, computer = match.score()
            given = 81 - sum(size for size, _ in pieces)
            self.assertEqual(human - given - computer, solver.unopened_value(pieces), pieces)
