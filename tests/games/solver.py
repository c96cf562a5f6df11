"""Exact values of endgames that are made of chains and loops.

A value is how many more of the remaining boxes the player to move gets than the other.
A piece is (boxes, ends), where `ends` counts the ends at which a box can be taken, or is LOOP.
"""

from functools import lru_cache

LOOP = -1


def pieces_of(board):
    """The board as a sorted tuple of pieces, or None if a box has more than two open sides."""
    if any(len(sides) > 2 for sides in board.open.values()):
        return None
    unseen = {box for box, sides in board.open.items() if sides}
    pieces = []
    while unseen:
        boxes = [unseen.pop()]
        for box in boxes:
            joined = {board.across(box, line) for line in board.open[box]} & unseen
            unseen -= joined
            boxes += joined
        ends = sum(len(board.open[box]) == 1 for box in boxes)
        at_edge = any(board.across(box, line) is None for box in boxes for line in board.open[box])
        pieces.append((len(boxes), ends if ends or at_edge else LOOP))
    return tuple(sorted(pieces))


@lru_cache(maxsize=None)
def cuts(piece):
    """Every result of drawing one line of a piece, as (boxes completed, pieces left)."""
    size, ends = piece
    if ends == LOOP:
        return {(0, ((size, 2),))}
    results = set()
    left_end, right_end = int(ends >= 1), int(ends == 2)
    for left in range(left_end, size + 1 - right_end):
        parts = [part for part in ((left, left_end + 1), (size - left, right_end + 1)) if part[0]]
        results.add((parts.count((1, 2)), tuple(part for part in parts if part != (1, 2))))
    return results


@lru_cache(maxsize=None)
def exhaustive_value(pieces):
    """Tries every line at every turn, assuming nothing about good play."""
    values = []
    for index, piece in enumerate(pieces):
        for completed, parts in cuts(piece):
            rest = exhaustive_value(tuple(sorted(pieces[:index] + pieces[index + 1:] + parts)))
            values.append(completed + rest if completed else -rest)
    return max(values, default=0)


@lru_cache(maxsize=None)
def unopened_value(pieces):
    """The same value for unopened pieces, quick enough for a large board.

    It tries opening every piece, and assumes that the other player then takes it all or double-deals.
    """
    values = []
    for index, (size, ends) in enumerate(pieces):
        rest = unopened_value(pieces[:index] + pieces[index + 1:])
        reply = size + rest
        if size >= 3:
            reply = max(reply, size - (8 if ends == LOOP else 4) - rest)
        values.append(-reply)
    return max(values, default=0)
