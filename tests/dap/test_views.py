"""The records behind the panes: registers, data, memory, the stack, the heap and dumps."""
import base64

from adapter import PROGRAMS, AdapterCase, line_of

DATA, TREE, SHAPES, DEEP = (PROGRAMS / f"views/{name}.asm" for name in ("data", "tree", "shapes", "deep"))


def texts(cells):
    return [cell["text"] for cell in cells]


class ViewCase(AdapterCase):
    def stop_in(self, source, **arguments):
        """Runs `source` to its line "@here"."""
        path = self.write("prog.asm", source)
        self.run_to(path, path, "here", **arguments)

    def registers(self, **arguments):
        sets = self.ask("phobos/registers", **arguments)["sets"]
        return {cell["expression"]: cell for each in sets for group in each["groups"] for cell in group["registers"]}


class Values(ViewCase):
    def test_registers_say_what_they_point_to_and_what_changed(self):
        self.run_to(DATA, DATA, "count")
        self.move("next")
        registers = self.registers()
        self.assertEqual(registers["$a0"]["target"],
                         {"name": "message", "address": 0x10010000, "string": '"Hello, world\\n"'})
        self.assertEqual(registers["$pc"]["target"]["line"]["line"], line_of(DATA, "count") + 1)
        self.assertEqual([name for name, cell in registers.items() if cell.get("changed")], ["$t2"])
        self.assertEqual([registers[name].get("unused") for name in ("$t1", "$s3", "$f2", "(float)$f2")],
                         [None, True, None, True])

    def test_with_both_precisions_in_use_each_register_is_shown_in_its_own(self):
        self.stop_in(".data\nx: .float 1.5\nd: .double 2.25\n.text\nl.s $f12, x\nl.d $f2, d\nnop # @here\n")
        reals = {name: cell["text"] for name, cell in self.registers().items() if "$f" in name}
        self.assertEqual(reals, {"$fp": "0", "$f12": "1.5", "$f2": "2.25", "$flags": "00000000"})

    def test_in_every_base_a_cell_can_be_set_to_what_it_offers_for_editing(self):
        self.run_to(DATA, DATA, "store")
        before = self.registers(base="hex")
        shown = {"natural": "-7", "decimal": "-7", "unsigned": "4294967289", "hex": "0xfffffff9", "float": "NaN",
                 "binary": "1" * 29 + "001", "character": '"····"'}
        for base, text in shown.items():
            registers = self.registers(base=base)
            self.assertEqual(registers["$t1"]["text"], text)
            for name in ("$t1", "$a0", "$t5", "$f2", "$flags"):
                cell = registers[name]
                self.ask("setExpression", expression=name, value=cell.get("literal", cell["text"]))
                self.assertEqual(self.registers(base="hex")[name]["text"], before[name]["text"], (base, name))
        self.assertIn("no base 'octal'", self.refusal("phobos/registers", base="octal"))

    def test_labels(self):
        self.run_to(DATA, DATA, "store")
        self.move("next")
        answer = self.ask("phobos/labels", count=6)
        rows = {row["name"]: row for row in answer["rows"]}
        self.assertEqual((answer["total"], len(rows)), (7, 6))
        self.assertEqual(rows["message"]["string"], '"Hello, world\\n"')
        self.assertEqual((rows["squares"]["count"], texts(rows["squares"]["cells"])[:4]), (12, ["0", "1", "-7", "9"]))
        self.assertEqual([name for name, row in rows.items() if row.get("changed")], ["squares"])
        self.assertEqual((texts(rows["halves"]["cells"]), texts(rows["ratio"]["cells"])), (["-1", "2"], ["1.5"]))
        self.assertEqual(rows["where"]["cells"][0]["target"]["name"], "squares")
        details = self.ask("phobos/value", expression=rows["squares"]["cells"][2]["expression"])
        self.assertEqual((details["name"], details["was"], details["watchable"]), ("squares[2]", "4", True))

    def test_watches(self):
        self.run_to(DATA, DATA, "count")
        self.move("next")
        expressions = ["$t2 * 10", "$t1 + 1", "squares[$t2]", "squares@3", "cuont", "1 / $zero", "*0", "", 5]
        rows = self.ask("phobos/watches", expressions=expressions)["rows"]
        self.assertEqual([(row["cells"][0]["text"], row["cells"][0].get("changed")) for row in rows[:3]],
                         [("10", True), ("-6", None), ("1", True)])
        self.assertEqual(["expression" in row["cells"][0] for row in rows[:3]], [False, False, True])
        self.assertEqual(texts(rows[3]["cells"]), ["0", "1", "-7"])
        for row, cause in zip(rows[4:], ["did you mean 'count'", "divides by zero", "no memory", "", ""]):
            self.assertIn(cause, row["error"])

    def test_memory_by_address(self):
        self.run_to(DATA, DATA, "store")
        answer = self.ask("phobos/memory", address=0x10010008, count=3, base="hex")
        self.assertEqual(texts(answer["cells"]), ["0x646c726f", "0x0000000a", "0x00000003"])
        self.assertEqual((answer["characters"], answer["marks"]),
                         ("orld" + "\0" * 8, [{"name": "count", "address": 0x10010010}]))
        last = self.ask("phobos/memory", address=0xfffffffe, count=9, type="byte")
        self.assertEqual(texts(last["cells"]), ["0", "0"])
        self.assertEqual(self.ask("phobos/memory", address=0, count=1)["cells"], [None])
        self.assertEqual([self.ask("phobos/address", expression=text)["address"] for text in ("$t0", "squares[2]")],
                         [0x10010014, 0x1001001c])
        self.assertIn("no memory", self.refusal("phobos/address", expression="$t1 + 7"))
        landmarks = {mark["name"]: mark["address"] for mark in self.ask("phobos/landmarks")["landmarks"]}
        self.assertEqual((landmarks["Heap"], landmarks["Stack"]), (0x10040000, 0x7fffeffc))

    def test_views_answer_while_the_program_runs(self):
        self.launch(self.write("loop.asm", "main: addiu $t0, $t0, 1\n j main\n"))
        self.ask("configurationDone")
        self.assertFalse(any(cell.get("changed") for cell in self.registers().values()))
        self.assertEqual(self.ask("phobos/stack", outer=1, inner=1)["frames"][0]["name"], "main")
        self.assertEqual(self.ask("phobos/heap", count=9)["nodes"], [])


