#!/usr/bin/env python3
"""Plays refereed games of Dots and Boxes against each opponent, and prints how the computer did.

Game n is played with seed=n, so the same command always gives the same figures.
"""

import argparse
import random
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import referee
import simulators
from opponents import OPPONENTS


def arguments_for(size, level, seed):
    return ["{}x{}".format(*size), level, f"seed={seed}"]


def play(size, level, opponent, seed):
    command = simulators.phobos("dots", *arguments_for(size, level, seed))
    return referee.play(command, *size, OPPONENTS[opponent], random.Random(seed))


def longest_turn(arguments, moves):
    """The most instructions between one prompt and the next, from replays that stop after each move."""
    command = [simulators.PHOBOS, "mars", "ic", *simulators.mars_arguments("dots", *arguments)]
    outputs = (simulators.run(command, simulators.lines(moves[:made])).stdout for made in range(len(moves) + 1))
    totals = [int(re.search(r"(\d+)\s*\Z", output)[1]) for output in outputs]
    return max(after - before for before, after in zip([0] + totals, totals))


def outcome(options, opponent, seed):
    match = play(options.size, options.level, opponent, seed)
    arguments = arguments_for(options.size, options.level, seed)
    return *match.score(), longest_turn(arguments, match.typed) if options.turns else 0


def size(text):
    if not re.fullmatch(r"[1-9]x[1-9]", text):
        raise argparse.ArgumentTypeError("must be from 1x1 to 9x9")
    return int(text[0]), int(text[2])


def count(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=count, default=500, help="against each opponent (default 500)")
    parser.add_argument("--size", type=size, default="8x6")
    parser.add_argument("--level", choices=["easy", "normal", "hard"], default="hard")
    parser.add_argument("--turns", action="store_true", help="also count the instructions of every turn (slow)")
    parser.add_argument("--jobs", type=count, help="games at a time (default: one a processor)")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        for opponent in OPPONENTS:
            games = list(pool.map(partial(outcome, options, opponent), range(1, options.games + 1)))
            won = sum(computer > human for human, computer, _ in games)
            tied = sum(computer == human for human, computer, _ in games)
            boxes = sum(computer for _, computer, _ in games) / len(games)
            turns = f", longest turn {max(turn for *_, turn in games):,} instructions" if options.turns else ""
            print(f"{opponent}: won {won}, tied {tied}, lost {len(games) - won - tied} ({won / len(games):.1%}),"
                  f" {boxes:.1f} boxes a game{turns}", flush=True)


if __name__ == "__main__":
    main()
