"""A client's end of the pipe to `phobos lsp` or `phobos dap`."""

import json
import os
import subprocess
import threading

PATIENCE = 300  # seconds before a silent server is killed, so that a test fails and does not hang


def frame(body):
    """The bytes of one message, from its JSON value or its bytes."""
    if not isinstance(body, bytes):
        body = json.dumps(body, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Connection:
    """A running server. Messages that nobody has waited for stay in `unread`, in order."""

    def __init__(self, command, cwd=None, program=None):
        self.process = subprocess.Popen([program or os.environ["PHOBOS"], command], cwd=cwd,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread = []
        self.watchdog = threading.Timer(PATIENCE, self.process.kill)
        self.watchdog.daemon = True
        self.watchdog.start()

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        self.write(frame(message))

    def read(self):
        header = self.process.stdout.readline()
        assert header, f"the server ended; unread: {self.unread}"
        name, length = header.split(b": ")
        assert name == b"Content-Length" and self.process.stdout.readline() == b"\r\n", header
        return json.loads(self.process.stdout.read(int(length)).decode())

    def take(self, wanted):
        """Removes and returns the first message that `wanted` accepts, waiting for it if need be."""
        for index, message in enumerate(self.unread):
            if wanted(message):
                return self.unread.pop(index)
        while not wanted(message := self.read()):
            self.unread.append(message)
        return message

    def close(self):
        """Closes the server's input, and returns its exit status."""
        self.process.communicate(None)
        self.watchdog.cancel()
        return self.process.returncode
