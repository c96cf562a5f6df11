"""What the tests of the measures share."""
import json

from harness import Case


class Measured(Case):
    def measure(self, source, *options, **how):
        """Runs `source`, and gives the results of its measures."""
        self.run_source(source, "--json", "--report", "report.json", *options, **how)
        return json.loads((self.folder / "report.json").read_text())


def column(rows, key, value):
    return {row[key]: row[value] for row in rows}
