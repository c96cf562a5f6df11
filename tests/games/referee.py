"""Plays Dots and Boxes against the game over a pipe, and checks everything that the game prints."""

import os
import re
import select
import subprocess
from collections import Counter

from board import COLUMNS, Board

PROMPT = "Your move: "
PATIENCE_SECONDS = 120
HUMAN, COMPUTER = "Y", "C"


class Foul(AssertionError):
    """The game broke a rule, or printed something other than it should."""


class Match:
    """One game against a running program. Use it in a `with` statement."""

    def __init__(self, command, columns, rows):
        self.board = Board(columns, rows)
        self.owners = {}
        self.latest = []  # the lines of the computer's latest turn
        self.computer_moves = []  # (the board before, the line)
        self.typed = []
        self.output = ""
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, bufsize=0)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.__exit__(*exception)

    def read(self):
        """What the game prints up to its next prompt or its exit."""
        data = b""
        while not data.endswith(PROMPT.encode()):
            if not select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]:
                raise Foul(f"no prompt came after {data!r}")
            chunk = os.read(self.process.stdout.fileno(), 65536)
            if not chunk:
                break
            data += chunk
        self.output += data.decode()
        return data.decode()

    def send(self, text):
        self.typed.append(text)
        self.process.stdin.write(text.encode() + b"\n")
        return self.read()

    def score(self):
        boxes = Counter(self.owners.values())
        return boxes[HUMAN], boxes[COMPUTER]

    def draw(self, line, player):
        completed = self.board.draw(line)
        self.owners.update(dict.fromkeys(completed, player))
        return len(completed)

    def picture(self):
        def mark(line, free, drawn, latest):
            return free if line in self.board.free else latest if line in self.latest else drawn

        columns, rows = self.board.columns, self.board.rows
        text = ["      " + "   ".join(COLUMNS[:columns])]
        for y in range(rows + 1):
            text.append("    +" + "".join(mark(((x, y), (x + 1, y)), "   ", "---", "===") + "+"
                                          for x in range(columns)))
            if y < rows:
                row = "".join(f"{mark(((x, y), (x, y + 1)), ' ', '|', '#')} {self.owners.get((x, y), ' ')} "
                              for x in range(columns + 1))
                text.append(f"  {y + 1} {row}".rstrip())
        return text

    def expect(self, printed, expected):
        if printed != expected:
            raise Foul("\n".join([f"after {self.typed} the game printed", *printed, "instead of", *expected]))

    def check_opening(self, text):
        *picture, _how_to_move, prompt = text.split("\n")
        self.expect(picture + [prompt], self.picture() + [PROMPT])

    def follow_computer(self, printed):
        """Plays the announced lines for as long as it is the computer's turn, removing them from `printed`."""
        self.latest = []
        while self.board.free:
            announced = re.fullmatch(r"Computer plays (...)", printed[0]) if printed else None
            line = announced and self.board.line_named(announced[1])
            if line not in self.board.free:
                raise Foul(f"after {self.typed} the computer should have drawn a free line: {printed}")
            del printed[0]
            self.latest.append(line)
            self.computer_moves.append((self.board.copy(), line))
            if not self.draw(line, COMPUTER):
                break

    def move(self, name):
        """Makes a valid move, and checks the reply."""
        printed = [text for text in self.send(name).split("\n") if text]
        completed = self.draw(self.board.line_named(name), HUMAN)
        expected = []
        if not completed:
            self.follow_computer(printed)
        elif self.board.free:
            expected.append(f"You completed {'a box' if completed == 1 else 'two boxes'}, so you move again.")
        expected += self.picture()
        human, computer = self.score()
        if self.board.free:
            expected += [f"Score: you {human}, computer {computer}", PROMPT]
        else:
            result = "It's a tie." if human == computer else "You win!" if human > computer else "The computer wins."
            expected += [f"Final score: you {human}, computer {computer}", result]
        self.expect(printed, expected)

    def play_out(self, opponent, rng):
        while self.board.free:
            self.move(rng.choice(self.board.names(opponent(self.board, rng))))
        if self.process.wait(PATIENCE_SECONDS) != 0:
            raise Foul(f"the game exited with status {self.process.returncode}")


def play(command, columns, rows, opponent, rng):
    """Plays a whole game and returns the finished Match."""
    with Match(command, columns, rows) as match:
        match.check_opening(match.read())
        match.play_out(opponent, rng)
    return match
