"""The JSON Schema of an assignment file, as another implementation reads it."""
import json
import re
import subprocess

from harness import ROOT, Case

# Debian's Python has the two libraries, whichever Python runs the tests.
VALIDATOR = """
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
documents = [json.loads(json.dumps(yaml.safe_load(text), default=str)) for text in json.load(sys.stdin)]
print(json.dumps([[error.message for error in validator.iter_errors(document)] for document in documents]))
"""
SCHEMA = ROOT / "docs" / "assignment.schema.json"


def errors_in(*texts):
    done = subprocess.run(["/usr/bin/python3", "-c", VALIDATOR, SCHEMA], input=json.dumps(texts), text=True,
                          stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


class Schema(Case):
    def test_the_published_schema_is_the_one_that_phobos_makes(self):
        self.assertEqual(self.phobos("grade", "schema").stdout, SCHEMA.read_text(),
                         "run: build/phobos grade schema > docs/assignment.schema.json")

    def test_it_accepts_the_examples_the_starter_and_a_handout(self):
        self.phobos("grade", "init", "hw")
        self.phobos("grade", "handout", ROOT / "examples/list/assignment.yaml", "-o", "handout")
        self.assertEqual((self.folder / "hw/assignment.schema.json").read_text(), SCHEMA.read_text())
        paths = [*ROOT.glob("examples/*/assignment.yaml"), *self.folder.glob("*/assignment.yaml")]
        self.assertEqual(errors_in(*(path.read_text() for path in paths)), [[]] * 7)

    def test_it_accepts_dashes_and_keys_of_ones_own(self):
        self.assertEqual(errors_in("{name: T, x-a: 1, max-steps: 5, options: {delay-slots: true}}"), [[]])

    def test_it_refuses_wrong_keys_and_values(self):
        wrong = ["{tests: []}", "{name: T, tests: [{retruns: 1}]}", "{name: T, hidden: 3}",
                 "{name: T, options: {delay: true}}", "{name: T, compare: fuzzy}",
                 "{name: T, tests: [{calls: [{call: f, points: 1}]}]}"]
        self.assertEqual([text for text, errors in zip(wrong, errors_in(*wrong)) if not errors], [])

    def test_the_manual_has_every_key(self):
        schema = json.loads(SCHEMA.read_text())
        maps = [schema] + [value for name, value in schema["definitions"].items() if name != "options"]
        manual = "".join((ROOT / "docs" / name).read_text() for name in ["assignments.md", "values.md", "testing.md"])
        self.assertEqual({key for each in maps for key in each["properties"] if not re.search(rf"\b{key}\b", manual)},
                         set())
