/** The program's memory, and what else phobos.wasm exports. */

export type Pointer = number;

export interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global<"i32">;
  _initialize(): void;
  __main_void(): number;
  child_enter(work: Pointer, context: Pointer, socket: number): number;
  buffer_extend(buffer: Pointer, size: number): Pointer;
}

const pageBytes = 65536;

/** A view of it is valid until the program next allocates. */
export class Memory {
  exports!: Exports;
  private cached = new DataView<ArrayBuffer>(new ArrayBuffer(0));

  get view(): DataView<ArrayBuffer> {
    if (this.cached.buffer !== this.exports.memory.buffer) this.cached = new DataView(this.exports.memory.buffer);
    return this.cached;
  }

  bytes(start: Pointer, size?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, start, size);
  }

  copy(start: Pointer, size: number): Buffer {
    return Buffer.from(this.bytes(start, size));
  }

  /** A copy of the bytes up to a NUL. */
  string(start: Pointer): Buffer {
    return this.copy(start, this.bytes(start).indexOf(0));
  }

  word(at: Pointer): number {
    return this.view.getUint32(at, true);
  }

  setWord(at: Pointer, value: number): void {
    this.view.setUint32(at, value, true);
  }

  setLong(at: Pointer, value: bigint): void {
    this.view.setBigUint64(at, value, true);
  }

  /** Appends to a `struct buffer`. If there is no room, that records the failure, and this is false. */
  append(buffer: Pointer, bytes: Uint8Array): boolean {
    const room = this.exports.buffer_extend(buffer, bytes.length);
    if (room) this.bytes(room).set(bytes);
    return room !== 0;
  }

  /** Takes on the contents of another program's memory, which is no smaller. */
  become(other: ArrayBuffer): void {
    const memory = this.exports.memory;
    memory.grow((other.byteLength - memory.buffer.byteLength) / pageBytes);
    this.bytes(0).set(new Uint8Array(other));
  }
}
