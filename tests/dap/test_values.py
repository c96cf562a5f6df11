"""Variables, expressions, memory and disassembly. Addresses and machine words are MARS's."""
import base64
import random

from adapter import MAIN, PROGRAMS, SUM, AdapterCase, line_of

LIST = PROGRAMS / "list.asm"


class Variables(AdapterCase):
    def set(self, parent, name, value):
        return self.ask("setVariable", variablesReference=parent["variablesReference"], name=name, value=value)["value"]

    def test_registers(self):
        self.run_to(MAIN, MAIN, "second")
        used, unused = self.values(self.scope("Registers")), self.values(self.scope("Unused registers"))
        self.assertEqual((used["$a0"], used["$pc"]), ('0x10010000 <prompt> "Número? "', "0x00400008 <main+8>"))
        self.assertEqual((unused["$s7"], unused["$f31"], used.keys() & unused.keys()), ("0", "0.0", set()))
        self.assertEqual(self.set(self.scope("Registers"), "$v0", "-2"), "-2")
        self.assertEqual(self.values(self.scope("Registers"), format={"hex": True})["$v0"], "0xfffffffe")
        self.assertEqual(self.set(self.scope("Unused registers"), "$f2", "2.5"), "2.5")
        self.assertEqual(self.set(self.scope("Registers"), "$t0", used["$a0"]), used["$a0"])
        self.set(self.scope("Registers"), "$pc", "sum")
        self.event("stopped")
        self.assert_at(SUM, "enter")

    def test_data_by_its_declared_type(self):
        self.run_to(MAIN, MAIN, "load", typed="4\n")
        data = self.children(self.scope("Data"))
        self.assertEqual({name: (variable["type"], variable["value"]) for name, variable in data.items()}, {
            "prompt": ("char[9]", '"Número? "'), "total": ("word", "10"), "table": ("half[3]", "{10, -20, 30}"),
            "ratio": ("double", "1.5"), "total (sum.asm)": ("word", "77")})
        self.assertEqual(self.values(data["table"], filter="indexed", start=1, count=5), {"[1]": "-20", "[2]": "30"})
        self.assertEqual(self.values(data["table"], filter="named"), {})
        self.assertEqual(self.set(data["table"], "[2]", "-1"), "-1")
        self.event("invalidated")
        self.assertEqual(self.value(self.children(data["table"])["[2]"]["evaluateName"]), "-1")
        reference = data["table"]["variablesReference"]
        self.assertIn("does not fit",
                      self.refusal("setVariable", variablesReference=reference, name="[0]", value="70000"))
        self.assertIn("no variable", self.refusal("setVariable", variablesReference=reference, name="[3]", value="1"))
        self.assertIn("set one", self.refusal("setExpression", expression="table", value="1"))
        self.set(self.scope("Data"), "total", "42")
        self.ask("continue", threadId=1)
        self.finish()
        self.assertEqual(self.output("stdout"), "Número? 42")

    def test_each_frame_has_its_words_and_its_labels(self):
        self.run_to(MAIN, SUM, "add", typed="3\n")
        self.assertEqual([list(self.values(self.scope("Stack frame", frame)).items())[:1] for frame in range(4)],
                         [[("0($sp)", "1")], [("0x7fffefec (+0)", "2")], [("0x7fffeff4 (+0)", "3")], []])
        self.assertEqual([self.value("total", frameId=self.frames()[frame]["id"]) for frame in (0, 3)], ["77", "0"])
        self.set(self.scope("Stack frame", 2), "0x7fffeff4 (+0)", "100")
        self.ask("continue", threadId=1)
        self.finish()
        self.assertEqual(self.output("stdout"), "Número? 103")

    def test_a_list_on_the_heap_unfolds_by_its_pointers(self):
        self.run_to(LIST, LIST, "built")
        self.assertEqual(self.values(self.scope("Heap")),
                         {"0x10040000": "{1, 0}", "0x10040008": "{2, 0x10040000}", "0x10040010": "{3, 0x10040008}"})
        node, numbers = self.children(self.scope("Registers"))["$s0"], []
        while node["variablesReference"]:
            last = node
            number, node = self.children(node).values()
            numbers.append(number["value"])
        self.assertEqual(numbers, ["3", "2", "1"])
        self.ask("phobos/origin", variablesReference=last["variablesReference"], name="[0]")
        self.event("stopped")
        self.assert_at(LIST, "fill")
        self.assertEqual(list(self.values(self.scope("Heap"))), ["0x10040000"])
        self.assertIn("present stop", self.refusal("variables", variablesReference=last["variablesReference"]))

    def test_a_long_array_says_where_it_is_cut(self):
        path = self.write("a.asm", ".data\nbig: .word 7:10005\n.text\nmain: nop # @first\n")
        self.run_to(path, path, "first")
        big = self.children(self.scope("Data"))["big"]
        self.assertEqual(list(self.values(big).items())[-2:], [("[9999]", "7"), ("...", "5 more")])
        self.assertEqual(list(self.values(big, start=10003)), ["[10003]", "[10004]"])

    def test_a_value_that_nothing_wrote_has_no_origin(self):
        self.run_to(MAIN, MAIN, "second")
        self.ask("phobos/origin", expression="table")
        self.assertIn("Nothing has written table", self.event("stopped")["description"])
        self.assert_at(MAIN, "second")


