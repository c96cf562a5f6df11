"""How the size and the make-up of a class bear on the scores."""
from comparing import Comparing, disguised, disguises, honest_class, program

SUM = """
sum:    li {0}, 0
next:   beqz $a1, done
        lw {1}, 0($a0)
        add {0}, {0}, {1}
        addi $a0, $a0, 4
        addi $a1, $a1, -1
        j next
done:   move $v0, {0}
        jr $ra
"""


class Classes(Comparing):
    def members(self, cluster):
        return {name for name, each in self.submissions.items() if each["cluster"] == cluster}

    def test_nobody_copied(self):
        self.compare(honest_class(20))
        scores = [pair["score"] for pair in self.results["pairs"]]
        self.assertEqual((len(scores), self.results["all_pairs"]), (20 * 19 // 2, True))
        self.assertEqual(scores, sorted(scores, reverse=True))
        self.assertLess(scores[0], 0.3)
        self.assertEqual(len(self.members(None)), 20)

    def test_a_class_of_two(self):
        self.compare({"a.asm": program(1), "b.asm": disguised(program(1))})
        self.expect_first("a", "b", 0.9)
        self.compare(honest_class(2))
        self.assertLess(self.pair("s0", "s1")["score"], 0.3)

    def test_a_class_of_one(self):
        self.compare(honest_class(1))
        self.assertEqual(self.results["pairs"], [])
        self.assertIn("no pair", self.said)

    def test_a_ring_of_any_size(self):
        for honest, copies in [(20, 4), (20, 20), (5, 40), (1, 9)]:
            with self.subTest(honest=honest, copies=copies):
                ring = {f"copy{n}.asm": disguised(program(0), seed=n) for n in range(copies)}
                self.compare({**honest_class(honest), **ring})
                self.assertEqual(self.members(1), {"s0"} | {name[:-4] for name in ring})
                self.assertGreater(self.pair("copy0", "copy1")["score"], 0.85)
                self.assertEqual("most of the class" in self.said, copies > 4)

    def test_a_class_too_large_for_every_pair(self):
        ring = {f"copy{n}.asm": disguised(program(0, 60), seed=n) for n in range(150)}
        self.compare({**honest_class(150, 60), **ring, "other.asm": disguised(program(77, 60))})
        self.assertFalse(self.results["all_pairs"])
        self.assertEqual(sorted(map(len, map(self.members, [1, 2]))), [2, 151])
        self.assertGreater(self.pair("other", "s77")["score"], 0.8)
        shown = [{pair["a"], pair["b"]} for pair in self.page_data()["pairs"] if "passages" in pair]
        self.assertIn({"other", "s77"}, shown)

    def test_a_ring_in_two_large_parts_is_one_cluster(self):
        versions = [program(0), disguised(program(0), [disguises.live_junk])]
        self.compare({**honest_class(200), **{f"copy{n}.asm": versions[n % 2] for n in range(200)}})
        self.assertEqual(len(self.members(1)), 201)

    def test_the_natural_solution_of_a_short_exercise(self):
        files = {f"s{n}.s": SUM.format(f"$t{n % 5}", f"$s{n // 5}") for n in range(30)}
        self.compare(files)
        self.assertLess(self.results["pairs"][0]["score"], 0.1)
        self.compare({name: files[name] for name in ["s0.s", "s1.s"]})
        self.assertTrue(self.pair("s0", "s1")["short"])
        self.assertIn("perhaps alike by chance", self.said)

    def test_identical_files(self):
        text = program(1) + "# café\n"
        self.compare({**honest_class(4), "a.asm": text, "b.asm": text.replace("\n", "\r\n").encode("utf-16"),
                      "c/copied.asm": text.encode("cp1252"), "c/own.asm": program(9)})
        self.assertEqual([self.pair("a", "b")[key] for key in ["score", "same_file", "identical"]], [1, True, True])
        self.assertEqual([self.pair("a", "c")[key] for key in ["same_file", "identical"]], [True, False])
        self.assertFalse(self.pair("a", "s1")["same_file"])
        [file] = self.results["identical_files"]
        self.assertEqual([copy["path"] for copy in file["copies"]], ["a.asm", "b.asm", "copied.asm"])
        self.assertIn("a and b: identical", self.said)

    def test_comments_and_data_add_to_a_score(self):
        def scores(addition):
            files = {name: disguised(text, [disguises.change_strings]) for name, text in honest_class(5).items()}
            self.compare({**files, "s0.asm": files["s0.asm"] + addition, "s1.asm": files["s1.asm"] + addition.upper()})
            return self.pair("s0", "s1")
        plain = scores("")
        comments = scores("".join(f"# a remark of my very own, number {n}\n" for n in range(30)))
        data = scores(".data\n.word " + ", ".join(str(n * n) for n in range(400)))
        self.assertEqual((plain["comments"], plain["data"]), (0, 0))
        self.assertGreater(min(comments["comments"], data["data"]), 0.6)
        self.assertGreater(min(comments["score"], data["score"]), plain["score"] + 0.1)

    def test_earlier_terms(self):
        self.hand_in("2023", {"old.asm": program(50), "s1.asm": program(51)})
        self.zip("2024.zip", {"older.asm": program(50), "s1.asm": program(52), "source.asm": program(53)})
        self.compare({**honest_class(3), "late.asm": disguised(program(53))},
                     "--earlier", "2023", "--earlier", "2024.zip")
        self.expect_first("late", "source", 0.8)
        terms = {name: each["term"] for name, each in self.submissions.items()}
        self.assertEqual([terms[name] for name in ["s1", "earlier-1/s1", "earlier-2/s1"]], [0, 1, 2])
        self.assertEqual({terms[pair["a"]] for pair in self.results["pairs"]}, {0})
        self.assertEqual(len(self.results["pairs"]), 6 + 4 * 5)
        self.assertEqual(self.results["identical_files"], [])
