"""A judge for Dots and Boxes: plays the first free line each turn, and keeps the rules itself.

Usage: judge.py COLUMNS ROWS. docs/assignments.md describes the lines that it reads and prints.
"""
import re
import sys

SIDES = {"t": (0, -1), "b": (0, 1), "l": (-1, 0), "r": (1, 0)}


def answer(line):
    print(line, flush=True)
    if not line.startswith("send"):
        sys.exit()


def listen():
    """What the submission printed in its turn, and whether it has ended."""
    text = ""
    for line in sys.stdin:
        if not line.startswith(">"):
            return text.lower(), line.startswith(".")
        text += line[2:]
    sys.exit()


class Game:
    """Boxes lie at odd coordinates, and a line is the point between two of them."""

    def __init__(self, columns, rows):
        self.boxes = {(2 * x + 1, 2 * y + 1) for x in range(columns) for y in range(rows)}
        self.lines = {f"{chr(ord('a') + x // 2)}{y // 2 + 1}{side}": (x + dx, y + dy)
                      for x, y in sorted(self.boxes) for side, (dx, dy) in SIDES.items()}
        self.free = set(self.lines.values())
        self.score = {"you": 0, "computer": 0}
        self.turn = "you"

    def play(self, player, move):
        if player != self.turn:
            answer("fail the computer moved out of turn" if player == "computer"
                   else "fail the computer did not take its turn")
        if self.lines.get(move) not in self.free:
            answer("fail the computer drew a line that is taken or is not on the board")
        self.free.remove(self.lines[move])
        closed = {(x, y) for x, y in self.boxes
                  if all((x + dx, y + dy) not in self.free for dx, dy in SIDES.values())}
        self.boxes -= closed
        self.score[player] += len(closed)
        if not closed:
            self.turn = "computer" if player == "you" else "you"


def main():
    game = Game(int(sys.argv[1]), int(sys.argv[2]))
    while True:
        text, ended = listen()
        for moves in re.findall(r"computer plays (.*)", text):
            for move in re.findall(r"[a-z]\d+[tblr]", moves):
                game.play("computer", move)
        if not game.free:
            break
        if ended:
            answer("fail the game ended with lines still free")
        move = next(name for name, line in game.lines.items() if line in game.free)
        game.play("you", move)
        answer(f"send {move}")
    final = "final score: you {you}, computer {computer}".format(**game.score)
    answer("pass" if re.search(final + r"\b", text) else f"fail the game must end with '{final}'")


main()
