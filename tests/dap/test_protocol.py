"""Messages that are malformed, too large or out of order get an error, and the adapter carries on."""
import itertools
import re

from adapter import MAIN, PROGRAMS, AdapterCase, line_of
from harness import ROOT
from protocol import frame

COMMANDS = re.findall(r'^REQUEST\(\w+, "(.*)", (\w+)\)', (ROOT / "sim/protocol/dap/requests.def").read_text(), re.M)


class Malformed(AdapterCase):
    def assert_rejected(self, data, cause):
        self.connection.write(data)
        response = self.connection.take(lambda message: message["type"] == "response")
        self.assertFalse(response["success"])
        self.assertIn(cause, response["message"])
        self.assertEqual(len(self.ask("threads")["threads"]), 1)

    def test_bad_bodies(self):
        self.initialize()
        for body, cause in [(b"{", "not JSON"), (b"", "not JSON"), (b'"\xff"', "not JSON"), (b"[" * 100000, "not JSON"),
                            (b"[]", "a request needs"), (b"null", "a request needs"),
                            ({"type": "request", "command": "threads"}, "a request needs"),
                            ({"seq": 9, "type": "request", "command": 4}, "a request needs"),
                            ({"seq": 9, "type": "request", "command": "threads", "arguments": 1}, "an object"),
                            ({"seq": 9, "type": "request", "command": "fly"}, "no request 'fly'")]:
            with self.subTest(cause):
                self.assert_rejected(frame(body), cause)

    def test_bad_headers(self):
        self.initialize()
        for data, cause in [(b"Content-Length: many\r\n\r\n{}", "not a number"),
                            (b"Content-Length: -2\r\n\r\n{}", "not a number"),
                            (b"Content-Length: 99999999999999999999999\r\n\r\n{}", "not a number"),
                            (b"Content-Type: text/plain\r\n\r\n{}", "no Content-Length"),
                            (b"hello\n", "no colon"), (b"x" * 5000, "too long"),
                            (b"Content-Type: a; charset=latin1\r\n" + frame(b"{}"), "not in UTF-8"),
                            (frame(b" " * (33 << 20)), "larger than 32 MiB")]:
            with self.subTest(cause):
                self.assert_rejected(data, cause)

    def test_a_message_may_come_in_pieces_and_with_other_headers(self):
        data = b"content-type: application/vscode-jsonrpc; charset=utf8\r\n" + frame(
            {"seq": 1, "type": "request", "command": "initialize", "arguments": {"adapterID": "é"}})
        for byte in data:
            self.connection.write(bytes([byte]))
        self.assertTrue(self.connection.read()["success"])

    def test_half_of_a_surrogate_pair_is_one_unknown_character(self):
        self.connection.write(frame(rb'{"seq":1,"type":"request","command":"\ud83d \uD83D\uDE00\ude00 \\ud83d"}'))
        self.assertEqual(self.connection.read()["command"], "\ufffd 😀\ufffd \\ud83d")

    def test_every_argument_of_every_kind(self):
        self.run_to(MAIN, MAIN, "store", typed="2\n")
        keys = ["source", "breakpoints", "lines", "filters", "threadId", "frameId", "startFrame", "variablesReference",
                "name", "value", "expression", "start", "count", "format", "memoryReference", "offset", "data",
                "instructionCount", "text", "bytes"]
        looks = [command for command, need in COMMANDS if need != "NOTHING" and command not in
                 ("terminate", "continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue",
                  "phobos/takeOver")]
        for command, value in itertools.product(looks, [None, True, -1, 2**63 - 1, 1.5, "", "a\0b", [], [7], {}]):
            self.assertIn("success", self.response(command, **dict.fromkeys(keys, value)))
        self.assert_at(MAIN, "store")

    def test_an_error_names_the_argument(self):
        self.run_to(MAIN, MAIN, "second")
        self.assertEqual(self.refusal("evaluate"), "'expression' is missing")
        self.assertEqual(self.refusal("stackTrace", levels="2"), "'levels' must be a whole number")
        self.assertIn("'threadId'", self.refusal("next", threadId=2))
        self.assertIn("'memoryReference' must be an address", self.refusal("readMemory", memoryReference="x", count=1))
        self.assertEqual(self.refusal("scopes", frameId=9), "there is no such frame")


class Order(AdapterCase):
    def test_nothing_comes_before_initialize(self):
        for command, need in COMMANDS:
            if need != "NOTHING":
                self.assertEqual(self.refusal(command), "'initialize' must come first")
        self.assertEqual(self.connection.unread, [])

    def test_what_needs_a_program_is_refused_without_one(self):
        self.initialize()
        for command, need in COMMANDS:
            if need in ("PROGRAM", "RUN", "STOP"):
                self.assertEqual(self.refusal(command), "no program has been launched")

    def test_some_requests_come_once(self):
        self.launch(MAIN, stopOnEntry=True)
        self.assertIn("configurationDone", self.refusal("next", threadId=1))
        self.ask("configurationDone")
        self.assertEqual(self.event("stopped")["reason"], "entry")
        self.assertIn("only once", self.refusal("initialize", adapterID="x"))
        self.assertIn("only once", self.refusal("configurationDone"))
        self.assertIn("already", self.refusal("launch", program=str(MAIN)))

    def test_a_running_program_is_not_stopped(self):
        self.launch(MAIN)
        self.ask("configurationDone")
        self.event("phobos/inputWanted")
        for command, need in COMMANDS:
            if need == "STOP":
                self.assertEqual(self.response(command, threadId=1)["message"], "notStopped")

    def test_configuring_may_come_before_the_launch(self):
        self.initialize()
        self.event("initialized")
        pending, = self.break_at(MAIN, "second")
        self.assertEqual((pending["verified"], pending["reason"]), (False, "pending"))
        self.ask("configurationDone")
        self.ask("launch", program=str(MAIN))
        placed = self.event("breakpoint")["breakpoint"]
        self.assertEqual((placed["id"], placed["verified"]), (pending["id"], True))
        self.assertEqual(self.event("stopped")["hitBreakpointIds"], [pending["id"]])

    def test_messages_are_numbered_in_order_and_a_response_precedes_its_events(self):
        requests = [("initialize", {}), ("launch", {"program": str(PROGRAMS / "count.asm"), "stopOnEntry": True}),
                    ("configurationDone", {}), ("terminate", {}), ("next", {}), ("disconnect", {})]
        for seq, (command, arguments) in enumerate(requests, 1):
            self.connection.send({"seq": seq, "type": "request", "command": command, "arguments": arguments})
        messages = [self.connection.read() for _ in range(9)]
        self.assertEqual([message["seq"] for message in messages], list(range(1, 10)))
        self.assertEqual([message.get("event") or message["success"] for message in messages],
                         [True, "initialized", True, True, "stopped", True, "terminated", False, True])
        self.assertEqual(self.connection.process.wait(), 0)

    def test_lines_from_zero_and_uris(self):
        path = self.write("my prögram #1.asm", (PROGRAMS / "count.asm").read_text())
        self.initialize(linesStartAt1=False, columnsStartAt1=False, pathFormat="uri")
        self.ask("launch", program=path.as_uri())
        self.ask("setBreakpoints", source={"path": path.as_uri()}, lines=[line_of(path, "body") - 1])
        self.ask("configurationDone")
        self.event("stopped")
        top = self.frames()[0]
        self.assertEqual((top["source"]["path"], top["line"], top["column"]),
                         (path.as_uri(), line_of(path, "body") - 1, 0))