class Stack(ViewCase):
    def saved(self):
        """For each frame, its named words by their offsets."""
        frames = self.ask("phobos/stack", outer=9, inner=9)["frames"]
        return [{word["offset"]: word["saved"] for word in frame["words"] if "saved" in word} for frame in frames]

    def test_frames_of_a_recursion(self):
        self.run_to(TREE, TREE, "recurse")
        self.move("stepIn")
        self.move("next")
        main, outer, inner = self.ask("phobos/stack", outer=2, inner=2)["frames"]
        self.assertEqual([(frame["name"], frame["size"]) for frame in (main, outer, inner)],
                         [("main", 4), ("insert", 16), ("insert", 16)])
        self.assertEqual([frame["calledFrom"]["line"] for frame in (outer, inner)],
                         [line_of(TREE, "call"), line_of(TREE, "recurse")])
        link = outer["words"][0]
        self.assertEqual((link["returns"], link["target"]["line"]["line"]), (True, line_of(TREE, "call") + 1))
        self.assertEqual(self.saved(), [{0: "$a1"}, {12: "$ra", 8: "$s0", 4: "$s1"}, {}])

    def test_a_word_is_named_only_if_every_path_agrees(self):
        self.stop_in("""
main:   jal f
f:      addi $sp, $sp, -20
        move $fp, $sp
        sw $s0, 0($fp)
        sw $s3, 12($sp)
        sw $s4, 16($sp)
        beqz $a0, other
        sw $t0, 4($sp)
        sw $t2, 8($sp)
        j join
other:  sw $t1, 4($sp)
        sw $t2, 8($sp)
join:   sb $t0, 13($sp)
        sw $s5, -4($sp)
        addi $sp, $sp, 4
        addi $sp, $sp, -4
        nop # @here
""")
        self.assertEqual(self.saved()[1], {8: "$t2", 16: "$s4", -4: "$s5"})

    def test_saves_in_a_delay_slot_and_below_the_arguments(self):
        self.stop_in("""
main:   addi $sp, $sp, -4
        j on
        sw $s0, 0($sp)
        sw $s1, 0($sp)
on:     nop # @here
""", delay_slots=True)
        self.assertEqual(self.saved(), [{0: "$s0"}])
        self.connect()
        self.stop_in("main: addi $sp, $sp, -4\n sw $a0, ($sp)\n nop # @here\n", args=["one"])
        self.assertEqual(self.saved(), [{0: "$a0"}])

    def test_nothing_is_named_after_a_callee_has_moved_sp_or_past_a_jump_table(self):
        self.stop_in("main: addi $sp, $sp, -4\n sw $s0, ($sp)\n jal f\n nop # @here\nf: addi $sp, $sp, -4\n jr $ra\n")
        self.assertEqual(self.saved(), [{}])
        self.connect()
        self.stop_in("main: addi $sp, $sp, -4\n sw $s0, ($sp)\n la $t0, case\n bnez $a0, end\n jr $t0\n"
                     "case: sw $s1, ($sp)\nend: nop # @here\n")
        self.assertEqual(self.saved(), [{}])

    def test_a_word_that_the_callee_has_taken_over_loses_its_name(self):
        caller = "main: addi $sp, $sp, -8\n sw $t0, 0($sp)\n sw $t1, 4($sp)\n jal f\n"
        for callee, names in [("sw $a0, 0($sp)", {4: "$t1"}), ("addi $sp, $sp, 4", {})]:
            self.connect()
            self.stop_in(f"{caller}f: {callee}\n nop # @here\n")
            self.assertEqual(self.saved()[0], names)

    def test_an_overwritten_return_address_is_astray(self):
        self.stop_in("main: jal f\nf: addi $sp, $sp, -4\n sw $ra, ($sp)\n move $a0, $sp\n jal g\n"
                     "g: sw $zero, ($a0)\n nop # @here\n")
        word, = self.ask("phobos/stack", outer=9, inner=0)["frames"][1]["words"]
        self.assertEqual((word["saved"], word.get("returns"), word["astray"]), ("$ra", None, True))

    def test_a_large_frame_gives_its_ends_and_its_named_words(self):
        self.stop_in("main: subu $sp, $sp, 400000\n sw $s0, 20000($sp)\n nop # @here\n")
        frame, = self.ask("phobos/stack", outer=1, inner=1)["frames"]
        self.assertEqual((frame["size"], len(frame["words"]), self.saved()), (400000, 25, [{20000: "$s0"}]))

    def test_a_deep_stack_and_a_large_heap_give_only_what_is_asked_for(self):
        self.run_to(DEEP, DEEP, "bottom")
        stack = self.ask("phobos/stack", outer=2, inner=3)
        self.assertEqual([frame["depth"] for frame in stack["frames"]], [0, 1, 99998, 99999, 100000])
        heap = self.ask("phobos/heap", count=5)
        self.assertEqual((heap["blocks"], heap["partial"]), (400000, True))
        self.assertEqual([node["fields"][0]["text"] for node in heap["nodes"]], ["1", "2", "3", "4", "5"])
        self.assertNotIn("node", heap["nodes"][-1]["fields"][1])


