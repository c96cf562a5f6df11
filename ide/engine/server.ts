/** Drives the language server or the debug adapter from an event loop, as sim/protocol/server.h asks. */
import type { Files } from "./files";
import { allocated, Instance, OutOfMemory, type Pointer } from "./module";

export type Protocol = "lsp" | "dap";

/** Messages are the protocol's JSON values, with no headers. One from the server may also hold a Uint8Array. */
export interface Server {
  receive(message: unknown): void;

  /** Ends it at once. Its client hears no more. */
  stop(): void;
}

export interface Client {
  receive(message: unknown): void;

  /** The last call. There is a `failure`, as a sentence for the user, unless the protocol ended it. */
  ended(failure?: string): void;
}

export interface Surroundings {
  files: Files;

  /** Runs `task` as soon as the event loop has handed over the messages that are waiting. */
  soon(task: () => void): void;
}

const idle = -1;

/** A server on the caller's own thread, which should be a worker. It calls its client only later. */
export class LocalServer implements Server {
  private running?: { instance: Instance; server: Pointer; inbox: Pointer };
  private unread: unknown[] = [];
  private turnIsDue = false;
  private stopped = false;
  private alarm?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly protocol: Protocol,
    private readonly surroundings: Surroundings,
    private readonly client: Client,
  ) {
    this.takeTurnSoon();
  }

  receive(message: unknown): void {
    if (this.stopped) return;
    this.unread.push(message);
    this.takeTurnSoon();
  }

  stop(): void {
    this.stopped = true;
    this.running = undefined;
    clearTimeout(this.alarm);
  }

  private takeTurnSoon(): void {
    clearTimeout(this.alarm);
    if (this.turnIsDue) return;
    this.turnIsDue = true;
    this.surroundings.soon(() => this.takeTurn());
  }

  private takeTurn(): void {
    this.turnIsDue = false;
    if (this.stopped) return;
    let slice;
    try {
      slice = this.work();
    } catch (error) {
      // After a trap the module's memory may be in any state.
      this.end(failureOf(error));
      return;
    }
    if (slice.waitMs === 0) this.takeTurnSoon();
    else if (slice.waitMs !== idle) this.alarm = setTimeout(() => this.takeTurnSoon(), slice.waitMs);

    for (const message of slice.messages) {
      if (!this.stopped) this.client.receive(message);
    }
    if (slice.ended && !this.stopped) this.end();
  }

  /** Hands over all that has come, so that a burst of edits is worked on once. */
  private work(): { waitMs: number; messages: unknown[]; ended: boolean } {
    const { instance, server, inbox } = (this.running ??= this.start());
    const { exports } = instance;
    for (const message of this.unread.splice(0)) {
      exports.buffer_clear(inbox);
      instance.add(inbox, JSON.stringify(message));
      exports.server_receive(server, inbox);
    }
    const waitMs = exports.server_work(server);
    return { waitMs, messages: takeMessages(instance, server), ended: exports.server_has_ended(server) !== 0 };
  }

  private start() {
    const { files } = this.surroundings;
    const instance = new Instance(this.module, files);
    const inbox = allocated(instance.exports.buffer_new());
    instance.add(inbox, files.folder);
    const server = allocated(instance.exports[`${this.protocol}_new`](inbox, files.windows));
    return { instance, server, inbox };
  }

  private end(failure?: string): void {
    this.stop();
    this.client.ended(failure);
  }
}

/** Empties a server's outbox, and puts each attachment in the place of the value that stands for it. */
function takeMessages(instance: Instance, server: Pointer): unknown[] {
  const lines = instance.take(instance.exports.server_outbox(server)).split("\n").slice(0, -1);
  const attachments = instance.exports.server_attachments(server);
  const bytes = instance.contents(attachments);
  if (bytes.length === 0) return lines.map((line): unknown => JSON.parse(line));

  const attach = (_key: string, value: { $bytes?: [number, number] } | null) => {
    if (!value?.$bytes) return value;
    const [offset, size] = value.$bytes;
    return bytes.slice(offset, offset + size);
  };
  const messages = lines.map((line): unknown => JSON.parse(line, attach));
  instance.exports.buffer_clear(attachments);
  return messages;
}

export function failureOf(error: unknown): string {
  if (error instanceof OutOfMemory) return "phobos ran out of memory.";
  return `phobos stopped because of a fault of its own (${String(error)}).`;
}
