/** What the program's descriptors stand for. */
import * as fs from "node:fs";
import { pause } from "./disk";
import { codeOf, SystemError } from "./errors";
import { type Link, Slot } from "./link";

/** The descriptor that paths are relative to, as in sim/platform/node/file_system.c. */
export const workingFolder = 3;

export interface Stream {
  /** Whether a read would not wait. If it would, more is asked for. */
  isReadable(): boolean;
  read(room: Uint8Array): number;
  write(bytes: Uint8Array): number;
}

/** A file, a folder or a device that Node has open. */
export class OpenFile implements Stream {
  /** Node cannot seek, so the place in a file that is only read is kept here. */
  position: number | null = null;
  names?: Buffer[];

  constructor(readonly native: number, protected readonly link: Link, readonly path?: Buffer) {}

  isReadable(): boolean {
    return true;
  }

  read(room: Uint8Array): number {
    const count = patiently(() => fs.readSync(this.native, room, 0, room.length, this.position));
    if (this.position !== null) this.position += count;
    return count;
  }

  write(bytes: Uint8Array): number {
    Atomics.add(this.link.shared, Slot.Writes, 1);
    try {
      return patiently(() => fs.writeSync(this.native, bytes));
    } finally {
      Atomics.add(this.link.shared, Slot.Writes, 1);
    }
  }
}

/** Whoever shares a descriptor may have made it non-blocking, and Node cannot wait for one. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}

/** Only Node's own stream shows UTF-8 and escape sequences rightly on a Windows console. */
class Screen extends OpenFile {
  override write(bytes: Uint8Array): number {
    const code = this.link.ask("print", this.native, bytes.slice());
    if (code) throw new SystemError(code);
    return bytes.length;
  }
}

/** Bytes that come from the main thread: a child's socket, or standard input. */
export class Channel implements Stream {
  private hasAsked = false;

  /** Only on a terminal can more input follow the end. */
  constructor(private readonly descriptor: number, private readonly link: Link, private readonly typed = false) {}

  drop(): void {
    this.link.receive(0);
    this.link.dropInbox(this.descriptor);
    this.hasAsked = false;
  }

  isReadable(): boolean {
    this.link.receive(0);
    const chunks = this.link.inbox(this.descriptor);
    if (chunks.length === 0 && !this.hasAsked) {
      this.hasAsked = true;
      if (this.descriptor === 0) this.link.ask("listen", 0);
      else this.link.tell("listen", this.descriptor);
    }
    return chunks.length > 0;
  }

  read(room: Uint8Array): number {
    while (!this.isReadable()) this.link.receive(Infinity);
    this.hasAsked = false;
    const chunks = this.link.inbox(this.descriptor);
    const chunk = chunks[0]!;
    const count = Math.min(chunk.length, room.length);
    room.set(chunk.subarray(0, count));
    if (count < chunk.length) chunks[0] = chunk.subarray(count);
    else if (count > 0 || this.typed) chunks.shift();
    return count;
  }

  write(bytes: Uint8Array): number {
    if (bytes.length > 0) this.link.tell("send", this.descriptor, bytes.slice());
    return bytes.length;
  }
}

/** The files that a copy of the program shares with it, as the program's descriptor and Node's. */
export type Inherited = [descriptor: number, native: number][];

export class Descriptors {
  private readonly open = new Map<number, Stream>();
  private readonly borrowed = new Set<number>();
  private input?: Stream;

  /** None is used twice, so a late letter cannot reach the wrong one. */
  private next = workingFolder + 1;

  constructor(private readonly link: Link, readonly terminals: boolean[]) {
    terminals.forEach((isTerminal, standard) => {
      this.borrow(standard, isTerminal ? new Screen(standard, link) : new OpenFile(standard, link));
    });
  }

  inherit(files: Inherited, socket: number): void {
    for (const [descriptor, native] of files) this.borrow(descriptor, new OpenFile(native, this.link));
    this.next = socket;
    this.addSocket();
  }

  files(): Inherited {
    const files: Inherited = [];
    for (const [descriptor, file] of this.open) {
      if (descriptor > workingFolder && file instanceof OpenFile) files.push([descriptor, file.native]);
    }
    return files;
  }

  addFile(native: number, path?: Buffer): number {
    this.open.set(this.next, new OpenFile(native, this.link, path));
    return this.next++;
  }

  addSocket(): number {
    this.open.set(this.next, new Channel(this.next, this.link));
    return this.next++;
  }

  stream(descriptor: number): Stream {
    if (descriptor === 0) return (this.input ??= this.openInput());
    const stream = this.open.get(descriptor);
    if (!stream) throw new SystemError("EBADF");
    return stream;
  }

  file(descriptor: number): OpenFile {
    const file = this.open.get(descriptor);
    if (!(file instanceof OpenFile)) throw new SystemError("EBADF");
    return file;
  }

  close(descriptor: number): void {
    const stream = this.open.get(descriptor);
    if (!this.open.delete(descriptor)) throw new SystemError("EBADF");
    if (stream instanceof OpenFile && !this.borrowed.has(descriptor)) fs.closeSync(stream.native);
  }

  private borrow(descriptor: number, file: OpenFile): void {
    this.open.set(descriptor, file);
    this.borrowed.add(descriptor);
  }

  private openInput(): Stream {
    if (this.terminals[0]) return new Channel(0, this.link, true);
    return this.link.ask("inputIsStream") ? new Channel(0, this.link) : this.file(0);
  }
}