class Heap(ViewCase):
    def graph(self):
        """Each node by its name, with its fields as text."""
        nodes = self.ask("phobos/heap", count=50)["nodes"]
        names = {node["address"]: node["name"] for node in nodes}

        def show(field):
            if field["kind"] == "link":
                return "->" + names[field["node"]]
            return {"null": None, "text": field.get("string"), "value": field["text"]}[field["kind"]]
        return {node["name"]: {**node, "shown": [show(field) for field in node["fields"]]} for node in nodes}

    def test_a_tree(self):
        self.run_to(TREE, TREE, "built")
        graph = self.graph()
        self.assertEqual((len(graph), graph["block 1"]["shown"], graph["block 4"]["shown"]),
                         (9, ["50", "->block 2", "->block 3"], ["80", None, None]))
        self.assertEqual(graph["block 1"]["roots"][0], {"name": "root", "kind": "label", "offset": 0})
        self.move("reverseContinue")
        self.assertEqual(self.graph(), {})

    def test_shapes(self):
        self.run_to(SHAPES, SHAPES, "built")
        graph = self.graph()
        self.assertEqual([graph[name]["shown"][2] for name in ("first", "second", "third")],
                         ["->second", "->third", None])
        self.assertNotIn("names", graph)
        self.assertEqual(graph["block 3"]["shown"], ["3", "->block 1"])
        self.assertEqual(graph["block 2"]["roots"], [{"name": "$s1", "kind": "register", "offset": 4}])
        self.assertEqual([graph[name]["shown"] for name in ("block 4", "block 4+12", "block 4+48")],
                         [[None, "1", "->block 4+12"], ["->block 4", "2", "->block 4+24"], ["->block 4+36", "5", None]])
        self.assertEqual(graph["block 5"]["shown"], ['"Hello"'])
        self.assertEqual([root["offset"] for root in graph["block 6"]["roots"]], [0, 40])
        self.assertEqual([name for name, node in graph.items() if node.get("unreachable")], ["block 7"])

    def test_a_queue_that_points_into_itself_is_not_cut_up(self):
        self.stop_in("main: li $a0, 64\n li $v0, 9\n syscall\n addi $t0, $v0, 16\n sw $t0, 0($v0)\n"
                     " addi $t0, $v0, 32\n sw $t0, 4($v0)\n nop # @here\n")
        self.assertEqual({name: node["size"] for name, node in self.graph().items()}, {"block 1": 64})

    def test_no_block_is_called_unreachable_unless_all_memory_was_searched(self):
        self.stop_in(".data\ntable: .space 100000\n.text\nmain: li $a0, 8\n li $v0, 9\n syscall\n"
                     " sw $v0, table+90000\n li $v0, 0\n nop # @here\n")
        self.assertNotIn("unreachable", self.graph()["block 1"])


