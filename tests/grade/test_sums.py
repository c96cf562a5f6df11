"""The sums in feedback add up line by line."""
import json
import random

from grading import RIGHT, WRONG, Grading

SECTIONS = """\
    name: T
    sections:
      - name: Six
        tests: [{points: 4, stdout: 6}, {points: 2, stdout: 7}]
        rules: [{name: Small, forbid: li, deduct: 5}]
      - {name: Concealed, hidden: true, tests: [{points: 3, stdout: 6}]}
      - name: Broken
        tests: [{points: 1, stdout: 6}]
        rules: [{name: Fatal, forbid: syscall, dealbreaker: true}]
    rules: [{name: Whole, labels: main, deduct: 10%}]
    """


class Sums(Grading):
    def test_sections_rules_and_floors(self):
        self.grade(SECTIONS, {"a.asm": RIGHT, "b.asm": WRONG})
        self.assertEqual(self.sums("a"), [
            (4, "Six, out of 6"), (-5, "The rule 'Small'"), (1, "No section goes below 0"),
            (3, "Hidden tests, out of 3"), (0, "Broken, out of 1"), (0, "The rule 'Fatal' left those tests no points"),
            (-1, "The rule 'Whole'")])
        self.assertIn("Six comes to 0 of 6", self.read("out/feedback/a.txt"))
        self.assertNotIn("Concealed", self.read("out/feedback/a.txt"))
        self.assertEqual(self.sums("b")[-1], (1, "No score goes below 0"))

    def test_thirds(self):
        self.grade("name: T\ntests: [%s]" % ", ".join(["{points: 3.3333, stdout: 6}"] * 3), {"a.asm": RIGHT})
        self.assertEqual([points for points, _ in self.sums("a")], [9.99, 0.01])

    def test_any_rubric(self):
        chance = random.Random(1)

        def rules():
            return [{"forbid": chance.choice(["li", "mult"]), "name": f"r{i}",
                     **chance.choice([{"dealbreaker": True}] + [{"deduct": f"{chance.randint(0, 40)}%"}] * 6)}
                    for i in range(chance.randint(0, 2))]

        self.write("times.csv", "id,submitted\na,2025-03-02 10:00\n")
        for _ in range(30):
            sections = [{"name": f"s{i}", "rules": rules(),
                         "tests": [{"points": chance.randint(1, 5000) / 1000, "stdout": chance.choice("667")}
                                   for _ in range(chance.randint(1, 4))]} for i in range(chance.randint(1, 3))]
            self.write("marks.csv", f"id,points\na,{chance.randint(-300, 300) / 100}\nb,{chance.randint(1, 30)}%\n")
            self.grade(json.dumps({"name": "T", "sections": sections, "rules": rules(), "due": "2025-03-01",
                                   "time_zone": "UTC", "late": f"{chance.randint(51, 99)}%"}),
                       {"a.asm": RIGHT, "b.asm": WRONG}, "--times", "times.csv", "--adjust", "marks.csv")
            for points, words in self.sums("a") + self.sums("b"):
                self.assertNotEqual(words, "Changed by hand")
                self.assertTrue(abs(points) <= 0.02 or not words.startswith("Rounding"))
