"""What the tests of phobos similar share."""
import json
import sys
import zipfile
from random import Random

from harness import ROOT, Case

sys.path.append(str(ROOT / "tests" / "bench"))
import disguises  # noqa: E402
import made_programs  # noqa: E402


def program(seed, lines=120):
    return made_programs.make_program(Random(seed), lines)


def disguised(source, steps=disguises.HEAVY, seed=0):
    return disguises.disguise(source, steps, Random(seed))


def honest_class(count, lines=120):
    return {f"s{number}.asm": program(number, lines) for number in range(count)}


class Comparing(Case):
    def hand_in(self, folder, files):
        for name, contents in files.items():
            self.write(f"{folder}/{name}", contents)

    def zip(self, name, files):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for path, contents in files.items():
                archive.writestr(path, contents)

    def similar(self, *arguments):
        self.said = self.phobos("similar", *arguments, "-o", "out").stdout
        self.results = json.loads((self.folder / "out/similarity.json").read_text())
        self.page = (self.folder / "out/similarity.html").read_text()
        self.submissions = {each["id"]: each for each in self.results["submissions"]}

    def compare(self, files, *options):
        """Compares a class of its own, whatever the test has compared before."""
        self.classes = getattr(self, "classes", 0) + 1
        self.hand_in(f"class{self.classes}", files)
        self.similar(f"class{self.classes}", *options)

    def pair(self, a, b):
        found = [pair for pair in self.results["pairs"] if {pair["a"], pair["b"]} == {a, b}]
        self.assertEqual(len(found), 1)
        return found[0]

    def expect_first(self, a, b, least):
        """The pair must lead the ranking with at least that score, and by far."""
        first, *rest = self.results["pairs"]
        self.assertEqual({first["a"], first["b"]}, {a, b})
        self.assertGreaterEqual(first["score"], least)
        self.assertGreater(first["score"], 1.5 * max((pair["score"] for pair in rest), default=0))
        return first

    def page_data(self):
        return json.loads(self.page.split('id="data">')[1].split("</script>")[0])
