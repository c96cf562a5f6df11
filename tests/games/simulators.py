"""Command lines that run a game in phobos ($PHOBOS) or in real MARS ($MARS_JAR)."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAMES = HERE.parents[1] / "games"
PHOBOS = os.environ.get("PHOBOS", str(HERE.parents[1] / "build" / "phobos"))
MARS_JAR = os.environ.get("MARS_JAR")

MOST_STEPS = 500_000_000  # several times the longest game, so that an endless loop fails a test


def phobos(game, *arguments, options=()):
    return [PHOBOS, "run", "--max-steps", str(MOST_STEPS), *options, str(GAMES / game), "--", *arguments]


def mars_arguments(game, *arguments):
    program = ["p", str(GAMES / game / "main.asm")] if (GAMES / game).is_dir() else [str(GAMES / game)]
    return ["nc", *program, *(["pa", *arguments] if arguments else [])]


def mars(game, *arguments):
    return ["java", "-jar", MARS_JAR, *mars_arguments(game, *arguments)]


def run(command, typed=""):
    """Runs a command to its end. `typed` is text or bytes; the result's streams are text."""
    data = typed.encode() if isinstance(typed, str) else typed
    result = subprocess.run(command, input=data, capture_output=True, timeout=300)
    result.stdout = result.stdout.decode()
    result.stderr = result.stderr.decode()
    return result


def lines(answers):
    """What a player types to give these answers."""
    return "".join(f"{answer}\n" for answer in answers)
