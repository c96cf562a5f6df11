"""Values with pointers in them, and ranges and sets of right answers."""
import ctypes
import json
import random

from grading import EXIT, Grading, printing

SAME = "same: move $v0, $a0\njr $ra\n"
TYPES = """types:
  node: {value: word, next: node*}
  tree: {key: word, left: tree*, right: tree*}
  twig: {key: word, left: twig*, right: twig*, parent: back}
  link: {value: word, prev: back, next: link*}
  bead: {value: word, prev: back, next: ring}
  deck: {size: word, top: node*}
  book: {isbn: "char[6]", pages: half, title: string, price: double}
  trie: {word: string, children: "trie*[26]"}
  walk: {here: node*, head: node*}
  board: deck*[9]
  table: {capacity: word, keys: "string[]"}
"""


def same(given, expected):
    return f"call: same, args: [{given}], returns: {expected}"


def returning(data):
    """A function that returns the address of its own static data."""
    return f".data\n{data}\n.text\nf: la $v0, root\njr $ra\n"


class Shapes(Grading):
    def check(self, verdict, test, source, summary=""):
        return self.expect(verdict, test, source, summary, extra=TYPES)

    def refused(self, test, cause, types=TYPES):
        self.write("solution.asm", SAME)
        self.grade(f"name: T\nreference: solution.asm\n{types}\ntests: [{{{test}}}]", {"s.asm": SAME}, status=65)
        self.assertIn(cause, self.done.stderr)

    def test_a_list_is_compared_wherever_it_lies(self):
        source = returning("c: .word 3, 0\nroot: .word 1, b\nb: .word 2, c")
        self.check("pass", "call: f, returns: {node: [1, 2, 3]}", source)
        for wanted, note in [("[1, 2]", "next->next, which should be null, but leads on to [3]"),
                             ("[1, 2, 3, 4]", "next->next->next, which is null, not [4]"),
                             ("[1, 5, 3]", "next->value, which is 2, not 5")]:
            result = self.check("wrong-answer", f"call: f, returns: {{node: {wanted}}}", source,
                                f"the result is [1, 2, 3], not {wanted}")
            self.assertIn(note, result["detail"])

    def test_a_cycle_is_reported_and_not_followed(self):
        source = returning("root: .word 1, root")
        result = self.check("wrong-answer", "call: f, returns: {node: [1]}", source, "[{as: n1, value: 1, next: $n1}]")
        self.assertIn("leads back to an earlier node", result["detail"])
        self.check("pass", "call: f, returns: {node: [{as: a, value: 1, next: $a}]}", source)
        self.check("wrong-answer", "call: f, returns: {node: [{as: a, value: 1}, {value: 1, next: $a}]}", source)

    def test_a_list_of_a_million_nodes_is_read_only_as_far_as_needed(self):
        source = ("f: li $t0, 400000\nli $v0, 0x10040000\nmove $t1, $v0\n"
                  "more: addiu $t2, $t1, 8\nsw $t2, 4($t1)\nmove $t1, $t2\n"
                  "addiu $t0, $t0, -1\nbnez $t0, more\njr $ra\n")
        result = self.check("wrong-answer", "call: f, returns: {node: [0]}", source, "0, ...], not [0]")
        self.assertLess(len(result["summary"]), 200)

    def test_a_long_list_says_how_far_along_it_differs(self):
        values = list(range(5000))
        result = self.check("wrong-answer", same(f"{{node: {values}}}", f"{{node: {values[:-1] + [7]}}}"), SAME)
        self.assertIn("next (4999 times)->value, which is 4999, not 7", result["summary"])

    def test_a_pointer_that_leads_nowhere_is_shown(self):
        self.check("wrong-answer", "call: f, returns: {node: [1]}", returning("root: .word 1, 0x55555554"),
                   "{value: 1, next: 0x55555554}")
        self.check("wrong-answer", same("0x55555554", "{node: [1]}"), SAME, "which is no address of data")
        self.check("wrong-answer", same("0", "{node: [1]}"), SAME, "the result is [], not [1]")
        self.check("pass", same("{node: []}", "0"), SAME)

    def test_two_nodes_of_a_tree_are_not_one(self):
        source = returning("root: .word 5, leaf, leaf\nleaf: .word 3, 0, 0")
        self.check("wrong-answer", "call: f, returns: {tree: [5, 3, 3]}", source)
        self.check("pass", "call: f, returns: {tree: {key: 5, left: {as: a, key: 3}, right: $a}}", source)

    def test_links_back_are_filled_in_and_checked(self):
        right = "root: .word 1, 0, b\nb: .word 2, root, 0"
        self.check("pass", "call: f, returns: {link: [1, 2]}", returning(right))
        result = self.check("wrong-answer", "call: f, returns: {link: [1, 2]}",
                            returning(right.replace("2, root", "2, 0")))
        self.assertIn("next->prev, which is null", result["detail"])
        self.check("pass", "call: f, returns: {bead: [1, 2]}", returning("root: .word 1, b, b\nb: .word 2, root, root"))
        self.check("wrong-answer", "call: f, returns: {bead: [1, 2]}", returning(right))
        self.check("pass", "call: f, returns: {twig: [5, null, 8]}",
                   returning("root: .word 5, 0, b, 0\nb: .word 8, 0, 0, root"))

    def test_an_argument_is_laid_out_as_c_would(self):
        class Book(ctypes.Structure):
            _fields_ = [("isbn", ctypes.c_char * 6), ("pages", ctypes.c_int16), ("title", ctypes.c_uint32),
                        ("price", ctypes.c_double)]
        source = (f"f: lh $v1, {Book.pages.offset}($a0)\nlw $v0, {Book.title.offset}($a0)\n"
                  f"ldc1 $f2, {Book.price.offset}($a0)\njr $ra\n")
        self.check("pass", "call: f, args: [{book: [12345, -7, Emma, 2.5]}], returns: Emma, "
                   "registers: {$v1: -7, $f2: {double: 2.5}}", source)

    def test_strings_may_be_shared_and_are_compared_by_their_letters(self):
        source = returning('s: .asciiz "fig"\nroot: .word s, s, 0')
        self.check("pass", "call: f, returns: {strings: [fig, fig, null]}", source)
        result = self.check("wrong-answer", "call: f, returns: {strings: [fig, pear]}", source,
                            'the result is ["fig", "fig"], not ["fig", "pear"]')
        self.assertIn('[1], which is "fig", not "pear"', result["detail"])

    def test_an_argument_is_checked_after_the_call(self):
        swap = "f: lw $t0, 0($a0)\nlw $t1, 4($a0)\nsw $t1, 0($a0)\nsw $t0, 4($a0)\njr $ra\n"
        pop = "f: lw $t0, 4($a0)\nlw $t0, 4($t0)\nsw $t0, 4($a0)\njr $ra\n"
        self.check("pass", "call: f, args: [{strings: [b, a], after: [a, b]}]", swap)
        self.check("pass", "call: f, args: [{deck: [2, [7, 8]], after: {size: any, top: [8]}}]", pop)
        self.check("wrong-answer", "call: f, args: [{deck: [2, [7, 8]], after: [1, [8]]}]", pop,
                   "argument 1 ends as {size: 2, top: [8]}, not {size: 1, top: [8]}")

    def test_a_label_holds_the_record_itself_or_with_a_star_its_address(self):
        source = ".data\nhead: .word 0, 0\n.text\nf: lw $v0, head\njr $ra\n"
        self.check("pass", "call: f, set: {head: {node: [4, 5]}}, returns: 4, memory: {head: {node: [4, 5]}}", source)
        self.check("pass", "call: f, set: {head: {node*: [4, 5]}}, returns: {node: [4, 5]}, "
                   "memory: {head: {node*: [4, 5]}}", source)
        self.refused("call: same, set: {head: {node: []}}, returns: 1", "write node* for a pointer")

    def test_a_node_of_an_argument_can_be_asked_for_by_name(self):
        source = "f: lw $v0, 4($a0)\njr $ra\n"
        test = "call: f, args: [{node: [{as: a, value: 1}, {as: b, value: 1}]}], returns: $b"
        self.check("pass", test, source)
        self.assertRegex(self.check("wrong-answer", test.replace("$b", "$a"), source)["summary"],
                         r"the result is 0x\w{8}, not \$a \(0x\w{8}\)")

    def test_writing_outside_a_node_breaks_the_convention(self):
        self.check("convention", "call: f, args: [{node: [1, 2]}], returns: 0",
                   "f: lw $t0, 4($a0)\nsw $zero, 8($t0)\nli $v0, 0\njr $ra\n", "past the end of a part of argument 1")

    def test_a_pointer_can_be_a_mark_that_is_no_address(self):
        self.check("pass", "call: f, returns: {table: [2, [{address: 1}, ab]]}",
                   returning('s: .asciiz "ab"\nroot: .word 2, 1, s'))

    def test_a_pointer_that_does_not_matter_spoils_nothing(self):
        values = list(range(1, 50))
        given = f"{{walk: {{here: [{{as: a, value: 0}}, {str(values)[1:]}, head: $a}}}}"
        self.check("pass", same(given, f"{{walk: {{here: any, head: {[0] + values}}}}}"), SAME)

    def test_an_argument_in_a_compact_map_counts_as_written(self):
        self.expect("pass", "call: f, args: [abc], returns: 97", "f: lb $v0, 0($a0)\naddiu $v0, $v0, 0\n"
                    "beqz $v0, f\njr $ra\n",
                    extra="options: {memory: CompactDataAtZero, check: true, check_fatal: true}")

    def test_an_array_can_be_written_and_is_shown_by_its_indexes(self):
        trie = "{trie: {children: {17: {word: %s}}}}"
        self.check("pass", "call: f, args: [" + trie % "r" + "], returns: r",
                   "f: lw $v0, 72($a0)\nlw $v0, 0($v0)\njr $ra\n")
        self.check("wrong-answer", same(trie % "r", trie % "s"), SAME, '{children: {17: {word: "r", children: {}}}}')

    def test_large_values_that_look_alike_are_not_both_shown(self):
        board = [[9, list(range(1000, 1030))]] * 8
        self.check("wrong-answer", same(f"{{board: {board + [[1, [7]]]}}}", f"{{board: {board + [[1]]}}}"), SAME,
                   "the result is wrong at [8]->top, which should be null, but leads on to [7]")

    def test_an_argument_can_have_to_stay_unchanged(self):
        for value in ["node: [1, 2]", "space: 8", "string: abcdefg", "words: [1, 2]"]:
            test = f"call: f, args: [{{{value}, unchanged: true}}]"
            self.check("pass", test, "f: jr $ra\n")
            self.check("wrong-answer", test, "f: li $t0, 9\nsb $t0, 1($a0)\njr $ra\n", "argument 1 ends as")

    def test_feedback_says_what_a_missing_result_should_have_been(self):
        self.check("pass", same("null", "null"), SAME)
        self.check("wrong-answer", same("null", "REX"), SAME, 'no address of data; it should lead to "REX"')
        self.assertIn("$v0 was never set", self.check("wrong-answer", "call: f, returns: 1", "f: jr $ra\n")["detail"])

    def test_the_teachers_data_is_not_hidden_by_a_students_label_of_code(self):
        self.write("lib.asm", ".data\ncount: .word 1\n")
        self.expect("pass", "call: f, memory: {count: 1}", "f: j count\ncount: jr $ra\n", extra="modules: lib.asm")

    def test_mistakes_are_refused(self):
        self.refused(same("{node: [1]}", "reference"), "the address of a record that the test gives")
        self.refused(same("1", "{char: {one_of: [1, 2]}}"), "write '1' for the character")
        self.refused(same("1", "{min: 1, max: 1e9}"), "'1e9' is not a whole number")
        self.refused("call: same, registers: {$v0: {min: 0.5}}", "needs a floating-point register")
        self.refused("calls: [{call: same, as: top, registers: {$top: 1}}]", "$top is no register")
        self.refused(same("{deck: {size: 0, top: 0}}", "1"), "write null for a pointer to nothing, or [0]")
        self.refused(same("{trie: {children: {26: a}}}", "1"), "from 0 to 25")
        self.refused(same("{a: [hello]}", "1"), "the type is 'string'", "types: {a: {name: char*}}")
        self.refused(same("{nod: [1]}", "1"), "did you mean 'node'?")
        self.refused(same("{node: [{valeu: 1}]}", "1"), "did you mean 'value'?")
        self.refused(same("{tree: [1, 2, 3, 4]}", "1"), "more fields than a tree")
        self.refused(same("{book: [1234567]}", "1"), "too long for a char[6]")
        self.refused(same("{node: [any]}", "1"), "'any' is for a part of what a test expects")
        self.refused(same("{min: 1}", "1"), "only what a test expects")
        self.refused(same("1", "{min: 2, max: 1}"), "nothing is right")
        self.refused(same("{table: [1, [a]]}", "{table: reference}"), "nothing says how long")
        self.refused(same("1", "1"), "write a* for a pointer", "types: {a: {x: word, y: a}}")
        self.refused(same("1", "1"), "'wrd' is not a type", "types: {a: {x: wrd}}")
        self.refused(same("1", "1"), "at most 1048576 bytes", "types: {a: 'word[2000][2000]'}")
        self.refused(same("1", "1"), 'quote text that holds a bracket', "types: {a: {x: char[4]}}")


