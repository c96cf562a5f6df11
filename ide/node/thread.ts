/** The main thread's side of one running program: the command itself, or a copy that it has made. */
import { join } from "node:path";
import { MessageChannel, Worker } from "node:worker_threads";
import { type Child, Command } from "./command";
import { type Copy, type Ends, Mailbox, type Request, type Services, Slot, type Start } from "./link";
import type { Signals } from "./signals";
import type { Terminal } from "./terminal";

/** The stack is for the assembler's and the parsers' recursion. The heap holds only a page's HTML. */
const resourceLimits = { stackSizeMb: 64, maxOldGenerationSizeMb: 512 };
const longestTimerMs = 2 ** 31 - 1;

/** An exit status, or what brought the program down. */
type Ending = number | Error;

export class Thread {
  readonly mailbox: Mailbox;

  private readonly channel = new MessageChannel();
  private readonly worker: Worker;
  private readonly children = new Map<number, Child>();
  private watchdog?: NodeJS.Timeout;
  private end!: (ending: Ending) => void;
  private readonly ending = new Promise<Ending>((resolve) => (this.end = resolve));

  /** A copy is given the way to write to its parent. */
  constructor(private readonly toParent?: (bytes: Uint8Array) => void) {
    const shared = new Int32Array(new SharedArrayBuffer(Slot.Count * Int32Array.BYTES_PER_ELEMENT));
    const ends: Ends = { port: this.channel.port2, shared };
    this.mailbox = new Mailbox(this.channel.port1, shared);
    // Without `stdout` and `stderr`, Node would open its own streams, and make pipes non-blocking.
    const options = { workerData: ends, transferList: [ends.port], resourceLimits, stdout: true, stderr: true };
    this.worker = new Worker(join(__dirname, "program.js"), options);
    this.worker.on("error", this.end);
  }

  async run(start: Start, terminal: Terminal, signals: Signals): Promise<Ending> {
    const services = this.services(start, terminal, signals);
    this.channel.port1.on("message", ({ name, values, wantsReply }: Request) => {
      const result = (services[name] as (...values: unknown[]) => unknown)(...values);
      if (wantsReply) void Promise.resolve(result).then((reply) => this.mailbox.send({ reply }));
    });
    const ending = await this.ending;
    clearTimeout(this.watchdog);
    this.channel.port1.close();
    await Promise.all([...this.children.keys()].map((socket) => this.endChild(socket, true)));
    if (this.toParent) await this.worker.terminate();
    return ending;
  }

  private services(start: Start, terminal: Terminal, signals: Signals): Services {
    return {
      begin: () => ({ ...start, terminals: terminal.streams }),
      exit: this.end,
      obeySignal: () => signals.obey(),

      inputIsStream: () => terminal.inputIsStream(),
      listen: async (descriptor) => {
        if (descriptor === 0) await terminal.listen();
        else this.children.get(descriptor)?.listen();
      },
      send: (socket, bytes) => {
        if (socket === start.copy?.socket) this.toParent?.(bytes);
        else this.children.get(socket)?.send(bytes);
      },

      print: (descriptor, bytes) => terminal.print(descriptor, bytes),
      takeKeys: (echoes) => terminal.takeKeys(echoes),
      giveBackKeys: () => terminal.giveBackKeys(),
      terminalSize: () => terminal.size(),

      startCopy: (copy) => this.children.set(copy.socket, this.startCopy({ ...start, copy }, terminal, signals)),
      startCommand: (socket, words, folder) => {
        this.children.set(socket, new Command(words, folder, (bytes) => this.deliver(socket, bytes)));
      },
      endChild: (socket, kill) => this.endChild(socket, kill),
      setWatchdog: (seconds) => this.setWatchdog(seconds),
    };
  }

  private deliver(descriptor: number, bytes: Uint8Array): void {
    this.mailbox.send({ descriptor, bytes });
  }

  private startCopy(start: Start & { copy: Copy }, terminal: Terminal, signals: Signals): Child {
    const socket = start.copy.socket;
    const child = new Thread((bytes) => this.deliver(socket, bytes));
    const succeeded = child.run(start, terminal, signals).then((ending) => {
      this.deliver(socket, new Uint8Array());
      return ending === 0;
    });
    return {
      succeeded,
      listen() {}, // a copy writes only what it was asked for, so nothing need hold it back
      send: (bytes) => child.deliver(socket, bytes),
      kill: () => child.end(new Error("killed")),
    };
  }

  private async endChild(socket: number, kill: boolean): Promise<boolean> {
    const child = this.children.get(socket);
    this.children.delete(socket);
    if (kill) child?.kill();
    return (await child?.succeeded) ?? false;
  }

  private setWatchdog(seconds: number): void {
    clearTimeout(this.watchdog);
    const ms = seconds * 1000;
    if (ms > 0 && ms <= longestTimerMs) this.watchdog = setTimeout(() => this.end(new Error("out of time")), ms);
  }
}
