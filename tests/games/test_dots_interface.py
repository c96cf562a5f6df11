"""What Dots and Boxes does with its arguments and with whatever is typed."""

import random
import unittest

import opponents
import referee
import simulators

NOT_A_MOVE = "That is not a move. Type column, row and side, such as a1t, or ? for rules.\n"
NO_COLUMN = "No such column. The columns are a to h.\n"
NO_ROW = "No such row. The rows are 1 to 6.\n"
NO_SIDE = "No such side. The sides are t (top), b (bottom), l (left) and r (right).\n"
DRAWN = "That line is already drawn.\n"
GOODBYE = "Thanks for playing.\n"
ENDED = "\nThe input has ended.\n" + GOODBYE

WHITE, BLUE, ORANGE, YELLOW, DARK_BLUE, DARK_ORANGE = 0xffffff, 0x56b4ff, 0xff8c3a, 0xfff04a, 0x1f4f8f, 0x8f3f14

OPENING = """\
      a   b   c   d   e   f   g   h
    +   +   +   +   +   +   +   +   +
""" + "".join(f"  {row}\n    +   +   +   +   +   +   +   +   +\n" for row in range(1, 7)) + """\
Move by column, row and side (t, b, l, r), such as a1t; ? for rules, q to quit.
"""


class DotsTest(unittest.TestCase):
    def replies(self, typed, *arguments):
        """The opening, and then what follows each prompt."""
        result = simulators.run(simulators.phobos("dots", "seed=1", *arguments), typed)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.split(referee.PROMPT)

    def test_opens_on_the_empty_board(self):
        self.assertEqual(self.replies("q\n"), [OPENING, GOODBYE])

    def test_case_spaces_and_line_endings_do_not_matter(self):
        plain = self.replies("c4t\nq\n")
        self.assertIn("Computer plays", plain[1])
        for typed in ["C4T\nQ\n", " c 4\tT \n q", "c4t\r\nq\r\n", "c4t\rq\r",
                      " " * 5000 + "c4" + " " * 5000 + "t\nq\n"]:
            self.assertEqual(self.replies(typed), plain, typed[:20])

    def test_each_invalid_move_is_explained_and_costs_no_turn(self):
        opening, move, goodbye = self.replies("c4t\nq\n")
        for message, attempts in {
            NO_COLUMN: [b"i1t", b"z9x", b"q1t"],
            NO_ROW: [b"a0t", b"a7t", b"a10t", b"a-1t", b"a999999t"],
            NO_SIDE: [b"a1x", b"h6q"],
            NOT_A_MOVE: [b"", b"  ", b"c", b"c4", b"4ct", b"cct", b"c44", b"c4tt", b"c4t c5t", b"??", b"qq", b"c-t",
                         b"a4294967297t", b"a111111tt", b"c4t" + b"x" * 100_000, b"c4t" + b" " * 1000 + b"x",
                         b"\0", b"q\0", b"c4t\0", b"\xff\xfe", b"\x1b[A", "ţ4t".encode(), "c４t".encode()],
        }.items():
            replies = self.replies(b"\n".join(attempts) + b"\nc4t\nq\n")
            self.assertEqual(replies, [opening, *[message] * len(attempts), move, goodbye])

    def test_a_drawn_line_is_refused_under_both_its_names(self):
        move = self.replies("c4t\n")[1]
        computers = move.split("Computer plays ")[1][:3]
        self.assertEqual(self.replies(f"c4t\nc4t\nc3b\n{computers}\nq\n")[1:], [move, DRAWN, DRAWN, DRAWN, GOODBYE])

    def test_the_rules_cost_no_turn(self):
        opening, rules, *rest = self.replies("?\nc4t\nq\n")
        self.assertIn("fourth side of a box", rules)
        self.assertEqual([opening, *rest], self.replies("c4t\nq\n"))

    def test_the_end_of_input_ends_the_game(self):
        self.assertEqual(self.replies(""), [OPENING, ENDED])
        self.assertEqual(self.replies("c4t"), self.replies("c4t\n"))
        self.assertEqual(self.replies("c4")[1:], [NOT_A_MOVE, ENDED])

    def test_random_bytes_do_no_harm(self):
        rng = random.Random(1)
        noise = bytes(rng.choice(b"\n\n\nabc123tblr" if rng.random() < 0.8 else range(256)) for _ in range(50_000))
        self.assertEqual(self.replies(noise.replace(b"q", b"").replace(b"Q", b"") + b"\n")[-1], ENDED)

    def test_a_seed_repeats_the_game(self):
        typed = "a1t\nh6b\nd3l\n"
        games = [self.replies(typed, f"seed={seed}") for seed in (7, 7, -7, 8)]
        self.assertEqual([game == games[0] for game in games], [True, True, False, False])

    def test_the_size_is_columns_by_rows_of_boxes(self):
        opening, *replies = self.replies("h1t\na6t\nq\n", "7x5")
        self.assertEqual([row.count("+") for row in opening.splitlines() if "+" in row], [8] * 6)
        self.assertEqual(replies[:2], [NO_COLUMN.replace("to h", "to g"), NO_ROW.replace("6", "5")])

    def test_a_wrong_argument_lists_the_right_ones(self):
        for argument in ["0x3", "3x0", "10x10", "3x10", "3x", "3", "", "harder", "eas", "seed=", "seed=1x", "é"]:
            result = simulators.run(simulators.phobos("dots", argument))
            self.assertEqual(result.returncode, 2, argument)
            self.assertRegex(result.stdout, r"(?s)\AUnknown argument: .*9x9.*easy, normal, hard.*seed=N.*bitmap")


class BitmapTest(unittest.TestCase):
    def screen(self, typed, *arguments):
        """The colours on the 64 by 64 display at the end of a run, as rows."""
        command = [simulators.PHOBOS, "mars", "0x10008000-0x1000bffc", *simulators.mars_arguments("dots", *arguments)]
        output = simulators.run(command, typed).stdout
        units = [int(word, 16) for line in output.splitlines() if line.startswith("Mem[") for word in line.split()[1:]]
        self.assertEqual(len(units), 64 * 64)
        return [units[start:start + 64] for start in range(0, len(units), 64)]

    def test_nothing_is_drawn_unless_asked(self):
        self.assertFalse(any(map(any, self.screen("c4t\n"))))

    def test_shows_dots_lines_and_owners(self):
        arguments = ["2x1", "easy", "seed=1", "bitmap"]
        match = referee.play(simulators.phobos("dots", *arguments), 2, 1, opponents.greedy, random.Random(1))
        screen = self.screen(simulators.lines(match.typed), *arguments)

        def colour(one, other):
            """At the point midway between two dots."""
            return screen[7 + 3 * (one[1] + other[1])][7 + 3 * (one[0] + other[0])]

        computers = [line for _, line in match.computer_moves]
        for line in match.board.boxes:
            self.assertEqual(colour(*line), YELLOW if line in match.latest else ORANGE if line in computers else BLUE)
            self.assertEqual(colour(line[0], line[0]), WHITE)
        for (x, y), owner in match.owners.items():
            self.assertEqual(colour((x, y), (x + 1, y + 1)), DARK_BLUE if owner == referee.HUMAN else DARK_ORANGE)
