"""The source that the results keep for the report, and its marked lines."""
from grading import EXIT, RIGHT, SIX, WRONG, Grading


class Marks(Grading):
    def marks(self, assignment, files):
        [graded] = self.grade(assignment, files).values()
        self.sources = graded.get("sources", [])
        return [(mark["path"], mark["line"], mark.get("test")) for mark in graded.get("marks", [])]

    def test_hidden_tests_and_rules_are_marked_only_for_the_teacher(self):
        assignment = ("name: T\ntests: [{stdout: 7}, {name: secret, hidden: true, stdout: 6}]\n"
                      "rules: [{forbid: mult, deduct: 1}]")
        self.assertEqual(self.marks(assignment, {"s.asm": "mult $t0, $t0\n" + WRONG}),
                         [("s.asm", 4, 2), ("s.asm", 1, None)])
        self.assertNotRegex(self.read("out/feedback/s.txt"), "secret|s.asm:4")

    def test_tests_are_numbered_past_a_section_that_could_not_be_tried(self):
        assignment = ("name: T\nsections: [{name: A, sources: gone.asm, tests: [{stdout: 6}, {stdout: 6}]},"
                      "{name: B, sources: b.asm, tests: [{stdout: 7}, {stdout: 6}]}]")
        self.assertEqual(self.marks(assignment, {"s/b.asm": WRONG, "s/c.asm": "nop\n"}), [("b.asm", 3, 4)])

    def test_an_error_in_an_included_file(self):
        self.assertEqual(self.marks(SIX, {"s/a.asm": '.include "m.txt"\n', "s/m.txt": "nop\noops\n", "s/n.txt": "hi"}),
                         [("m.txt", 2, None)])
        self.assertEqual([source["path"] for source in self.sources], ["a.asm", "m.txt"])

    def test_a_file_that_is_graded_under_another_name(self):
        for name in "HW.asm", "mine.asm":
            self.assertEqual(self.marks(SIX + "sources: hw.asm", {f"s/{name}": WRONG}), [(name, 3, 1)])

    def test_a_fault_in_the_teachers_code_marks_the_students_call(self):
        self.write("lib.asm", ".globl load\nload: lw $t0, ($zero)\njr $ra\n")
        self.assertEqual(self.marks(SIX + "modules: lib.asm", {"s/a.asm": "main: nop\njal load\n" + EXIT}),
                         [("a.asm", 2, 1)])

    def test_lines_are_counted_as_the_assembler_does(self):
        for source in ("# é\n" + WRONG).encode("utf-16"), ("# é\n" + WRONG).replace("\n", "\r\n").encode("cp1252"):
            self.assertEqual(self.marks(SIX, {"s.asm": source}), [("s.asm", 4, 1)])
            self.assertEqual(self.sources,
                             [{"path": "s.asm", "first_line": 1, "file_lines": 4, "text": "# é\n" + WRONG}])

    def test_a_large_submission_keeps_what_is_near_its_marks(self):
        padding = "# padding padding padding\n" * 20000
        self.assertEqual(self.marks(SIX, {"s.asm": padding + WRONG + padding}), [("s.asm", 20003, 1)])
        start, near = self.sources
        self.assertLess(len(start["text"]), 132000)
        self.assertEqual((near["first_line"], near["text"].splitlines()[5], near["text"].count("\n")),
                         (19998, "syscall", 11))

    def test_a_pass_has_none(self):
        self.assertEqual(self.marks(SIX, {"s.asm": RIGHT}), [])
