/**
 * The calls of WASI preview 1 that the program makes, over Node's `fs`. The numbers and the layouts
 * of records are those of wasi-libc's wasi/api.h.
 */
import * as fs from "node:fs";
import { type Descriptors, workingFolder } from "./descriptors";
import type { Disk } from "./disk";
import { SystemError, withErrno } from "./errors";
import type { Memory, Pointer } from "./memory";

enum FileType { Unknown = 0, CharacterDevice = 2, Folder = 3, File = 4, Link = 7 }

const rights = { read: 1n << 1n, write: 1n << 6n, all: (1n << 30n) - 1n };
const { O_RDONLY, O_WRONLY, O_APPEND, O_CREAT, O_DIRECTORY, O_EXCL, O_TRUNC } = fs.constants;

/** For each bit of WASI's `oflags`. */
const openFlags = [O_CREAT, O_DIRECTORY, O_EXCL, O_TRUNC];
const appendFlag = 1;
const followFlag = 1;
const fromHere = 1;
const direntBytes = 24;

/** For the calls that a library links, and that phobos never makes it use. */
const unsupported = withErrno(() => {
  throw new SystemError("ENOSYS");
});

function typeOf(stats: fs.BigIntStats): FileType {
  if (stats.isFile()) return FileType.File;
  if (stats.isDirectory()) return FileType.Folder;
  if (stats.isSymbolicLink()) return FileType.Link;
  return stats.isCharacterDevice() ? FileType.CharacterDevice : FileType.Unknown;
}

function putStats(memory: Memory, at: Pointer, stats: fs.BigIntStats): void {
  const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = stats;
  const fields = [dev, ino, BigInt(typeOf(stats)), nlink, size, atimeNs, mtimeNs, ctimeNs];
  fields.forEach((field, i) => memory.setLong(at + 8 * i, field));
}

/** A read or a write may stop short, so it uses only the first of its pieces that is not empty. */
function firstPiece(memory: Memory, pieces: Pointer, count: number): Uint8Array {
  for (let at = pieces; at < pieces + 8 * count; at += 8) {
    if (memory.word(at + 4) > 0) return memory.bytes(memory.word(at), memory.word(at + 4));
  }
  return new Uint8Array();
}

function direntOf(name: Buffer, index: number): Buffer {
  const dirent = Buffer.alloc(direntBytes + name.length);
  dirent.writeBigUInt64LE(BigInt(index + 1), 0); // where the next is
  dirent.writeBigUInt64LE(1n, 8); // an inode, which the program does not use
  dirent.writeUInt32LE(name.length, 16);
  name.copy(dirent, direntBytes);
  return dirent;
}

export function descriptorCalls(memory: Memory, descriptors: Descriptors, disk: Disk) {
  function seek(descriptor: number, offset: bigint, whence: number, result: Pointer): void {
    const file = descriptors.file(descriptor);
    if (file.position === null) throw new SystemError("ESPIPE");
    const position = [0, file.position, fs.fstatSync(file.native).size][whence]! + Number(offset);
    if (position < 0) throw new SystemError("EINVAL");
    file.position = position;
    memory.setLong(result, BigInt(position));
  }

  return {
    fd_close: withErrno((descriptor: number) => descriptors.close(descriptor)),
    fd_read: withErrno((descriptor: number, pieces: Pointer, count: number, done: Pointer) => {
      memory.setWord(done, descriptors.stream(descriptor).read(firstPiece(memory, pieces, count)));
    }),
    fd_write: withErrno((descriptor: number, pieces: Pointer, count: number, done: Pointer) => {
      memory.setWord(done, descriptors.stream(descriptor).write(firstPiece(memory, pieces, count)));
    }),
    fd_pread: withErrno((descriptor: number, pieces: Pointer, count: number, offset: bigint, done: Pointer) => {
      const room = firstPiece(memory, pieces, count);
      memory.setWord(done, fs.readSync(descriptors.file(descriptor).native, room, 0, room.length, Number(offset)));
    }),
    fd_pwrite: withErrno((descriptor: number, pieces: Pointer, count: number, offset: bigint, done: Pointer) => {
      const bytes = firstPiece(memory, pieces, count);
      memory.setWord(done, fs.writeSync(descriptors.file(descriptor).native, bytes, 0, bytes.length, Number(offset)));
    }),
    fd_seek: withErrno(seek),
    fd_tell: withErrno((descriptor: number, result: Pointer) => seek(descriptor, 0n, fromHere, result)),
    fd_fdstat_set_flags: unsupported,
    fd_filestat_get: withErrno((descriptor: number, at: Pointer) => {
      putStats(memory, at, fs.fstatSync(descriptors.file(descriptor).native, { bigint: true }));
    }),
    // To wasi-libc, a terminal is a character device without the right to seek.
    fd_fdstat_get: withErrno((descriptor: number, at: Pointer) => {
      const isTerminal = descriptors.terminals[descriptor];
      memory.setLong(at, BigInt(isTerminal ? FileType.CharacterDevice : FileType.Unknown));
      memory.setLong(at + 8, isTerminal ? rights.read | rights.write : rights.all);
      memory.setLong(at + 16, rights.all);
    }),
    fd_readdir: withErrno((descriptor: number, room: Pointer, size: number, first: bigint, done: Pointer) => {
      const folder = descriptors.file(descriptor);
      folder.names ??= disk.list(folder.path!);
      let used = 0;
      for (let i = Number(first); i < folder.names.length && used < size; i++) {
        used += direntOf(folder.names[i]!, i).copy(memory.bytes(room + used, size - used));
      }
      memory.setWord(done, used);
    }),
  };
}

