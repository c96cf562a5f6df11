/** The functions of zlib that libarchive and libpng call. Node's own zlib cannot be called piece by piece. */
import crc32 from "pako/lib/zlib/crc32.js";
import { deflate, deflateInit2, deflateReset } from "pako/lib/zlib/deflate.js";
import { inflate, inflateInit2, inflateReset } from "pako/lib/zlib/inflate.js";
import ZStream from "pako/lib/zlib/zstream.js";
import type { Memory, Pointer } from "./memory";

/** The words that a z_stream opens with. pako's pointers are indices, here into the whole memory. */
const fields = ["next_in", "avail_in", "total_in", "next_out", "avail_out", "total_out"] as const;
const messageOffset = 4 * fields.length;
const ok = 0;
const streamError = -2;

export function zlibImports(memory: Memory) {
  const streams = new Map<Pointer, ZStream>();

  function use(at: Pointer, call: (stream: ZStream) => number): number {
    const stream = streams.get(at);
    if (!stream) return streamError;
    stream.input = stream.output = memory.bytes(0);
    fields.forEach((field, i) => (stream[field] = memory.word(at + 4 * i)));
    const status = call(stream);
    fields.forEach((field, i) => memory.setWord(at + 4 * i, stream[field]));
    return status;
  }

  function begin(at: Pointer, call: (stream: ZStream) => number): number {
    streams.set(at, new ZStream());
    memory.setWord(at + messageOffset, 0);
    return use(at, call);
  }

  const end = (at: Pointer) => (streams.delete(at) ? ok : streamError);
  return {
    crc32: (crc: number, bytes: Pointer, size: number) => (bytes ? crc32(crc, memory.bytes(0), size, bytes) : 0),
    inflateInit2_: (at: Pointer, windowBits: number) => begin(at, (stream) => inflateInit2(stream, windowBits)),
    inflateReset: (at: Pointer) => use(at, inflateReset),
    inflate: (at: Pointer, flush: number) => use(at, (stream) => inflate(stream, flush)),
    inflateEnd: end,
    deflateInit2_: (at: Pointer, ...settings: number[]) => begin(at, (stream) => deflateInit2(stream, ...settings)),
    deflateReset: (at: Pointer) => use(at, deflateReset),
    deflate: (at: Pointer, flush: number) => use(at, (stream) => deflate(stream, flush)),
    deflateEnd: end,
  };
}
