/** The terminal in which a program prints and reads. It serves one run after another. */
import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { Keyboard, type InputKind, type Program } from "./keyboard";
import { Screen, type Size } from "./screen";

const frameMs = 20;

/** A terminal cannot ask for a pause, and a flood of text would hold up the whole window. */
const mostCharactersPerMs = 200;

export class Console {
  private readonly writes = new vscode.EventEmitter<string>();
  private terminal?: vscode.Terminal;
  private size?: Size; // known once the terminal has opened; it drops what is written before
  private screen = new Screen();
  private run?: { program: Program; keyboard: Keyboard; exited?: true };
  private frameIsDue = false;
  private busyUntil = 0;

  get inUse(): boolean {
    return this.run !== undefined;
  }

  attach(program: Program): void {
    this.run = { program, keyboard: new Keyboard(program) };
    this.screen = new Screen();
    this.terminal ??= this.newTerminal();
    this.terminal.show(true);
    this.drawSoon();
  }

  /** The text stays until the next run. */
  detach(): void {
    this.run = undefined;
    this.drawSoon();
  }

  /** Takes each of the adapter's events. */
  follow(event: DebugProtocol.Event, { mayFocus = true } = {}): void {
    switch (event.event) {
    case "phobos/console": {
      const { keep, text } = event.body as { keep: number; text: string };
      this.screen.change(keep, text);
      break;
    }
    case "output": {
      // The Debug Console shows these too, but it is hidden behind the terminal.
      const { category, output } = (event as DebugProtocol.OutputEvent).body;
      this.screen.note(output, category === "console" ? "remark" : "alarm");
      break;
    }
    case "exited":
      if (this.run) this.run.exited = true;
      break;
    case "terminated":
      if (!this.run?.exited) this.screen.note("The program was stopped.", "remark");
      break;
    case "phobos/inputWanted":
      this.run?.keyboard.want((event.body as { kind: InputKind }).kind);
      this.terminal?.show();
      break;
    case "phobos/keysWanted":
      this.run?.keyboard.poll();
      if (mayFocus) this.terminal?.show();
      break;
    }
    this.drawSoon();
  }

  private newTerminal(): vscode.Terminal {
    const measure = (size?: vscode.TerminalDimensions) => {
      this.size = size ?? { columns: 80, rows: 24 };
      this.drawSoon();
    };
    const pty: vscode.Pseudoterminal = {
      onDidWrite: this.writes.event,
      open: measure,
      setDimensions: measure,
      handleInput: (data) => {
        this.run?.keyboard.type(data);
        this.drawSoon();
      },
      close: () => {
        this.terminal = this.size = undefined;
        this.run?.program.stop();
      },
    };
    return vscode.window.createTerminal({ name: "phobos", pty, iconPath: new vscode.ThemeIcon("chip") });
  }

  private drawSoon(): void {
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    setTimeout(() => this.draw(), Math.max(frameMs, this.busyUntil - performance.now()));
  }

  private draw(): void {
    this.frameIsDue = false;
    if (!this.size) return;
    const update = this.screen.update(this.run?.keyboard.draft ?? { before: "", after: "" }, this.size);
    if (update !== "") this.writes.fire(update);
    this.busyUntil = performance.now() + update.length / mostCharactersPerMs;
  }
}