export function pathCalls(memory: Memory, descriptors: Descriptors, disk: Disk) {
  function pathAt(folder: number, start: Pointer, size: number): Buffer {
    const path = memory.copy(start, size);
    if (folder === workingFolder) return path;
    return Buffer.concat([descriptors.file(folder).path!, Buffer.from("/"), path]);
  }

  function open(path: Buffer, how: number, wanted: bigint, descriptorFlags: number): number {
    let flags = wanted & rights.write ? O_WRONLY : O_RDONLY;
    if (descriptorFlags & appendFlag) flags |= O_APPEND;
    openFlags.forEach((flag, bit) => (flags |= how & (1 << bit) ? flag : 0));
    const descriptor = descriptors.addFile(disk.open(path, flags), path);
    const file = descriptors.file(descriptor);
    if (!(wanted & rights.write) && fs.fstatSync(file.native).isFile()) file.position = 0;
    return descriptor;
  }

  type Path = Parameters<typeof pathAt>;
  return {
    path_open: withErrno(
      (folder: number, _lookup: number, start: Pointer, size: number, how: number, wanted: bigint,
        _inherited: bigint, descriptorFlags: number, result: Pointer) => {
        memory.setWord(result, open(pathAt(folder, start, size), how, wanted, descriptorFlags));
      }),
    path_filestat_get: withErrno((folder: number, lookup: number, start: Pointer, size: number, at: Pointer) => {
      putStats(memory, at, disk.stat(pathAt(folder, start, size), (lookup & followFlag) !== 0));
    }),
    path_create_directory: withErrno((...path: Path) => disk.makeFolder(pathAt(...path))),
    path_remove_directory: withErrno((...path: Path) => fs.rmdirSync(disk.paths.toSystem(pathAt(...path)))),
    path_unlink_file: withErrno((...path: Path) => fs.unlinkSync(disk.paths.toSystem(pathAt(...path)))),
    path_rename: withErrno((folder: number, start: Pointer, size: number, ...to: Path) => {
      disk.rename(pathAt(folder, start, size), pathAt(...to));
    }),
  };
}

/** The two calls by which the program gets a list of strings. */
function listCalls(memory: Memory, strings: string[]) {
  const items = strings.map((string) => Buffer.from(`${string}\0`));
  const sizes = withErrno((count: Pointer, size: Pointer) => {
    memory.setWord(count, items.length);
    memory.setWord(size, Buffer.concat(items).length);
  });
  const get = withErrno((pointers: Pointer, room: Pointer) => {
    for (const [i, item] of items.entries()) {
      memory.setWord(pointers + 4 * i, room);
      room += item.copy(memory.bytes(room));
    }
  });
  return { sizes, get };
}

export class Exit extends Error {
  constructor(readonly status: number) {
    super();
  }
}

export function processCalls(memory: Memory, words: string[]) {
  const args = listCalls(memory, ["phobos", ...words]);
  const environ = listCalls(memory, Object.entries(process.env).map(([name, value]) => `${name}=${value}`));
  return {
    args_sizes_get: args.sizes,
    args_get: args.get,
    environ_sizes_get: environ.sizes,
    environ_get: environ.get,
    clock_time_get: withErrno((clock: number, _precision: bigint, at: Pointer) => {
      const isCalendar = clock === 0;
      memory.setLong(at, isCalendar ? BigInt(Date.now()) * 1_000_000n : process.hrtime.bigint());
    }),
    random_get: unsupported,
    proc_exit(status: number): never {
      throw new Exit(status);
    },
  };
}
