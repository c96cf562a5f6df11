/** Turns the keys of a terminal into a program's input. Node's readline does the editing. */
import { createInterface } from "node:readline/promises";
import { PassThrough } from "node:stream";

export type InputKind = "line" | "key";

/** The arguments of the request phobos/input. */
export type Input = { text: string } | { end: true };

export interface Program {
  /** False in a test, which gives the program all its input. */
  takesInput?: boolean;
  input(input: Input): void;
  stop(): void;
}

/** What has been typed and not yet sent, on each side of the cursor. */
export interface Draft {
  before: string;
  after: string;
}

const controlC = "\x03";
const controlD = "\x04";

export class Keyboard {
  private readonly keys = new PassThrough();
  private readonly editor = createInterface({ input: this.keys, terminal: true });

  /** Lines typed ahead are kept here, where they can be seen, until the program asks. */
  private readonly held: Input[] = [];
  private waitsForLine = false;
  private takesKeys = false;
  private polls = false;

  constructor(private readonly program: Program) {
    this.editor.on("line", (line) => this.hold({ text: `${line}\n` }));
    // Left to itself, readline would suspend the whole process at Ctrl-Z.
    this.editor.on("SIGTSTP", () => {});
  }

  get draft(): Draft {
    const { line, cursor } = this.editor;
    const held = this.held.map((input) => ("text" in input ? input.text : "")).join("");
    return { before: held + line.slice(0, cursor), after: line.slice(cursor) };
  }

  /** Takes one key, or all that was pasted. */
  type(data: string): void {
    for (const part of data.split(new RegExp(`([${controlC}${controlD}])`))) {
      if (part === controlC) this.program.stop();
      else if (this.program.takesInput === false) continue;
      else if (part === controlD) this.endInput();
      else if (this.takesKeys) this.sendKeys(part);
      else this.keys.emit("data", part);
    }
  }

  /** The program waits. */
  want(kind: InputKind): void {
    this.takesKeys = kind === "key";
    this.waitsForLine = kind === "line";
    this.flush();
  }

  /** The program looks for keys from now on, without waiting. */
  poll(): void {
    this.polls = true;
    this.want("key");
  }

  private endInput(): void {
    if (this.editor.line === "") this.hold({ end: true });
  }

  private sendKeys(keys: string): void {
    // An arrow or a function key is no character.
    if (keys === "" || (keys.startsWith("\x1b") && keys.length > 1)) return;
    this.program.input({ text: keys.replace(/\r\n?/g, "\n").replaceAll("\x7f", "\b") });
  }

  private hold(input: Input): void {
    this.held.push(input);
    this.flush();
  }

  private flush(): void {
    const next = this.waitsForLine && this.held.shift();
    if (next) {
      this.waitsForLine = false;
      this.takesKeys = this.polls;
      this.program.input(next);
    }
    if (!this.takesKeys) return;
    for (const input of this.held.splice(0)) this.program.input(input);
    this.sendKeys(this.editor.line);
    this.editor.write(null, { name: "end" });
    this.editor.write(null, { ctrl: true, name: "u" });
  }
}