class Dumps(ViewCase):
    def dump(self, **arguments):
        return base64.b64decode(self.ask("phobos/dump", **arguments)["data"])

    def test_the_bytes_are_those_of_the_command_line(self):
        self.run_to(DATA, DATA, "done")
        for segment in (".text", ".data", "0x10010010-0x10010020"):
            for name in ("AsciiText", "Binary", "BinaryText", "HexText", "HEX", "SegmentWindow"):
                self.phobos("mars", "nc", "dump", segment, name, "out", DATA)
                self.assertEqual(self.dump(segment=segment, format=name), (self.folder / "out").read_bytes())

    def test_ranges(self):
        self.run_to(DATA, DATA, "done")
        self.assertEqual(self.dump(format="HexText", to="squares+4", **{"from": "count"}), b"00000001\n00000000\n")
        self.assertEqual(self.dump(format="HexText", segment=".data", count=1), b"6c6c6548\n")
        for first, last, cause in [("count", "count", "end after"), ("count+1", "ratio", "multiples of 4"),
                                   ("0x10200000", "0x10200010", "nothing to dump"), ("count", "x", "no label")]:
            self.assertIn(cause, self.refusal("phobos/dump", format="HEX", to=last, **{"from": first}))
        self.assertIn("no format", self.refusal("phobos/dump", format="hex", segment=".text"))
