"""An editor's side of `phobos lsp`, for the tests."""
import itertools
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

from harness import PHOBOS, Case
from protocol import Connection

# What VS Code declares, as far as the server looks.
CAPABLE = {
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
                       "isPreferredSupport": True, "disabledSupport": True},
        "completion": {"completionItem": {"snippetSupport": True, "labelDetailsSupport": True,
                                          "documentationFormat": ["markdown", "plaintext"]}},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
    },
}
EXIT = "li $v0, 10\nsyscall\n"


def lines_of(text):
    """With their endings, and with the last even if it is empty."""
    return re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)


def position_of(text, offset):
    lines = lines_of(text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text, position):
    lines = lines_of(text)
    units = lines[position["line"]].rstrip("\r\n").encode("utf-16-le")
    assert 2 * position["character"] <= len(units), position
    return sum(map(len, lines[:position["line"]])) + len(units[:2 * position["character"]].decode("utf-16-le"))


def covered(text, span):
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def edited(text, edits):
    spans = sorted((offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]), edit["newText"])
                   for edit in edits)
    assert all(first[1] <= second[0] for first, second in zip(spans, spans[1:])), "edits overlap"
    for start, end, new in reversed(spans):
        text = text[:start] + new + text[end:]
    return text


class Editor(Connection):
    """Names files from its folder. A name with a colon is a URI already."""

    def __init__(self, folder, program=PHOBOS):
        super().__init__("lsp", folder, program)
        self.folder = folder
        self.ids = itertools.count(1)
        self.texts, self.versions, self.shown = {}, {}, {}

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def name(self, uri):
        return str(Path(unquote(urlparse(uri).path)).relative_to(self.folder)) if uri.startswith("file:") else uri

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode()

    def notify(self, method, params=None):
        self.send({"jsonrpc": "2.0", "method": method, **({} if params is None else {"params": params})})

    def response(self, method, params=None):
        number = next(self.ids)
        self.send({"jsonrpc": "2.0", "id": number, "method": method, **({} if params is None else {"params": params})})
        return self.take(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method, params=None):
        response = self.response(method, params)
        assert "error" not in response, response
        return response["result"]

    def sent(self, method):
        """The next request or notification of that method."""
        return self.take(lambda message: message.get("method") == method)

    def start(self, capabilities=CAPABLE, settings=None, **workspace):
        self.offers = self.request("initialize", {"processId": None, "rootUri": None, "capabilities": capabilities,
                                                  "initializationOptions": settings, **workspace})["capabilities"]
        self.notify("initialized", {})

    def open(self, name, text=None):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        self.notify("textDocument/didOpen", {
            "textDocument": {"uri": self.uri(name), "languageId": "mips", "version": 1, "text": self.texts[name]}})

    def change(self, name, changes):
        self.versions[name] += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": self.uri(name), "version": self.versions[name]}, "contentChanges": changes})

    def splice(self, name, start, end, new):
        """Changes the editor's own text, and returns the change to send."""
        text = self.texts[name]
        self.texts[name] = text[:start] + new + text[end:]
        return {"range": {"start": position_of(text, start), "end": position_of(text, end)}, "text": new}

    def replace(self, name, old, new):
        start = self.texts[name].index(old)
        self.change(name, [self.splice(name, start, start + len(old), new)])

    def shut(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def problems(self):
        """The diagnostics of every file that has some, once the server has caught up."""
        marker = "untitled:marker"
        if marker in self.texts:
            self.change(marker, [])
        else:
            self.open(marker, "")
        self.take(lambda message: message.get("params") == {
            "uri": marker, "version": self.versions[marker], "diagnostics": []})
        self.response("$/ping")  # its answer follows the rest of that round
        for message in self.unread:
            if message.get("method") == "textDocument/publishDiagnostics":
                self.shown[self.name(message["params"]["uri"])] = message["params"]["diagnostics"]
        self.unread = [message for message in self.unread if message.get("method") != "textDocument/publishDiagnostics"]
        return {name: shown for name, shown in self.shown.items() if shown}

    def underlined(self):
        return {name: [covered(self.text(name), one["range"]) for one in shown]
                for name, shown in self.problems().items()}

    def at(self, name, marked):
        """The parameters for a place, which a ^ marks in a piece of the file's text."""
        text = self.text(name)
        offset = text.index(marked.replace("^", "")) + marked.index("^")
        return {"textDocument": {"uri": self.uri(name)}, "position": position_of(text, offset)}

    def ask(self, method, name, marked=None, **params):
        place = self.at(name, marked) if marked else {"textDocument": {"uri": self.uri(name)}}
        return self.request("textDocument/" + method, {**place, **params})

    def after(self, edit):
        """The texts of the files that a workspace edit changes."""
        changes = edit.get("changes") or {one["textDocument"]["uri"]: one["edits"] for one in edit["documentChanges"]}
        return {self.name(uri): edited(self.text(self.name(uri)), edits) for uri, edits in changes.items()}


class EditorCase(Case):
    def connect(self):
        editor = Editor(self.folder)
        self.addCleanup(lambda: editor.process.returncode is None and self.assertIn(editor.close(), (0, 1)))
        return editor

    def editor(self, files=(), **options):
        """Writes `files`, a dict, and starts a server beside them."""
        for name, text in dict(files).items():
            self.write(name, text)
        editor = self.connect()
        editor.start(**options)
        return editor

    def editing(self, text, **options):
        """A server that has `text` open as a.asm."""
        editor = self.editor(**options)
        editor.open("a.asm", text)
        return editor
