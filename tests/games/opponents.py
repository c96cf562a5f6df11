"""Three players to try the computer against. Each takes a Board and a Random and returns a free line."""

import solver


def greedy(board, rng):
    """Takes boxes, and otherwise moves at random."""
    return rng.choice(board.captures() or list(board.free))


def careful(board, rng):
    """Also avoids third sides, and gives away the least."""
    return rng.choice(board.captures() or board.safe_lines() or least_sacrifices(board))


def controlling(board, rng):
    """Also double-deals whenever keeping control pays, and opens the piece that loses least in the end."""
    captures = board.captures()
    if captures:
        return capture_or_deal(board, captures, rng)
    return rng.choice(board.safe_lines() or best_openings(board))


OPPONENTS = {"greedy": greedy, "careful": careful, "controlling": controlling}


def offers(board):
    """For each strand, with nothing to take yet: its lines, the piece it gives away, and the board after that."""
    seen = set()
    for first in board.free:
        if first in seen:
            continue
        lines = [first]
        for line in lines:
            lines += [side for box in board.boxes[line] if len(board.open[box]) == 2
                      for side in board.open[box] if side not in lines]
        seen.update(lines)
        inner = [line for line in lines if sum(len(board.open[box]) == 2 for box in board.boxes[line]) == 2]
        after = board.copy()
        after.draw(first)
        piece = after.take_all(), solver.LOOP if inner == lines else 0
        yield inner or lines, piece, after  # an inner line allows no double-deal in a chain of two


def least_sacrifices(board):
    sizes = [(size, lines) for lines, (size, _), _ in offers(board)]
    least = min(size for size, _ in sizes)
    return [line for size, lines in sizes if size == least for line in lines]


def best_openings(board):
    if solver.pieces_of(board) is None:
        return least_sacrifices(board)

    def loss(offer):
        _, (size, ends), after = offer
        rest = value(after)
        return size + rest if size < 3 else max(size + rest, size - (8 if ends == solver.LOOP else 4) - rest)

    return min(offers(board), key=loss)[0]


def value(board):
    """The value to the player who must open a piece, if junctions are broken up smallest piece first."""
    pieces = []
    while solver.pieces_of(board) is None:
        _, piece, board = min(offers(board), key=lambda offer: offer[1])
        pieces.append(piece)
    return solver.unopened_value(tuple(sorted(pieces + list(solver.pieces_of(board)))))


def double_deal(board, capture):
    """(price, line) if this capture starts the last two boxes of a chain or four of a loop, else None."""
    box = next(box for box in board.boxes[capture] if len(board.open[box]) == 1)
    lines = [capture]
    while (box := board.across(box, lines[-1])) and len(board.open[box]) == 2:
        lines += [side for side in board.open[box] if side != lines[-1]]
    closed = box is not None and len(board.open[box]) == 1
    if len(lines) != (3 if closed else 2):
        return None
    return 4 if closed else 2, lines[1]


def capture_or_deal(board, captures, rng):
    deals = {line: double_deal(board, line) for line in captures}
    free = [line for line, deal in deals.items() if deal is None]
    if free:
        return rng.choice(free)
    capture = max(deals, key=deals.get)
    price, decline = deals[capture]
    after = board.copy()
    if after.take_all() == price and not after.safe_lines() and value(after) < -price:
        return decline
    return capture
