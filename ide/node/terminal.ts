/** Standard input, and the terminal if there is one. Only the main thread can wait for either. */
import { Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { isatty, ReadStream } from "node:tty";
import { type Mailbox, Slot } from "./link";
import type { Signals } from "./signals";
import { typedKeys, typedLines } from "./typing";

const windows = process.platform === "win32";

/** They are held back while the program draws on the terminal, so that it can tidy up first. */
const keySignals: NodeJS.Signals[] = windows ? [] : ["SIGTSTP", "SIGQUIT"];

export class Terminal {
  /** Which of the standard streams are terminals. */
  readonly streams = [0, 1, 2].map(isatty);

  private stream?: Socket;
  private isWanted = false;
  private keys?: { echoes: boolean };
  private heldSignal?: NodeJS.Signals;

  constructor(private readonly mailbox: Mailbox, private readonly signals: Signals) {}

  inputIsStream(): boolean {
    return process.stdin instanceof Socket;
  }

  async listen(): Promise<void> {
    this.isWanted = true;
    this.input().resume();
    // The first turn of the event loop may end before it has looked for input.
    await setImmediate();
    await setImmediate();
  }

  print(descriptor: number, bytes: Uint8Array): Promise<string | undefined> {
    const stream = descriptor === 1 ? process.stdout : process.stderr;
    if (stream.listenerCount("error") === 0) stream.on("error", () => {});
    return new Promise((resolve) => {
      stream.write(bytes, (error?: NodeJS.ErrnoException | null) => resolve(error?.code));
    });
  }

  size(): [number, number] {
    const { columns, rows } = process.stdout;
    return columns > 0 && rows > 0 ? [columns, rows] : [80, 24];
  }

  /** Keys are then read whether or not the program wants them, or Ctrl-C would go unheard. */
  takeKeys(echoes: boolean): void {
    if (!this.streams[0]) return;
    this.keys = { echoes };
    if (!echoes) keySignals.forEach((signal) => process.on(signal, this.hold));
    (this.input() as ReadStream).setRawMode(true).resume();
  }

  giveBackKeys(): void {
    if (!this.keys) return;
    this.keys = undefined;
    (this.stream as ReadStream | undefined)?.setRawMode(false);
    if (!this.isWanted) this.stream?.pause();
    keySignals.forEach((signal) => process.off(signal, this.hold));
    const signal = this.heldSignal;
    this.heldSignal = undefined;
    Atomics.store(this.mailbox.shared, Slot.HeldKeySignal, 0);
    // Ctrl-Z must stop the whole job, npx included, or the shell would go on waiting.
    if (signal) process.kill(signal === "SIGTSTP" ? 0 : process.pid, signal);
  }

  private input(): Socket {
    if (this.stream) return this.stream;
    // A terminal can be read again after Ctrl-D, but Node's stream cannot.
    const stream = process.stdin.readableEnded ? new ReadStream(0) : process.stdin;
    const end = () => {
      if (this.streams[0]) this.stream = undefined;
      this.deliver(new Uint8Array());
    };
    stream.on("end", end).on("error", end);
    stream.on("data", (bytes: Buffer) => (this.keys ? this.onKeys(bytes, this.keys.echoes) : this.onData(bytes)));
    return (this.stream = stream);
  }

  private deliver(bytes: Uint8Array): void {
    this.isWanted = false;
    if (!this.keys) this.stream?.pause();
    this.mailbox.send({ descriptor: 0, bytes });
  }

  private onData(bytes: Buffer): void {
    const lines = this.streams[0] ? typedLines(bytes, windows) : bytes;
    if (lines === "end") this.deliver(new Uint8Array());
    else if (lines.length > 0) this.deliver(lines);
  }

  private onKeys(typed: Buffer, echoes: boolean): void {
    const { bytes, signal } = typedKeys(typed, windows);
    if (echoes) this.echo(signal === "SIGINT" ? typed : bytes);
    if (bytes.length > 0) this.deliver(bytes);
    if (signal === "SIGINT") {
      this.signals.raise(signal);
    } else if (signal) {
      this.hold(signal);
      if (echoes) this.obeyKeySignal();
    }
  }

  private readonly hold = (signal: NodeJS.Signals) => {
    this.heldSignal = signal;
    Atomics.store(this.mailbox.shared, Slot.HeldKeySignal, 1);
  };

  private obeyKeySignal(): void {
    this.giveBackKeys();
    this.takeKeys(true);
  }

  /** A terminal shows a control key as ^C is shown. */
  private echo(bytes: Buffer): void {
    const withCaret = (key: string) => `^${String.fromCharCode(key.charCodeAt(0) ^ 64)}`;
    const shown = bytes.toString("latin1").replace(/[^\t\n -~\x80-\xff]/g, withCaret);
    const screen = [1, 2].find((descriptor) => this.streams[descriptor]);
    if (screen) void this.print(screen, Buffer.from(shown, "latin1"));
  }
}
