"""What is read of a submission: downloads, several files, starter code and errors."""
from random import Random

from comparing import Comparing, disguised, disguises, honest_class, made_programs, program

MACROS = ".macro show(%value)\n move $a0, %value\n li $v0, 1\n syscall\n.end_macro\n"


def with_macros(source, path):
    return f'.include "{path}"\n' + source.replace("move $a0, $s2", "show($s2)\n move $a0, $s2")


class Downloads(Comparing):
    def test_canvas(self):
        self.zip("all.zip", {"doejane_11_901_hw.asm": program(1), "roeann_LATE_12_902_hw-1.asm": disguised(program(1)),
                             "poeed_13_903_hw.asm": program(2), "loeli_14_904_hw.pdf": "%PDF-1.4", "stray.txt": "?"})
        self.similar("all.zip")
        self.expect_first("11", "12", 0.8)
        self.assertEqual(self.submissions["12"]["name"], "roeann")
        [missing] = self.results["not_compared"]
        self.assertEqual((missing["id"], "PDF" in missing["reason"]), ("14", True))
        self.assertEqual([file["path"] for file in self.results["unmatched_files"]], ["stray.txt"])
        self.similar("all.zip", "--site", "none")
        self.assertIn("doejane_11_901_hw", self.submissions)

    def test_a_group_is_not_compared_with_itself(self):
        groups = [["41", "42", "43"], ["44"], ["45"]]
        metadata = "".join(f"submission_{n}:\n  :submitters:\n" + "".join(f"  - :sid: '{sid}'\n" for sid in group)
                           for n, group in enumerate(groups))
        self.compare({"submission_metadata.yml": metadata, "submission_0/a.asm": program(1),
                      "submission_1/a.asm": program(1), "submission_2/a.asm": program(2)})
        self.assertEqual(list(self.submissions), ["41", "44", "45"])
        self.assertEqual([partner["id"] for partner in self.submissions["41"]["partners"]], ["42", "43"])
        self.expect_first("41", "44", 1)

    def test_only_the_attempt_that_is_graded(self):
        name = "hw_{}_attempt_2025-03-0{}-10-00-00_hw.asm".format
        self.compare({name("ann", 1): program(1), name("ann", 2): program(2), name("bob", 1): program(2),
                      name("cy", 1): program(1)})
        self.expect_first("ann", "bob", 1)

    def test_each(self):
        self.hand_in("ann", {"one.asm": program(1)})
        self.zip("bob.zip", {"work/two.asm": disguised(program(1))})
        self.similar("--each", "ann", "bob.zip")
        self.expect_first("ann", "bob", 0.8)


