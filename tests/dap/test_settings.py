"""The table of settings that a client makes its form from."""
import re
import subprocess

from adapter import AdapterCase
from harness import PHOBOS


class Settings(AdapterCase):
    def table(self, **values):
        body = self.ask("phobos/settings", values=values)
        return {row["name"]: row for row in body["settings"]}, body.get("problem")

    def test_each_row_is_a_flag_of_the_command_line_and_has_its_own_title(self):
        rows, problem = self.table()
        usage = subprocess.run([PHOBOS, "run", "--help"], capture_output=True, text=True, check=True).stdout
        self.assertIsNone(problem)
        self.assertLessEqual({"--" + name.replace("_", "-") for name in rows}, set(re.findall(r"--[a-z-]+", usage)))
        self.assertEqual(len({row["title"] for row in rows.values()}), len(rows))

    def test_every_choice_is_accepted(self):
        rows, _ = self.table()
        choices = [(name, choice) for name, row in rows.items() for choice in row.get("choices", [])]
        self.assertIn(("check_except", "failed-open"), choices)
        for name, choice in choices:
            self.assertIsNone(self.table(**{name: choice})[1], (name, choice))

    def test_wrong_values_are_marked(self):
        rows, problem = self.table(seed="seven", bitmap="512x", max_steps="7")
        self.assertEqual([name for name, row in rows.items() if row["wrong"]], ["seed", "bitmap"])
        self.assertEqual(problem, "the setting seed needs a whole number")

    def test_values_that_disagree(self):
        self.assertIn("more than the cache's 8 blocks", self.table(cache_ways="16")[1])
