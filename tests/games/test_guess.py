"""Transcripts of the guessing game. In each, `>` marks what the player types."""

import textwrap
import unittest

import simulators

THANKS = "Thanks for playing this incredibly fun game with me.\n"
WIN = "WOW! You guessed the correct number.\n"
TOO_HIGH = "Your guess is too high: it is above the secret number.\n"
TOO_LOW = "Your guess is too low: it is below the secret number.\n"
LOWEST, HIGHEST = -2**31, 2**31 - 1

GREETING = """\
Welcome to the number guessing game! What is your name?
> Fred
Nice to meet you, Fred!
You have three tries left.
Guess a number between 1 and 100 (or enter 0 to quit):
"""

LEVELS = """\
1. Beginner (1-20, 3 attempts)
2. Intermediate (1-50, 4 attempts)
3. Advance (1-100, 5 attempts)
Choose a level (1-3):
"""


def play(arguments, answers):
    return simulators.run(simulators.phobos("guess", *arguments.split()), simulators.lines(answers))


def find_secret(arguments, answers, low, high):
    """Finds the secret of a seeded game from its hints, replaying the game for each guess."""
    while low <= high:
        guess = (low + high) // 2
        output = play(arguments, [*answers, guess]).stdout
        if WIN in output:
            return guess
        low, high = (low, guess - 1) if TOO_HIGH in output else (guess + 1, high)
    raise AssertionError(f"{arguments} has no secret in its range")


class TranscriptTest(unittest.TestCase):
    def replay(self, arguments, *parts):
        lines = "".join(map(textwrap.dedent, parts)).splitlines(keepends=True)
        result = play(arguments, [line[2:-1] for line in lines if line.startswith("> ")])
        self.assertEqual(result.stdout, "".join(line for line in lines if not line.startswith("> ")))
        self.assertEqual((result.returncode, result.stderr), (0, ""))


class ClassicTest(TranscriptTest):
    def test_losing(self):
        self.replay("classic 41", GREETING, """\
            > 23
            Sorry, you guessed incorrectly.
            You have two tries left.
            Guess a number between 1 and 100 (or enter 0 to quit):
            > 150
            That isn't between 1 and 100!
            You have two tries left.
            Guess a number between 1 and 100 (or enter 0 to quit):
            > 40
            Sorry, you guessed incorrectly.
            You have one try left.
            Guess a number between 1 and 100 (or enter 0 to quit):
            > 50
            Sorry, you guessed incorrectly.
            You are out of guesses.
            You lose!
            """, THANKS)

    def test_winning(self):
        for secret in (1, 40, 100):
            self.replay(f"classic {secret}", GREETING, f"> {secret}\n", WIN, THANKS)

    def test_quitting_the_default_mode(self):
        self.replay("", GREETING, "> 0\n", THANKS)

    def test_guesses_outside_the_range_cost_no_try(self):
        output = play("classic 40", ["Fred", -1, 101, LOWEST, HIGHEST, 40]).stdout
        self.assertEqual(output.count("That isn't between 1 and 100!\nYou have three tries left.\n"), 4)
        self.assertIn(WIN, output)

    def test_any_name_will_do(self):
        for name, shown in [("", ""), ("Zoë Li", "Zoë Li"), ("x" * 5000, "x" * 255)]:
            self.assertIn(f"Nice to meet you, {shown}!\n", play("classic 40", [name, 40]).stdout)

    def test_a_word_or_the_end_of_input_is_a_run_time_error(self):
        for answers, cause in [(["Fred", "forty"], "forty"), (["Fred"], "input.*ended")]:
            result = play("classic", answers)
            self.assertEqual(result.returncode, 70)
            self.assertRegex(result.stderr, cause)