class Files(Comparing):
    def expect_assembled(self, name):
        self.assertEqual([self.submissions[name][key] for key in ["error", "tokens"]], [None, False])

    def test_a_copy_cut_into_modules(self):
        main, rest = program(1).split("\n\n", 1)
        head, text = main.split("\t.text")
        names = [line[:-1] for line in (head + rest).split("\n") if line.endswith(":")]
        self.compare({**honest_class(4), "copy/main.asm": ".text" + text,
                      "copy/lib/rest.asm": f".globl {', '.join(names)}\n{head}.text\n{rest}"})
        self.expect_assembled("copy")
        self.expect_first("copy", "s1", 0.9)

    def test_programs_that_clash_when_linked(self):
        self.compare({**honest_class(4), "copy/1.asm": ".globl main\n" + program(20),
                      "copy/2.asm": ".globl main\n" + disguised(program(1))})
        self.expect_assembled("copy")
        self.expect_first("copy", "s1", 0.7)

    def test_code_in_an_included_file_of_any_name(self):
        self.compare({**honest_class(4), "copy/main.asm": '.include "C:\\\\work\\\\Body.inc"\n',
                      "copy/body.inc": disguised(program(1))})
        self.expect_assembled("copy")
        self.expect_first("copy", "s1", 0.8)

    def test_the_teachers_includes(self):
        self.write("given/macros.inc", MACROS)
        files = {"a.asm": with_macros(program(1), "macros.inc"), "b.asm": with_macros(program(1), "../macros.inc")}
        self.compare(files)
        self.assertIn("macros.inc", self.submissions["a"]["error"])
        self.assertIn("--starter", self.said)
        self.expect_first("a", "b", 0.8)
        for starter in ["given/macros.inc", "given"]:
            self.compare(files, "--starter", starter)
            self.expect_assembled("a")
            self.expect_assembled("b")

    def test_the_teachers_modules(self):
        self.write("library.asm", ".globl helper\nhelper: jr $ra\n")
        self.compare({"a.asm": program(1) + "jal helper\n", "b.asm": program(2)}, "--starter", "library.asm")
        self.expect_assembled("a")

    def test_a_copy_with_a_syntax_error(self):
        for seed in range(6):
            with self.subTest(seed):
                steps = [disguises.rename, disguises.permute_registers, disguises.syntax_error]
                self.compare({**honest_class(6), "copy.asm": disguised(program(seed), steps, seed)})
                self.assertRegex(self.submissions["copy"]["error"], r"^copy.asm:\d+: ")
                self.expect_first("copy", f"s{seed}", 0.75)

    def test_a_copy_of_which_nothing_assembles(self):
        broken = ".macro unended\n" + disguised(program(1), [disguises.rename, disguises.permute_registers])
        self.compare({**honest_class(6), "copy.asm": broken})
        self.assertEqual(self.expect_first("copy", "s1", 0.75)["method"], "tokens")
        self.assertIn("copy and s1: by tokens", self.said)
        self.assertTrue(self.page_data()["pairs"][0]["passages"])

    def test_a_submission_that_is_too_large(self):
        self.compare({"a/1.asm": program(1), "a/2.asm": "nop\n" * 200001, "b.asm": program(1)})
        self.assertEqual([self.submissions[name]["cut"] for name in "ab"], [True, False])
        self.assertIn("Too large", self.said)
        self.expect_first("a", "b", 0.9)

    def test_the_start_of_a_file_that_is_too_long(self):
        self.compare({**honest_class(4), "copy.asm": disguised(program(1)) + "\n" * 200001})
        self.assertTrue(self.submissions["copy"]["cut"])
        self.expect_first("copy", "s1", 0.8)

    def test_a_copy_behind_many_small_files(self):
        decoys = {f"copy/{n}.asm": ".globl main\nmain: nop\n" for n in range(60)}
        self.compare({**honest_class(4), **decoys, "copy/z.asm": disguised(program(1))})
        self.expect_first("copy", "s1", 0.8)

    def test_files_that_expand_without_end_share_one_limit(self):
        bomb = ".macro m0\nnop\n.end_macro\n" + "".join(f".macro m{n + 1}\nm{n}\nm{n}\n.end_macro\n" for n in range(30))
        bombs = {f"copy/{n}.asm": bomb + "m30\n" for n in range(49)}
        self.compare({**honest_class(4), **bombs, "copy/z.asm": disguised(program(1))})
        self.assertIn("the limit is 100000", self.submissions["copy"]["error"])
        self.expect_first("copy", "s1", 0.7)

    def test_a_file_that_only_seems_to_be_included(self):
        for name in ["README.txt", "old.bak"]:
            with self.subTest(name):
                self.compare({**honest_class(4), "copy/hw.asm": disguised(program(1)),
                              f"copy/{name}": '.include "hw.asm"\n'})
                self.expect_assembled("copy")
                self.expect_first("copy", "s1", 0.8)

    def test_sharing_only_the_courses_file_is_not_being_identical(self):
        course = {f"s{n}/macros.asm": program(99) for n in range(10)}
        own = {f"s{n}/hw.asm": program(n) for n in range(2, 10)}
        for name, start in [("hw.pdf", "%PDF-1.4\n"), ("hw.txt", "")]:
            with self.subTest(name):
                self.compare({**course, **own, **{f"s{n}/{name}": start + program(n) for n in range(2)}})
                self.assertFalse(self.pair("s0", "s1")["identical"])
                self.assertLess(self.pair("s0", "s1")["score"], 0.5)
                self.assertIn(f"Not compared: {name}.", self.submissions["s0"]["notes"])


class Starter(Comparing):
    def setUp(self):
        super().setUp()
        self.given = made_programs.make_program(Random("given"), 500)
        self.write("given.asm", self.given)

    def filled_in(self, seed):
        return self.given + "".join(made_programs.make_functions(Random(seed), 60))

    def test_it_is_subtracted_even_if_it_is_disguised(self):
        files = {"a.asm": self.filled_in(1), "b.asm": disguised(self.filled_in(2), disguises.LIGHT),
                 "c.asm": disguised(self.filled_in(1))}
        self.compare(files)
        self.assertGreater(self.pair("a", "b")["score"], 0.6)
        self.compare(files, "--starter", "given.asm")
        self.assertLess(self.pair("a", "b")["score"], 0.2)
        self.expect_first("a", "c", 0.7)

    def test_in_a_larger_class_it_need_not_be_named(self):
        self.compare({**{f"s{n}.asm": self.filled_in(n) for n in range(25)}, "copy.asm": disguised(self.filled_in(3))})
        self.expect_first("copy", "s3", 0.8)
        self.assertLess(self.results["pairs"][1]["score"], 0.4)

    def test_a_skeleton_whose_code_comes_alive(self):
        skeleton = "main: li $v0, 5\n syscall\n" + "".join(
            f"mul $a0, $v0, {n}\n xor $a1, $a0, $s0\n jal work\n move $s0, $v1\n" for n in range(3, 30)) + "work:\n"
        self.write("skeleton.asm", skeleton + "jr $ra\n")
        self.compare({"a.asm": skeleton + "bltz $a1, out\n sw $a0, ($a1)\n li $v1, 1\n out: jr $ra",
                      "b.asm": skeleton + "on: sb $a1, ($a0)\n bne $a0, $a1, on\n lb $v1, ($a0)\n jr $ra"},
                     "--starter", "skeleton.asm")
        self.assertLess(self.pair("a", "b")["score"], 0.1)

    def test_handing_it_back_is_no_copying(self):
        self.compare({"a.asm": self.given, "b.asm": self.given, "c.asm": "# Name: C\n" + self.given,
                      "d/given.asm": self.given + " \n", "d/own.asm": program(1),
                      "e/given.asm": self.given + " \n", "e/own.asm": program(2)}, "--starter", "given.asm")
        self.assertEqual([each["id"] for each in self.results["not_compared"]], ["a", "b", "c"])
        self.assertEqual(self.results["identical_files"], [])
        self.assertLess(self.pair("d", "e")["score"], 0.3)
