/** One instance of engine.wasm. What crosses the boundary is declared in sim/wasm/boundary.h. */
import { FileError, type Files } from "./files";

export type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  buffer_new(): Pointer;
  buffer_extend(buffer: Pointer, size: number): Pointer;
  buffer_data(buffer: Pointer): Pointer;
  buffer_size(buffer: Pointer): number;
  buffer_clear(buffer: Pointer): void;
  lsp_new(folder: Pointer, windows: boolean): Pointer;
  dap_new(folder: Pointer, windows: boolean): Pointer;
  server_receive(server: Pointer, message: Pointer): void;
  server_work(server: Pointer): number;
  server_outbox(server: Pointer): Pointer;
  server_attachments(server: Pointer): Pointer;
  server_has_ended(server: Pointer): number;
  settings_schemas(): Pointer;
}

export class OutOfMemory extends Error {}

/** `pointer`, unless it is the NULL by which the module says that memory has run out. */
export function allocated(pointer: Pointer): Pointer {
  if (pointer === 0) throw new OutOfMemory();
  return pointer;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Instance {
  readonly exports: Exports;

  constructor(module: WebAssembly.Module, files: Files) {
    const imports = { phobos: this.imports(files), wasi_snapshot_preview1: absentSystem(module) };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.exports._initialize();
  }

  /** Appends to a buffer of the module's. */
  add(buffer: Pointer, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    if (bytes.length === 0) return;
    const room = allocated(this.exports.buffer_extend(buffer, bytes.length));
    this.view(room, bytes.length).set(bytes);
  }

  /** Empties a buffer, and gives the text that it held. */
  take(buffer: Pointer): string {
    const text = decoder.decode(this.contents(buffer));
    this.exports.buffer_clear(buffer);
    return text;
  }

  /** The bytes of a buffer, in place: valid until the module is next called. */
  contents(buffer: Pointer): Uint8Array {
    return this.view(allocated(this.exports.buffer_data(buffer)), this.exports.buffer_size(buffer));
  }

  /** Valid until the memory next grows. An address past 2 GiB arrives as a negative number. */
  private view(start: Pointer, size?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, size);
  }

  private string(start: Pointer): string {
    const rest = this.view(start);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  private imports(files: Files): WebAssembly.ModuleImports {
    return {
      read: (path: Pointer, offset: number, most: number, out: Pointer) =>
        statusOf(() => this.add(out, files.read(this.string(path), offset, most))),
      list: (folder: Pointer, names: Pointer) =>
        statusOf(() => files.list(this.string(folder)).forEach((name) => this.add(names, `${name}\0`))),
      write: (path: Pointer, bytes: Pointer, size: number, append: number) =>
        statusOf(() => files.write(this.string(path), this.view(bytes, size), append !== 0)),
      clock: () => Date.now(),
      entropy: () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
    };
  }
}

function statusOf(use: () => void): number {
  try {
    use();
    return 0;
  } catch (error) {
    if (error instanceof FileError) return error.cause;
    throw error;
  }
}

/** The C library links a few system calls that the engine has no use for. Each finds nothing open. */
function absentSystem(module: WebAssembly.Module): WebAssembly.ModuleImports {
  const badDescriptor = 8;
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => badDescriptor]));
}
