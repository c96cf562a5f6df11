"""The reports, shards, the examples, and the commands around grading."""
import json
import resource
import shutil
import signal
import subprocess
import time
import xml.etree.ElementTree as ElementTree

from grading import RIGHT, SIX, WRONG, Grading, printing
from harness import PHOBOS, ROOT, TIMEOUT_SECONDS

FUNCTIONS = [ROOT / "examples/functions/assignment.yaml", ROOT / "examples/functions/submissions"]


class Reports(Grading):
    def test_each_sample_earns_its_name(self):
        for example in ("functions", "guess", "dots"):
            folder = ROOT / "examples" / example
            self.phobos("grade", folder / "assignment.yaml", folder / "submissions", "-o", example)
            for each in json.loads(self.read(f"{example}/results.json"))["submissions"]:
                self.assertIn(each["id"], [test["verdict"] for test in each["tests"]], example)
                self.assertEqual(each["score"] == each["max_score"], each["id"] == "pass", (example, each["id"]))

    def test_hidden_tests_leak_nothing(self):
        self.grade("name: T\ntests: [{name: secret, hidden: true, stdin: secret, stdout: secret}]",
                   {"s.asm": "li $v0, 5\nsyscall\n"})
        self.assertEqual(self.read("out/feedback/s.txt"), "T\ns\nScore: 0 of 1\n\nTests\nFAIL  0/1  hidden test 1\n")

    def test_a_hidden_tests_driver_is_not_quoted(self):
        self.write("driver.asm", "main: li $a0, 31337\ntop: jal f # 31337\n")
        hidden = "name: T\nmodules: driver.asm\nmain: driver.asm\ntests: [{stdout: 6, hidden: true}]"
        files = {"a/x.asm": "\nf: jr $ra\n", "a/y.asm": "f: nop\n",
                 "b/f.asm": 'top: nop\n.include "driver.asm"\nf: oops\n'}
        self.grade(hidden, files)
        self.assertNotIn("31337", self.read("out/feedback/a.txt") + self.read("out/feedback/b.txt"))
        self.assertRegex(self.read("out/feedback/a.txt"), "'phobos help private-label'\n +it concerns x.asm:2")
        self.assertIn("f: oops", self.read("out/feedback/b.txt"))
        self.grade(hidden.replace("}]", "}, {stdout: 6}]"), files)
        self.assertIn("jal f # 31337", self.read("out/feedback/a.txt"))

    def test_identical_failures_are_grouped(self):
        self.grade(SIX, {"a.asm": WRONG, "b.asm": "nop\n" + WRONG, "c.asm": RIGHT, "d.asm": printing("8")})
        page = self.read("out/report.html")
        self.assertIn("25% pass", page)
        self.assertRegex(page, r"(?s)<b>2</b> <code>wrong-answer</code> the output has &#34;7.*<b>1</b> <code>wrong")

    def test_students_text_stays_text(self):
        name = '=1+1,<script>"\x1b[2J'
        self.grade(SIX, {f"{name}.asm": printing("<script>]]>&") + "li $a0, 27\nli $v0, 11\nsyscall\n",
                         "@\x1b[31m.asm": "", "x" * 250 + ".asm": RIGHT}, as_zip=True)
        self.assertNotRegex(self.read("out/report.html"), r'<script>["\]&]')
        self.assertEqual([row[0][:2] for row in self.table("out/grades.csv")[1:]], ["'=", "'@", "xx"])
        self.assertIn("<script>]]>&", ElementTree.parse(self.folder / "out/junit.xml").find(".//failure").text)
        files = self.tree("out")
        self.assertEqual(len([path for path in files if path.startswith("feedback/")]), 3)
        for path, contents in [*files.items(), ("", self.done.stdout.encode())]:
            self.assertRegex(path, r"^[\w/.~]*$")
            self.assertNotIn(b"\x1b", contents or b"")

    def test_a_second_run_leaves_nothing_stale(self):
        self.grade(SIX, {"a_1_2_x.asm": RIGHT})
        self.write("out/mine.txt", "kept")
        self.grade(SIX, {"b.asm": RIGHT})
        self.assertEqual(set(self.tree("out")), {"feedback", "feedback/b.txt", "grades.csv", "junit.xml", "mine.txt",
                                                 "report.html", "results.json"})

    def test_a_full_disk_leaves_the_earlier_results(self):
        self.grade(SIX, {"a.asm": RIGHT})
        before = self.tree("out")
        done = self.phobos("grade", *FUNCTIONS, "-o", "out", status=74,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)))
        self.assertRegex(done.stderr, "cannot write out/.*: File too large")
        self.assertEqual(self.tree("out"), before)

    def test_an_interrupt_leaves_the_earlier_results(self):
        self.grade(SIX, {"a.asm": RIGHT})
        before = self.tree("out")
        self.write("slow.yaml", "name: T\ntests: [{judge: [sh, -c, 'touch started; cat >/dev/null']}]")
        with subprocess.Popen([PHOBOS, "grade", "slow.yaml", "class1", "-o", "out"], cwd=self.folder,
                              stderr=subprocess.PIPE) as child:
            while not (self.folder / "started").exists() and child.poll() is None:
                time.sleep(0.01)
            child.send_signal(signal.SIGTERM)
            self.assertIn(b"interrupted; no results were written", child.communicate(timeout=TIMEOUT_SECONDS)[1])
        self.assertEqual(child.returncode, 128 + signal.SIGTERM)
        self.assertEqual(self.tree("out"), before)