class LevelsTest(TranscriptTest):
    def test_each_level_has_its_range_and_attempts_and_tells_the_secret(self):
        for level, highest, attempts in [(1, 20, 3), (2, 50, 4), (3, 100, 5)]:
            secret = find_secret("levels seed=3", [level], 1, highest)
            tries = [f"Attempts left: {left}\nGuess a number between 1 and {highest}:\n"
                     + (f"> 1\n{TOO_LOW}" if left % 2 else f"> {highest}\n{TOO_HIGH}")
                     for left in range(attempts, 0, -1)]
            self.replay("levels seed=3", LEVELS, f"> {level}\n", *tries,
                        f"You are out of guesses.\nThe secret number was {secret}.\nYou lose!\n", THANKS)

    def test_guesses_outside_the_range_cost_no_attempt(self):
        for level, highest, attempts in [(1, 20, 3), (2, 50, 4), (3, 100, 5)]:
            secret = find_secret("levels seed=3", [level], 1, highest)
            ask = f"Attempts left: {attempts}\nGuess a number between 1 and {highest}:\n"
            outside = [f"{ask}> {guess}\nThat isn't between 1 and {highest}!\n"
                       for guess in (0, -1, highest + 1, 1000, LOWEST, HIGHEST)]
            self.replay("levels seed=3", LEVELS, f"> {level}\n", *outside, f"{ask}> {secret}\n", WIN, THANKS)

    def test_wrong_choices_are_asked_again(self):
        secret = find_secret("levels seed=3", [1], 1, 20)
        again = [f"> {choice}\nThat isn't a level! Enter 1, 2 or 3.\nChoose a level (1-3):\n"
                 for choice in (0, 4, -1, "", "easy", "1x", 2**32 + 1, "é", "1" * 1000)]
        self.replay("levels seed=3", LEVELS, *again, ">  1 \nAttempts left: 3\nGuess a number between 1 and 20:\n",
                    f"> {secret}\n", WIN, THANKS)


class RangeTest(TranscriptTest):
    def test_high_below_low_is_asked_again(self):
        ask = "Guess a number between -5 and -5:\n"
        self.replay("range", """\
            Enter the lower limit:
            > -5
            Enter the upper limit:
            > -6
            The upper limit cannot be below the lower limit, -5.
            Enter the upper limit:
            > -5
            """, ask, "> 0\n", TOO_HIGH, ask, "> -9\n", TOO_LOW, ask, "> -5\n", WIN, THANKS)

    def test_any_limits_work(self):
        for low, high in [(LOWEST, HIGHEST), (-1, HIGHEST), (LOWEST, LOWEST + 1), (HIGHEST, HIGHEST)]:
            secret = find_secret("range seed=1", [low, high], low, high)
            self.assertTrue(play("range seed=1", [low, high, secret]).stdout.endswith(WIN + THANKS))

    def test_seeds_reach_every_number_and_no_other(self):
        self.assertEqual({find_secret(f"range seed={seed}", [-2, 2], -9, 9) for seed in range(30)}, {-2, -1, 0, 1, 2})


class OnceTest(TranscriptTest):
    def test_one_guess(self):
        start = "Enter the lower limit:\n> 1\nEnter the upper limit:\n> 9\nGuess a number between 1 and 9:\n"
        secret = find_secret("once seed=5", [1, 9], 1, 9)
        self.replay("once seed=5", start, f"> {secret}\n", WIN, THANKS)
        self.replay("seed=5 once", start, f"> {secret + 1}\n", TOO_HIGH,
                    f"The secret number was {secret}.\nYou lose!\n", THANKS)

    def test_a_bad_limit_ends_the_game(self):
        self.replay("once", "Enter the lower limit:\n> 0\nThe lower limit must be at least 1.\n", THANKS)
        for upper in (5, 4):
            self.replay("once", f"Enter the lower limit:\n> 5\nEnter the upper limit:\n> {upper}\n",
                        "The upper limit must be above the lower limit.\n", THANKS)


class ArgumentsTest(unittest.TestCase):
    def test_a_wrong_argument_lists_the_modes(self):
        for arguments in ["hard", "classic 0", "classic 101", "range 5", "seed=x", "once levels"]:
            result = play(arguments, [])
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stdout, rf"(?s): {arguments.split()[-1]}\n.*classic.*levels.*range.*once")


class ExampleTest(unittest.TestCase):
    def test_sum_prints_nine(self):
        self.assertEqual(simulators.run(simulators.phobos("examples/sum.asm")).stdout, "9\n")
