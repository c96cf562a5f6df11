"""The ZIP for Gradescope, and what it does there."""
import json

from grading import RIGHT, SIX, Grading

DUE = SIX + "due: 2025-03-01\ntime_zone: UTC\nlate: [50%, 20%]\n"
TWO_DAYS_LATE = "2025-03-03T04:00:00.365935-08:00"


def member(due_date):
    return {"email": "student@example.com", "assignment": {"due_date": due_date}}


class MetadataTest(Grading):
    def autograde(self, metadata, status=0):
        self.write("a.yaml", DUE)
        self.write("autograder/submission/hw.asm", RIGHT)
        self.write("autograder/submission_metadata.json", metadata)
        return self.phobos("grade", "autograder", "a.yaml", "autograder", status=status)

    def score(self, **metadata):
        self.autograde(json.dumps({"created_at": TWO_DAYS_LATE, **metadata}))
        return json.loads(self.read("autograder/results/results.json"))["score"]

    def test_the_latest_deadline_of_a_group_holds(self):
        usual = member("2025-03-01T23:59:00.000000+00:00")
        one_more_day = member("2025-03-02T23:59:00.000000+00:00")
        a_week = member("2025-03-08T23:59:00.000000-08:00")
        for users, score in [([usual, usual], 2),
                             ([usual, one_more_day], 5),
                             ([a_week, one_more_day, usual], 10),
                             ([one_more_day, a_week, usual], 10),
                             ([{"email": "other@example.com"}, member(None), a_week], 10)]:
            with self.subTest(users):
                self.assertEqual(self.score(users=users), score)

    def test_an_earlier_deadline_on_gradescope_does_not_hold(self):
        early = member("2025-02-01T23:59:00.000000+00:00")
        self.assertEqual(self.score(users=[early], created_at="2025-03-01T12:00:00.000000+00:00"), 10)

    def test_a_nul_in_earlier_results_does_no_harm(self):
        users = [member("2025-03-02T23:59:00.000000+00:00")]
        for results in [{"output": "a\0b\0"}, {"extra_data": {"a\0b": 1}}, {"output": "\\u0000 \\\0"}]:
            with self.subTest(results):
                self.assertEqual(self.score(users=users, previous_submissions=[{"results": results}]), 5)

    def test_metadata_that_gives_no_time_gives_no_score(self):
        for metadata, cause in [("", "cannot read"),
                                ('{\n"created_at": ', "on line 2"),
                                ("{}", "does not say when"),
                                (json.dumps({"created_at": "yesterday"}), "does not say when"),
                                (json.dumps({"created_at": TWO_DAYS_LATE, "users": [member("soon")]}), "no date")]:
            with self.subTest(metadata):
                self.assertIn(cause, self.autograde(metadata, status=66).stderr)
                self.assertFalse((self.folder / "autograder/results/results.json").exists())

    def test_the_staff_see_what_to_review(self):
        self.write("a.yaml", SIX + "sources: other.asm\n")
        self.write("autograder/submission/hw.asm", RIGHT)
        done = self.phobos("grade", "autograder", "a.yaml", "autograder")
        self.assertIn("hw.asm was graded as other.asm", done.stdout)
