"""A client of `phobos dap`. A line of a program is known by the "# @name" at its end."""
from pathlib import Path

from harness import PHOBOS, Case
from protocol import Connection

PROGRAMS = Path(__file__).resolve().parent / "programs"
MAIN, SUM = PROGRAMS / "sum/main.asm", PROGRAMS / "sum/sum.asm"


def line_of(path, name):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith("@" + name))


class AdapterCase(Case):
    def setUp(self):
        super().setUp()
        self.connect()

    def connect(self):
        self.connection = Connection("dap", cwd=self.folder, program=PHOBOS)
        self.addCleanup(lambda connection=self.connection: self.assertEqual(connection.close(), 0))
        self.sent = 0

    def response(self, command, **arguments):
        self.sent += 1
        self.connection.send({"seq": self.sent, "type": "request", "command": command, "arguments": arguments})
        response = self.connection.take(lambda message: message["type"] == "response")
        self.assertEqual((response["request_seq"], response["command"]), (self.sent, command))
        return response

    def ask(self, command, **arguments):
        response = self.response(command, **arguments)
        self.assertTrue(response["success"], response)
        return response.get("body")

    def refusal(self, command, **arguments):
        """The cause that a failed request gives."""
        response = self.response(command, **arguments)
        self.assertFalse(response["success"], response)
        error = response["body"]["error"]
        return error["format"].format(**error["variables"])

    def event(self, name):
        """Waits for an event. It fails if the run stops or ends first."""
        turning = {name, "stopped", "terminated"}
        message = self.connection.take(lambda message: message.get("event") in turning)
        self.assertEqual(message["event"], name, (message, self.connection.unread))
        return message["body"]

    def events(self, name):
        """Takes those events that have come so far."""
        taken = [message["body"] for message in self.connection.unread if message.get("event") == name]
        self.connection.unread = [message for message in self.connection.unread if message.get("event") != name]
        return taken

    def output(self, category):
        """All that has come so far."""
        return "".join(message["body"]["output"] for message in self.connection.unread
                       if message.get("event") == "output" and message["body"]["category"] == category)

    def initialize(self, **abilities):
        return self.ask("initialize", adapterID="phobos", **abilities)

    def launch(self, program, **arguments):
        self.initialize(supportsVariableType=True, supportsMemoryReferences=True, supportsInvalidatedEvent=True)
        self.ask("launch", program=str(program), **arguments)

    def run_to(self, program, path, name, typed="", **arguments):
        """Launches a program, and runs it to a line, where no breakpoint is left."""
        self.launch(program, **arguments)
        self.break_at(path, name)
        self.ask("phobos/input", text=typed)
        self.ask("configurationDone")
        self.assertEqual(self.event("stopped")["reason"], "breakpoint")
        self.break_at(path)

    def break_at(self, path, *names, **options):
        wishes = [{"line": line_of(path, name), **options} for name in names]
        return self.ask("setBreakpoints", source={"path": str(path)}, breakpoints=wishes)["breakpoints"]

    def move(self, command, **arguments):
        self.ask(command, threadId=1, **arguments)
        return self.event("stopped")

    def frames(self, **arguments):
        return self.ask("stackTrace", threadId=1, **arguments)["stackFrames"]

    def assert_at(self, path, name):
        top = self.frames(levels=1)[0]
        self.assertEqual((top["source"]["path"], top["line"]), (str(path), line_of(path, name)))

    def value(self, expression, **arguments):
        return self.ask("evaluate", expression=expression, **arguments)["result"]

    def scope(self, name, frame=0):
        scopes = self.ask("scopes", frameId=self.frames()[frame]["id"])["scopes"]
        return next(scope for scope in scopes if scope["name"] == name)

    def children(self, parent, **arguments):
        listed = self.ask("variables", variablesReference=parent["variablesReference"], **arguments)["variables"]
        named = {variable["name"]: variable for variable in listed}
        self.assertEqual(len(named), len(listed))
        return named

    def values(self, parent, **arguments):
        return {name: variable["value"] for name, variable in self.children(parent, **arguments).items()}

    def finish(self):
        """Waits for the end, and returns the exit status."""
        status = self.event("exited")["exitCode"]
        self.event("terminated")
        return status
