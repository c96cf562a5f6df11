"""The rules of Dots and Boxes, written for the tests and sharing nothing with the game.

A box is (column, row) and a dot is (x, y), all counted from 0. A line is its two dots.
"""

import re
from functools import lru_cache

COLUMNS = "abcdefghi"
SIDES = "tblr"


@lru_cache(maxsize=None)
def sides_of(box):
    """A box's lines, in the order of SIDES."""
    x, y = box
    return ((x, y), (x + 1, y)), ((x, y + 1), (x + 1, y + 1)), ((x, y), (x, y + 1)), ((x + 1, y), (x + 1, y + 1))


class Board:
    def __init__(self, columns, rows):
        self.columns, self.rows = columns, rows
        # For each box its undrawn sides, and for each line its one or two boxes.
        self.open = {(x, y): sides_of((x, y)) for y in range(rows) for x in range(columns)}
        self.boxes = {}
        for box, sides in self.open.items():
            for line in sides:
                self.boxes.setdefault(line, []).append(box)
        self.free = dict.fromkeys(self.boxes)  # an ordered set, so that seeded games repeat

    def copy(self):
        other = Board(0, 0)
        vars(other).update(vars(self), open=dict(self.open), free=dict(self.free))
        return other

    def draw(self, line):
        """Draws a free line and returns the boxes that it completes."""
        del self.free[line]
        for box in self.boxes[line]:
            self.open[box] = tuple(side for side in self.open[box] if side != line)
        return [box for box in self.boxes[line] if not self.open[box]]

    def across(self, box, line):
        """The box on the other side of a line, or None at the edge."""
        return next((other for other in self.boxes[line] if other != box), None)

    def captures(self):
        return [sides[0] for sides in self.open.values() if len(sides) == 1]

    def safe_lines(self):
        unsafe = {line for sides in self.open.values() if len(sides) <= 2 for line in sides}
        return [line for line in self.free if line not in unsafe]

    def take_all(self):
        """Takes boxes while there are any to take, and returns how many."""
        taken = 0
        waiting = self.captures()
        while waiting:
            line = waiting.pop()
            if line in self.free:
                taken += len(self.draw(line))
                waiting += [self.open[box][0] for box in self.boxes[line] if len(self.open[box]) == 1]
        return taken

    def names(self, line):
        """The one or two ways to write a line as a move."""
        return [f"{COLUMNS[x]}{y + 1}{SIDES[sides_of((x, y)).index(line)]}" for x, y in self.boxes[line]]

    def line_named(self, move):
        """The line that a move such as c4t means, or None."""
        match = re.fullmatch(r"([a-i])([1-9])([tblr])", move)
        box = match and (COLUMNS.index(match[1]), int(match[2]) - 1)
        return sides_of(box)[SIDES.index(match[3])] if box in self.open else None
