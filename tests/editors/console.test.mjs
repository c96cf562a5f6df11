// The extension's console, on the terminal emulator that VS Code uses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle, load } from "./support/project.mjs";

const { Terminal } = load("@xterm/headless");
const { Keyboard } = load(bundle("vscode/src/console/keyboard.ts"));
const { Screen } = load(bundle("vscode/src/console/screen.ts"));

const [left, up, home, backspace] = ["\x1b[D", "\x1b[A", "\x1b[H", "\x7f"];

const size = { columns: 20, rows: 6 };

class Console {
  terminal = new Terminal({ cols: size.columns, rows: size.rows, scrollback: 4, allowProposedApi: true });
  screen = new Screen();
  sent = [];
  keyboard = new Keyboard({ input: (input) => this.sent.push(input), stop: () => this.sent.push("stop") });

  /** Types, draws, and gives the rows down to the last that has any text. */
  async show(...keys) {
    for (const key of [...keys, ""]) {
      this.keyboard.type(key);
      await new Promise((done) => this.terminal.write(this.screen.update(this.keyboard.draft, size), done));
    }
    const buffer = this.terminal.buffer.active;
    const rows = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row).translateToString(true));
    return rows.join("\n").trimEnd();
  }
}

test("a line is edited after its prompt, and the adapter's echo takes its place", async () => {
  const console = new Console();
  console.screen.change(0, "Name: ");
  console.keyboard.want("line");
  assert.equal(await console.show("d", "😀", backspace, "漢", left, "a", home, "Å"), "Name: Åda漢");
  assert.equal(console.terminal.buffer.active.cursorX, "Name: Å".length);
  assert.equal(await console.show("\r"), "Name:");
  assert.deepEqual(console.sent, [{ text: "Åda漢\n" }]);
  console.screen.change(6, "Åda漢\nHi");
  assert.equal(await console.show(), "Name: Åda漢\nHi");
});

test("a long line at the bottom of a full terminal leaves nothing behind", async () => {
  const console = new Console();
  console.screen.change(0, `${"line\n".repeat(30)}> `);
  const shown = await console.show(..."x".repeat(200), ...backspace.repeat(199));
  assert.match(shown, /^(line\n)+> x$/);
});

test("pasted lines stay in sight until the program asks for each", async () => {
  const console = new Console();
  assert.equal(await console.show("1\r2\r\n", "\x04"), "1↵2↵");
  assert.deepEqual(console.sent, []);
  console.screen.change(0, "? ");
  console.keyboard.want("line");
  assert.equal(await console.show(), "? 2↵");
  console.keyboard.want("line");
  console.keyboard.want("line");
  assert.deepEqual(console.sent, [{ text: "1\n" }, { text: "2\n" }, { end: true }]);
});

test("keys go at once while the program wants keys", async () => {
  const console = new Console();
  await console.show("a");
  console.keyboard.poll();
  assert.equal(await console.show("b", up, "\r", backspace), "");
  console.keyboard.want("line");
  await console.show("1", "2", "\r", "c");
  assert.deepEqual(console.sent.map(({ text }) => text), ["a", "b", "\n", "\b", "12\n", "c"]);
});

test("Ctrl-C stops the program, and Ctrl-Z and Ctrl-D in a line do nothing", async () => {
  const console = new Console();
  console.keyboard.want("line");
  assert.equal(await console.show("a", "\x1a", "\x04", "\x03"), "a");
  assert.deepEqual(console.sent, ["stop"]);
});

test("going back takes text and notes away", async () => {
  const console = new Console();
  console.screen.change(0, "one\ntwo");
  console.screen.note("a fault\n", "alarm");
  assert.equal(await console.show(), "one\ntwo\na fault");
  console.screen.change(4, "");
  assert.equal(await console.show(), "one");
});

test("no text can command the terminal", async () => {
  const console = new Console();
  const commands = "\x1b]0;a\x07\x9d2;b\x9c\x1b[6n";
  const obeyed = [];
  console.terminal.onTitleChange((title) => obeyed.push(title));
  console.terminal.onData((answer) => obeyed.push(answer));
  console.screen.change(0, commands);
  console.screen.note(commands, "remark");
  assert.equal(await console.show(), "�]0;a��2;b��[6n\n�]0;a��2;b��[6n");
  assert.deepEqual(obeyed, []);
});

test("endless output is drawn in bounded work, and can still go back", async () => {
  const console = new Console();
  const chunk = "spam\n".repeat(10_000);
  for (let count = 0; count < 200; count++) console.screen.change(count * chunk.length, chunk);
  assert.ok(console.screen.update(console.keyboard.draft, size).length < 400_000);
  console.screen.change(5, "eggs");
  assert.match(await console.show(), /^\(The earlier output [^)]*\)\neggs$/);
});