class Expressions(AdapterCase):
    def test_values(self):
        self.run_to(MAIN, MAIN, "load", typed="4\n")
        for expression, value in {"$v0 * 2": "20", "table[1]": "-20", "table@2": "{10, -20}", "total": "10"}.items():
            self.assertEqual(self.value(expression, context="watch"), value)
        self.assertIn("did you mean 'total'", self.refusal("evaluate", expression="totl", context="hover"))

    def test_commands_of_the_debug_console(self):
        self.run_to(MAIN, MAIN, "load", typed="4\n")
        self.assertEqual(self.value("print/x $v0", context="repl"), "$v0 = 0x0000000a")
        self.assertIn("origin PLACE", self.value("help", context="repl"))
        self.value("set table[0] = 5", context="repl")
        self.assertIn("5", self.value("x table", context="repl"))
        self.value("origin total", context="repl")
        self.event("continued")
        self.event("stopped")
        self.assert_at(MAIN, "store")
        self.refusal("evaluate", expression="origin total", context="hover")
        self.assertIn("'help'", self.refusal("evaluate", expression="quit", context="repl"))
        self.value("goto 99999", context="repl")
        self.assertEqual(self.event("stopped")["description"], "The program has ended")


class Memory(AdapterCase):
    def read(self, reference, count, offset=0):
        body = self.ask("readMemory", memoryReference=reference, offset=offset, count=count)
        return int(body["address"], 0), base64.b64decode(body["data"], validate=True), body["unreadableBytes"]

    def test_bytes_of_any_length_are_written_and_read(self):
        self.run_to(MAIN, MAIN, "second")
        table = self.children(self.scope("Data"))["table"]["memoryReference"]
        self.assertEqual(self.read(table, 4, offset=2), (0x10010012, b"\xec\xff\x1e\x00", 0))
        chance = random.Random(1)
        for size in range(8):
            data = chance.randbytes(size)
            written = self.ask("writeMemory", memoryReference=table, offset=1, data=base64.b64encode(data).decode())
            self.assertEqual((written["bytesWritten"], self.read(table, size, offset=1)[1]), (size, data))
        self.assertIn("base64", self.refusal("writeMemory", memoryReference=table, data="a*=="))

    def test_outside_the_memory(self):
        self.run_to(MAIN, MAIN, "second")
        self.assertEqual(self.read("0x00400000", 16, offset=-4), (0x3ffffc, b"", 4))
        self.assertEqual(self.read("0", 8, offset=-4), (-4, b"", 8))
        self.assertIn("outside", self.refusal("writeMemory", memoryReference="0", data="AA=="))

    def test_disassembly_has_exactly_what_was_asked_for(self):
        self.run_to(MAIN, MAIN, "second")
        before, first, second = self.ask("disassemble", memoryReference="0x00400008", instructionOffset=-3,
                                         instructionCount=3)["instructions"]
        self.assertEqual((before["address"], before["presentationHint"]), ("0x003ffffc", "invalid"))
        self.assertEqual((first["symbol"], first["instructionBytes"], first["line"], first["location"]["path"]),
                         ("main", "3c011001", line_of(MAIN, "first"), str(MAIN)))
        self.assertEqual((second["instructionBytes"], second["instruction"].split()[0]), ("34240000", "ori"))
