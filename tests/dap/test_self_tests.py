"""Listing, running and debugging the tests of a folder's assignment.yaml."""
from adapter import AdapterCase

ASSIGNMENT = """\
name: Double
options: {check: true}
tests:
  - {name: twice three, points: 2, call: twice, args: [3], returns: 6}
  - {name: twice four, call: twice, args: [4], returns: 8}
  - {name: echoes, stdin: "41", stdout: "42"}
rules:
  - {forbid: [addi], deduct: 1}
"""
CODE = """\
main:   li $v0, 5
        syscall
        move $a0, $v0
        li $v0, 1
        syscall                 # @print
        li $v0, 10
        syscall
twice:  addi $v0, $a0, 3        # @add
        jr $ra
"""


class SelfTests(AdapterCase):
    def setUp(self):
        super().setUp()
        self.write("hw/assignment.yaml", ASSIGNMENT)
        self.code = self.write("hw/hw.asm", CODE)

    def test_lists_the_tests_with_their_lines(self):
        self.initialize()
        listed = self.ask("phobos/tests", folder="hw")
        self.assertEqual((listed["name"], listed["points"], listed["settings"]), ("Double", 4, {"check": "true"}))
        self.assertEqual([(test["name"], test["points"], test["line"]) for test in listed["tests"]],
                         [("twice three", 2, 4), ("twice four", 1, 5), ("echoes", 1, 6)])

    def test_refuses_a_missing_or_wrong_assignment(self):
        self.initialize()
        self.assertIn("assignment.yaml: no such file", self.refusal("phobos/tests", folder="elsewhere"))
        self.write("hw/assignment.yaml", ASSIGNMENT.replace("returns: 8", "retruns: 8"))
        self.assertIn("assignment.yaml:5: 'retruns'", self.refusal("phobos/runTests", folder="hw"))

    def test_gives_each_result_and_then_the_score(self):
        self.initialize()
        self.ask("phobos/runTests", folder="hw")
        ended = self.event("phobos/testsEnded")
        first, second, third = self.events("phobos/testEnded")
        self.assertEqual((first["verdict"], first["score"]), ("pass", 2))
        self.assertEqual(second["summary"], "the result is 7, not 8")
        self.assertEqual(second["notes"][0]["text"], "Call: twice(4)\n")
        self.assertEqual((third["expected"], third["actual"]), ("42", "41"))
        self.assertEqual([(note["place"]["path"], note["place"]["line"]) for note in third["notes"] if "place" in note],
                         [(str(self.code), 5)])
        self.assertEqual(ended["score"], 1)
        self.assertEqual([(rule["deduction"], rule["place"]["line"]) for rule in ended["rules"]], [(1, 8)])

    def test_tells_of_a_program_that_does_not_assemble(self):
        self.write("hw/hw.asm", CODE + "addd $t0, $t0, $t0\n")
        self.initialize()
        self.ask("phobos/runTests", folder="hw")
        ended = self.event("phobos/testsEnded")
        self.assertEqual({test["verdict"] for test in ended["tests"]}, {"assembly-error"})
        self.assertIn("hw.asm:10", ended["messages"])
        self.assertEqual(self.response("launch", program="hw", test="echoes")["body"]["error"]["id"], 6)

    def test_debugs_a_call_from_its_first_instruction(self):
        self.launch("hw", test="twice four", stopOnEntry=True)
        self.ask("configurationDone")
        self.event("stopped")
        self.assertIn("twice four: wrong-answer: the result is 7, not 8", self.output("console"))
        self.assert_at(self.code, "add")
        self.assertEqual(self.value("$a0"), "4")

    def test_stops_where_the_call_that_failed_begins(self):
        self.write("hw/assignment.yaml", "name: T\ntests: [{name: chain, calls: [{call: twice, args: [3], as: x},"
                   " {call: twice, args: [$x], returns: 12}, {call: twice}]}]")
        self.launch("hw", test="chain", stopOnEntry=True)
        self.break_at(self.code, "add")
        self.ask("configurationDone")
        self.event("stopped")
        self.assertEqual(self.events("phobos/testLaunched")[0]["call"], "twice($x)")
        self.assert_at(self.code, "add")
        self.assertEqual(self.value("$a0"), "6")
        self.move("reverseContinue")
        self.assertEqual(self.value("$a0"), "3")

    def test_debugs_a_program_on_the_input_of_its_test(self):
        self.run_to("hw", self.code, "print", test="echoes")
        self.assertEqual(self.value("$a0"), "41")
        self.ask("continue", threadId=1)
        self.assertEqual(self.finish(), 0)
        self.assertEqual(self.output("stdout"), "41")

    def test_refuses_a_test_that_is_not_there(self):
        self.initialize()
        self.assertEqual(self.refusal("launch", program="hw", test="thrice"), "there is no test 'thrice'")
