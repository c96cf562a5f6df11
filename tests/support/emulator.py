"""Enough of a terminal to see what phobos leaves on its screen."""
import codecs
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

from harness import TIMEOUT_SECONDS

TOKEN = re.compile(r"\033\[(\??)([0-9;]*)([A-Za-z])|([^\033])|\033(?:\(.|[=>78M])", re.DOTALL)


class Emulator:
    """Runs a command on a terminal. A cell is (character, foreground, background), and a colour is
    None, 0xRRGGBB or ("palette", index)."""

    def __init__(self, command, folder, columns=80, rows=24, **environment):
        self.keyboard, self.device = pty.openpty()
        self.usual_settings = termios.tcgetattr(self.device)
        self.resize(columns, rows)
        self.cells, self.hidden = {}, None
        self.row = self.column = self.received = 0
        self.colours = {38: None, 48: None}
        self.modes = {7: True, 25: True, 1049: False}
        self.decoder, self.pending = codecs.getincrementaldecoder("utf-8")("replace"), ""
        environment = {**os.environ, "TERM": "xterm", "COLORTERM": "truecolor", **environment}
        self.child = subprocess.Popen(["setsid", "--ctty", *map(str, command)], cwd=folder, env=environment,
                                      stdin=self.device, stdout=self.device, stderr=self.device)

    def close(self):
        self.child.kill()
        self.child.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def resize(self, columns, rows):
        fcntl.ioctl(self.keyboard, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def read(self, seconds):
        """Takes in what comes within that time. Returns whether anything did."""
        if not select.select([self.keyboard], [], [], seconds)[0]:
            return False
        data = os.read(self.keyboard, 1 << 16)
        self.received += len(data)
        text, at = self.pending + self.decoder.decode(data), 0
        while token := TOKEN.match(text, at):
            private, numbers, command, character = token.groups()
            if character:
                self.put(character)
            elif command:
                self.obey(private, [int(number or 0) for number in numbers.split(";")], command)
            at = token.end()
        self.pending = text[at:]
        return True

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS / 4
        while not condition():
            if time.monotonic() > deadline:
                raise AssertionError("waited in vain, with this on the screen:\n" + self.text())
            self.read(0.02)

    def expect(self, text):
        self.until(lambda: text in self.text())

    def wait(self):
        self.until(lambda: self.child.poll() is not None and not self.read(0))
        return self.child.returncode

    def is_asleep(self):
        """A process that only waits for its turn on a busy computer is not asleep."""
        return Path(f"/proc/{self.child.pid}/stat").read_text().rpartition(")")[2].split()[0] == "S"

    def is_restored(self):
        return (self.modes == {7: True, 25: True, 1049: False} and self.colours == {38: None, 48: None}
                and termios.tcgetattr(self.device) == self.usual_settings)

    def text(self):
        rows = {}
        for (row, column), cell in sorted(self.cells.items()):
            rows[row] = rows.get(row, "").ljust(column) + cell[0]
        return "\n".join(rows.get(row, "").rstrip() for row in range(max(rows, default=0) + 1))

    def dot(self, x, y):
        character, foreground, background = self.cells.get((y // 2, x), (" ", None, None))
        return foreground if character == "▀" and y % 2 == 0 else background

    def put(self, character):
        if character == "\n":
            self.row += 1
        elif character == "\r":
            self.column = 0
        elif character == "\b":
            self.column -= 1
        else:
            self.cells[self.row, self.column] = (character, self.colours[38], self.colours[48])
            self.column += 1

    def obey(self, private, numbers, command):
        if private:
            self.modes[numbers[0]] = command == "h"
            if numbers[0] == 1049 and command == "h":
                self.hidden, self.cells = (self.cells, self.row, self.column), {}
            elif numbers[0] == 1049:
                self.cells, self.row, self.column = self.hidden
        elif command == "H":
            self.row, self.column = (max(number - 1, 0) for number in (numbers + [0])[:2])
        elif command in "ABCD":
            distance = max(numbers[0], 1) * (-1 if command in "AD" else 1)
            self.row += distance * (command in "AB")
            self.column += distance * (command in "CD")
        elif command == "G":
            self.column = numbers[0] - 1
        elif command == "d":
            self.row = numbers[0] - 1
        elif command == "b":
            for _ in range(numbers[0]):
                self.put(self.cells[self.row, self.column - 1][0])
        elif command == "J":
            self.cells = {}
        elif command == "K":
            self.cells = {place: cell for place, cell in self.cells.items()
                          if place[0] != self.row or place[1] < self.column}
        elif command == "m" and numbers[0] in self.colours:
            self.colours[numbers[0]] = (("palette", numbers[2]) if numbers[1] == 5
                                        else int.from_bytes(bytes(numbers[2:]), "big"))
        elif command == "m":
            self.colours.update({layer: None for layer in self.colours if numbers[0] in (0, layer + 1)})
