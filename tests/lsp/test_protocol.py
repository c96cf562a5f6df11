"""JSON-RPC, the server's life, and its settings."""
from editor import EXIT, EditorCase
from protocol import frame

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, REQUEST_FAILED = -32002, -32803
PSEUDO = "main: move $t0, $t1\n"


class Life(EditorCase):
    def test_nothing_is_served_before_initialize(self):
        editor = self.connect()
        editor.open("a.asm", "wrong\n")
        for method in "shutdown", "textDocument/hover", "nonsense":
            self.assertEqual(editor.response(method)["error"]["code"], NOT_INITIALIZED)
        self.assertEqual(editor.unread, [])
        editor.start()
        self.assertEqual(editor.problems(), {})

    def test_initialize_succeeds_once(self):
        editor = self.connect()
        self.assertEqual(editor.response("initialize", {})["error"]["code"], INVALID_PARAMS)
        result = editor.request("initialize", {"capabilities": {}})
        self.assertEqual(result["serverInfo"]["name"], "phobos")
        self.assertEqual(result["capabilities"]["positionEncoding"], "utf-16")
        self.assertEqual(editor.response("initialize", {"capabilities": {}})["error"]["code"], INVALID_REQUEST)

    def test_after_shutdown_there_is_only_exit(self):
        editor = self.editor()
        self.assertEqual(editor.response("shutdown"), {"jsonrpc": "2.0", "id": 2, "result": None})
        editor.open("a.asm", "wrong\n")
        for method in "shutdown", "initialize", "textDocument/hover":
            self.assertEqual(editor.response(method)["error"]["code"], INVALID_REQUEST)
        self.assertEqual(editor.unread, [])
        editor.notify("exit")
        self.assertEqual(editor.process.wait(), 0)
        editor.close()

    def test_exit_without_shutdown_fails(self):
        for editor in self.connect(), self.editor():
            editor.notify("exit")
            self.assertEqual(editor.process.wait(), 1)
            editor.close()

    def test_the_end_of_input_ends_it(self):
        self.assertEqual(self.editor().close(), 1)


class Messages(EditorCase):
    def test_an_id_comes_back_as_it_went(self):
        editor = self.editor()
        for given in "é😀", "", "7", 0, -5, 2**40:
            editor.send({"jsonrpc": "2.0", "id": given, "method": "$/unknown"})
            response = editor.read()
            self.assertEqual((response["id"], response["error"]["code"]), (given, METHOD_NOT_FOUND))

    def test_what_is_malformed_gets_its_error(self):
        editor = self.editor()
        sound = {"jsonrpc": "2.0", "id": 9, "method": "shutdown"}
        for message, code, number in [
            (b"{", PARSE_ERROR, None), (b"", PARSE_ERROR, None), (b'"\xff"', PARSE_ERROR, None),
            (b"[" * 100000, PARSE_ERROR, None), (b" " * (33 << 20), PARSE_ERROR, None),
            (5, INVALID_REQUEST, None), ([], INVALID_REQUEST, None), ([sound], INVALID_REQUEST, None),
            ({}, INVALID_REQUEST, None), ({"jsonrpc": "2.0", "method": 1}, INVALID_REQUEST, None),
            ({**sound, "jsonrpc": "1.0"}, INVALID_REQUEST, 9), ({**sound, "params": 1}, INVALID_REQUEST, 9),
            ({**sound, "id": None}, INVALID_REQUEST, None), ({**sound, "id": 1.5}, INVALID_REQUEST, None),
            ({**sound, "method": "shutdown\0"}, METHOD_NOT_FOUND, 9),
            ({**sound, "method": "exit"}, METHOD_NOT_FOUND, 9),
        ]:
            with self.subTest(message=str(message)[:60]):
                editor.write(frame(message))
                response = editor.read()
                self.assertEqual((response["id"], response["error"]["code"]), (number, code))
                self.assertNotIn("result", response)
        self.assertIsNone(editor.request("shutdown"))

    def test_notifications_and_responses_are_never_answered(self):
        editor = self.editor()
        for method in "$/cancelRequest", "$/setTrace", "unknown", "shutdown", "initialized":
            editor.notify(method, {"id": 1})
        editor.send({"jsonrpc": "2.0", "id": 77, "result": None})
        editor.send({"jsonrpc": "2.0", "id": None, "error": {"code": PARSE_ERROR, "message": "?"}})
        self.assertIsNone(editor.request("shutdown"))
        self.assertEqual(editor.unread, [])

    def test_bad_parameters(self):
        editor = self.editing("nop\n")
        document = {"textDocument": {"uri": editor.uri("a.asm")}}
        for params in None, [], {"textDocument": {"uri": 1}}, document, {**document, "range": {"start": {"line": -1}}}:
            self.assertEqual(editor.response("textDocument/codeAction", params)["error"]["code"], INVALID_PARAMS)
        missing = {"textDocument": {"uri": editor.uri("missing.asm")}}
        self.assertEqual(editor.response("textDocument/codeAction", missing)["error"]["code"], REQUEST_FAILED)
        editor.notify("textDocument/didClose", missing)
        self.assertIn("not open", editor.sent("window/logMessage")["params"]["message"])


class Settings(EditorCase):
    def test_from_initialization_options(self):
        self.assertEqual(list(self.editing(PSEUDO, settings={"no_pseudo": True}).problems()), ["a.asm"])

    def test_pulled_from_a_client_that_can(self):
        editor = self.editing(PSEUDO, capabilities={"workspace": {"configuration": True}})
        for settings, wrong in ({"no_pseudo": True}, ["a.asm"]), (None, []):
            asked = editor.sent("workspace/configuration")
            self.assertEqual(asked["params"], {"items": [{"section": "phobos.settings"}]})
            editor.send({"jsonrpc": "2.0", "id": asked["id"], "result": [settings]})
            self.assertEqual(list(editor.problems()), wrong)
            editor.notify("workspace/didChangeConfiguration", {"settings": None})

    def test_pushed_by_one_that_cannot_and_bad_ones_change_nothing(self):
        editor = self.editing(PSEUDO)
        for settings in {"no_pseudo": True}, {"no_pseudo": False, "delay_slot": True}:
            editor.notify("workspace/didChangeConfiguration", {"settings": {"phobos": {"settings": settings}}})
        self.assertIn("delay_slot", editor.sent("window/showMessage")["params"]["message"])
        self.assertEqual(list(editor.problems()), ["a.asm"])

    def test_bad_initial_ones_are_shown(self):
        editor = self.editing(EXIT, settings={"memory": "huge"})
        self.assertIn("memory", editor.sent("window/showMessage")["params"]["message"])
        self.assertEqual(editor.problems(), {})

    def test_it_registers_only_where_it_may(self):
        editor = self.editor(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        [registration] = editor.sent("client/registerCapability")["params"]["registrations"]
        self.assertEqual(registration["method"], "workspace/didChangeWatchedFiles")
        plain = self.editor(capabilities={})
        plain.request("shutdown")
        self.assertEqual(plain.unread, [])