class Shards(Grading):
    def test_workers_and_shards_change_nothing(self):
        self.phobos("grade", *FUNCTIONS, "-o", "one", "-j", 1)
        self.phobos("grade", *FUNCTIONS, "-o", "many", "-j", 7)
        self.assertEqual(self.tree("many"), self.tree("one"))
        subprocess.run(["parallel", "-q", PHOBOS, "grade", *FUNCTIONS, "-j", "1", "--shard", "{}/13", "-o", "shards/{}",
                        ":::", *map(str, range(1, 14))], cwd=self.folder, check=True, capture_output=True,
                       stdin=subprocess.DEVNULL)
        self.phobos("grade", "merge", *(self.folder / "shards").iterdir(), "-o", "merged")
        self.assertEqual(self.tree("merged"), self.tree("one"))

    def test_a_wrong_set_of_shards_is_refused(self):
        self.grade(SIX, {"a.asm": RIGHT, "b.asm": RIGHT}, "--shard", "1/2")
        self.phobos("grade", *FUNCTIONS, "--shard", "2/2", "-o", "other")
        self.write("cut.json", self.read("out/results.json")[:-9])
        self.write("new.json", self.read("out/results.json").replace('"version": 1', '"version": 2'))
        for shards, message in [(["out"], "shard 2 of 2 is missing"), (["out", "out"], "both shard 1"),
                                (["out", "other"], "another assignment"), (["cut.json"], "damaged"),
                                (["new.json"], "newer phobos")]:
            self.assertIn(message, self.phobos("grade", "merge", *shards, "-o", "merged", status=66).stderr)

    def test_results_of_version_1_can_be_read(self):
        self.phobos("grade", "merge", ROOT / "tests/grade/version-1.json", "-o", "out")
        self.assertEqual(self.table("out/canvas.csv")[2], ["sample", "11", "", "", "", "4.5"])


class Commands(Grading):
    def test_the_starter_works_and_replaces_nothing(self):
        command = self.phobos("grade", "init", "hw1").stdout.splitlines()[-1].split()
        self.assertIn("1 with full marks", self.phobos(*command[1:]).stdout)
        self.assertIn("3 tests for 6 points", self.phobos("grade", "hw1/assignment.yaml").stdout)
        self.assertIn("exists already", self.phobos("grade", "init", "hw1", status=74).stderr)

    def test_a_test_opens_in_the_debugger(self):
        done = self.phobos("grade", *FUNCTIONS, "--debug", "pass", "5 factorial", stdin="continue\n")
        self.assertIn("returned to the test, with $v0 = 120", done.stdout)
        guess = ROOT / "examples/guess"
        done = self.phobos("grade", guess / "assignment.yaml", guess / "submissions", "--debug", "wrong-answer", 1,
                           stdin="continue\nprint $s1\n")
        self.assertRegex(done.stdout, r"(?s)Too low\..*\b42\b")
        self.assertIn("did you mean 'pass'", self.phobos("grade", *FUNCTIONS, "--debug", "pas", 1, status=64).stderr)

    def test_gradescope_scripts(self):
        self.write("course/solutions/six.asm", RIGHT)
        self.write("course/hw/a.yaml", "name: T\nreference: ../solutions/six.asm\ndue: 2025-03-01\nlate: 50%\n"
                   "time_zone: Asia/Tokyo\ntests: [{name: open, points: 4}, {name: secret, hidden: true, stdin: x}]")
        self.phobos("grade", "gradescope", "course/hw/a.yaml")
        shutil.rmtree(self.folder / "course")
        root = self.folder / "autograder"
        self.write("autograder/submission/hw.asm", RIGHT)
        self.write("autograder/submission_metadata.json", '{"created_at": "2025-03-01T07:00:01.365935-08:00"}')
        subprocess.run(["unzip", "-q", "../autograder.zip", "-d", "source"], cwd=root, check=True)
        shutil.copy(root / "source/run_autograder", root)
        for script in ("source/setup.sh", "run_autograder"):
            subprocess.run([root / script], cwd="/", check=True, stdout=subprocess.DEVNULL)
        results = json.loads(self.read("autograder/results/results.json"))
        self.assertEqual((results["score"], results["output_format"]), (2.5, "text"))
        self.assertIn("1 day late, so 50% of the score is kept", results["output"])
        self.assertEqual([(test["name"], test["score"], test["visibility"]) for test in results["tests"]],
                         [("open", 4, "visible"), ("hidden test 1", 1, "after_published")])