class Generated(Grading):
    """Any value equals itself, differs once a number in it is changed, and survives a handout."""

    def value(self, kind, depth):
        chance = self.chance
        if kind == "word":
            self.numbers += 1
            return 1000 + self.numbers
        if kind in ("node", "link", "bead"):
            return [self.value("word", 0) for _ in range(chance.randint(1, 4))]
        if kind in ("tree", "twig"):
            children = [self.value(kind, depth - 1) if depth and chance.random() < 0.7 else None for _ in range(2)]
            return [self.value("word", 0), *children]
        if kind == "deck":
            return {"size": self.value("word", 0), "top": self.value("node", 0)}
        return {"isbn": "x" * chance.randint(0, 6), "pages": self.value("word", 0), "price": chance.random(),
                "title": chance.choice([None, "", "null", "any", 'a "b"\n\\', "é", "$x", "日本"])}

    def test_values(self):
        self.chance, tests = random.Random(1), []
        for number in range(140):
            self.numbers = 0
            kind = self.chance.choice(["node", "link", "bead", "tree", "twig", "deck", "book"])
            text = f"{{{kind}: {json.dumps(self.value(kind, 3), ensure_ascii=False)}}}"
            changed = text.replace(f"{1000 + self.chance.randint(1, self.numbers)},", "9,", 1)
            changed = changed if changed != text else text.replace(str(1000 + self.numbers), "9")
            tests += [f"{{name: same {number}, {same(text, text)}}}",
                      f"{{name: other {number}, {same(text, changed)}}}",
                      f"{{name: learnt {number}, {same(text, f'{{{kind}: reference}}')}}}"]
        self.write("solution.asm", SAME)
        graded = self.grade(f"name: T\n{TYPES}\ntests: [{', '.join(tests[0::3] + tests[1::3])}]", {"s.asm": SAME})
        self.assertEqual([test["verdict"] for test in graded["s"]["tests"]], ["pass"] * 140 + ["wrong-answer"] * 140)

        self.write("b.yaml", f"name: T\nreference: solution.asm\n{TYPES}\ntests: [{', '.join(tests[2::3])}]")
        self.phobos("grade", "handout", "b.yaml", "-o", "handout")
        self.write("handout/program.asm", SAME)
        self.assertIn("140 of 140 tests passed", self.phobos("test", "handout").stdout)
        self.write("handout/program.asm", "same: sw $zero, 0($a0)\nsh $zero, 6($a0)\n" + SAME[5:])
        self.assertIn("\n0 of 140 tests passed", self.phobos("test", "handout", status=1).stdout)


