/** What passes between the main thread and a thread that runs the program. */
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Inherited } from "./descriptors";

/** The places in the array that the two threads share. */
export enum Slot {
  Letters, // how many have been sent
  Signal, // the number of the pending one, or 0
  Signals, // how many have come
  CatchesSignals,
  HoldsSignals,
  HeldKeySignal,
  Writes, // odd during a write that may block
  Count,
}

/** A program in the middle of a call, from which a copy of it goes on by calling `work`. */
export interface Copy {
  memory: ArrayBuffer;
  stackPointer: number;
  work: number;
  context: number;
  socket: number;
  files: Inherited;
}

export interface Start {
  module: WebAssembly.Module;
  arguments: string[];
  copy?: Copy;
}

/** What the program can ask of the main thread. Sockets and standard input are named by descriptor. */
export interface Services {
  begin(): Start & { terminals: boolean[] };
  exit(status: number): void;
  obeySignal(): void;

  /** Whether standard input comes in letters. If not, reading it never has to wait. */
  inputIsStream(): boolean;
  /** Asks for a letter with the next bytes. Once it returns, those that were ready have been sent. */
  listen(descriptor: number): Promise<void>;
  send(socket: number, bytes: Uint8Array): void;

  /** Writes to a terminal, and gives any error's code. */
  print(descriptor: number, bytes: Uint8Array): Promise<string | undefined>;
  takeKeys(echoes: boolean): void;
  giveBackKeys(): void;
  terminalSize(): [columns: number, rows: number];

  startCopy(copy: Copy): void;
  startCommand(socket: number, words: string[], folder: string): void;
  /** Whether the child succeeded. */
  endChild(socket: number, kill: boolean): Promise<boolean>;
  setWatchdog(seconds: number): void;
}

export interface Request {
  name: keyof Services;
  values: unknown[];
  wantsReply: boolean;
}

/** No bytes at all mean the end of the input. */
export type Letter = { descriptor: number; bytes: Uint8Array } | { reply: unknown };

export interface Ends {
  port: MessagePort;
  shared: Int32Array;
}

/** The main thread's end. */
export class Mailbox {
  constructor(private readonly port: MessagePort, readonly shared: Int32Array) {}

  send(letter: Letter): void {
    this.port.postMessage(letter);
    this.wake();
  }

  wake(): void {
    Atomics.add(this.shared, Slot.Letters, 1);
    Atomics.notify(this.shared, Slot.Letters);
  }
}

/** The program's end. It has no event loop, so it looks for letters itself. */
export class Link {
  readonly shared: Int32Array;

  private readonly port: MessagePort;
  private lettersSeen = 0;
  private readonly replies: unknown[] = [];
  private readonly inboxes = new Map<number, Uint8Array[]>();

  constructor({ port, shared }: Ends) {
    this.port = port;
    this.shared = shared;
  }

  tell<Name extends keyof Services>(name: Name, ...values: Parameters<Services[Name]>): void {
    this.port.postMessage({ name, values, wantsReply: false } satisfies Request);
  }

  ask<Name extends keyof Services>(name: Name, ...values: Parameters<Services[Name]>) {
    this.port.postMessage({ name, values, wantsReply: true } satisfies Request);
    while (this.replies.length === 0) this.receive(Infinity);
    return this.replies.pop() as Awaited<ReturnType<Services[Name]>>;
  }

  /** The bytes that have come for a descriptor, from which its reader takes them. */
  inbox(descriptor: number): Uint8Array[] {
    const inbox = this.inboxes.get(descriptor) ?? [];
    this.inboxes.set(descriptor, inbox);
    return inbox;
  }

  dropInbox(descriptor: number): void {
    this.inboxes.delete(descriptor);
  }

  /** Takes the letters that have come. If there are none, it first waits for one or for a signal. */
  receive(timeoutMs: number): void {
    if (timeoutMs > 0) Atomics.wait(this.shared, Slot.Letters, this.lettersSeen, timeoutMs);
    const sent = Atomics.load(this.shared, Slot.Letters);
    if (sent === this.lettersSeen) return;
    this.lettersSeen = sent;
    for (let received; (received = receiveMessageOnPort(this.port)); ) {
      const letter = received.message as Letter;
      if ("reply" in letter) this.replies.push(letter.reply);
      else this.inbox(letter.descriptor).push(letter.bytes);
    }
  }
}