class RightAnswers(Grading):
    def test_a_range_has_both_its_ends(self):
        for number in [-1, 0, 1, 6, 7]:
            self.expect("pass" if number in (1, 6) else "wrong-answer", same(number, "{min: 1, max: 6}"), SAME)
        self.expect("wrong-answer", same(0, "{max: -1}"), SAME, "the result is 0, not -1 or less")

    def test_junk_lies_in_no_range(self):
        for wanted in ["{min: 1}", "{min: 0.0, max: 1.0}", "{double: {min: 0, max: 1}}"]:
            self.expect("wrong-answer", f"call: f, returns: {wanted}", "f: jr $ra\n", "the result is junk")
        self.expect("wrong-answer", "call: f, returns: {min: 1}", "f: move $v0, $t3\njr $ra\n")
        self.expect("wrong-answer", "call: f, junk_memory: true, returns: {words: [{min: 1}]}",
                    "f: li $a0, 4\nli $v0, 9\nsyscall\njr $ra\n")

    def test_a_word_has_a_sign_unless_a_bound_is_too_large_for_one(self):
        self.expect("wrong-answer", same("0x90000000", "{min: 1}"), SAME)
        self.expect("pass", same("0x90000000", "{min: 1, max: 0xffffffff}"), SAME)
        self.expect("pass", same(200, "{byte: {min: 100}}"), SAME)
        self.expect("pass", same(-5, "{byte: {min: -9, max: 0}}"), SAME)

    def test_a_range_can_be_of_reals_or_within_an_array(self):
        copy = "same: mov.d $f0, $f12\njr $ra\n"
        self.expect("pass", same("0.1", "{min: 0.1, max: 0.2}"), copy)
        self.expect("wrong-answer", same("{double: .nan}", "{double: {min: 0}}"), copy)
        self.expect("pass", "call: same, args: [2.0], registers: {$f0: {one_of: [1, 2]}}", copy)
        self.expect("pass", same("[1, 5, 9]", "{words: [1, {min: 2, max: 8}, any]}"), SAME)
        self.expect("pass", same("{node: [1, 5]}", "{node: [any, {min: 2}]}"), SAME, extra=TYPES)
        self.expect("wrong-answer", same("[1, 9, 9]", "{words: [1, {one_of: [2, 8]}, any]}"), SAME)

    def test_a_set_can_hold_any_values(self):
        self.expect("pass", same("ba", "{one_of: [ab, ba]}"), SAME)
        self.expect("pass", same(0, "{one_of: [ab, 0]}"), SAME)
        self.expect("pass", "call: same, args: [{words: [2, 1], after: {one_of: [[1, 2], [2, 1]]}}]", SAME)
        self.expect("wrong-answer", same("aa", "{one_of: [ab, ba]}"), SAME, 'is "aa", not one of ["ab", "ba"]')

    def test_output_can_have_several_right_answers(self):
        test = "stdout: {one_of: ['x\n\n1 2', {contains: ' 2 1'}]}"
        self.expect("pass", test, printing("x\n1 2") + EXIT)
        self.expect("pass", test, printing("so 2 1.") + EXIT)
        result = self.expect("wrong-answer", test, printing("x\n1 3") + EXIT, 'has "1 3" on line 2, not "1 2"')
        self.assertIn("nearest of 2 right answers", result["detail"])
        self.expect("pass", "dialogue: [{expect: {one_of: [Hi, Hello]}}]", printing("Hello, you") + EXIT)

    def test_output_can_end_in_a_number_from_a_range(self):
        test = "stdout: {min: 1, max: 6}"
        self.expect("pass", test, printing("Die 9 shows 4.") + EXIT)
        self.expect("wrong-answer", test, printing("Die 1 shows 7.") + EXIT, "7 as its last number, not from 1 to 6")
        self.expect("wrong-answer", test, printing("none") + EXIT, "has no number")
