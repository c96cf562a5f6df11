/** A Worker's copy of the project's files. */
import { Cause, FileError, type Files } from "../../engine/files";
import type { FileChange } from "./messages";
import { enginePath, nameOfEnginePath, projectFolder } from "./paths";

/** What one run may add to the project. */
const mostBytesWritten = 16 << 20;
const mostFilesWritten = 500;

/** As on most disks. */
const longestName = 255;

export class MemoryFiles implements Files {
  readonly folder = projectFolder;
  readonly windows = false;

  private readonly contents = new Map<string, Uint8Array>();

  /** The files that the program has written, with their sizes. */
  private readonly written = new Map<string, number>();
  private bytesWritten = 0;

  constructor(private readonly onWrite: (name: string) => void) {}

  apply(changes: FileChange[]): void {
    for (const [name, bytes] of changes) {
      if (bytes) this.contents.set(name, bytes);
      else this.contents.delete(name);
    }
  }

  read(path: string, offset: number, most: number): Uint8Array {
    const bytes = this.contents.get(nameOfEnginePath(path) ?? "");
    if (!bytes) throw new FileError(this.isFolder(path) ? Cause.Folder : Cause.Missing);
    return bytes.subarray(offset, offset + most);
  }

  list(folder: string): string[] {
    const start = withSlash(folder);
    const names = new Set<string>();
    for (const name of this.contents.keys()) {
      const path = enginePath(name);
      if (path.startsWith(start)) names.add(path.slice(start.length).replace(/\/.*/s, "/"));
    }
    if (names.size === 0) throw new FileError(Cause.Missing);
    return [...names];
  }

  write(path: string, bytes: Uint8Array, append: boolean): void {
    const name = nameOfEnginePath(path);
    if (!name) throw new FileError(Cause.Missing);
    const old = this.contents.get(name);
    if (!old) this.checkNewFile(path, name);

    const kept = append && old ? old : new Uint8Array();
    const size = kept.length + bytes.length;
    const total = this.bytesWritten - (this.written.get(name) ?? 0) + size;
    if (total > mostBytesWritten) throw new FileError(Cause.Other);
    this.bytesWritten = total;
    this.written.set(name, size);
    this.contents.set(name, extended(kept, bytes));
    this.onWrite(name);
  }

  private checkNewFile(path: string, name: string): void {
    if (this.isFolder(path)) throw new FileError(Cause.Folder);
    if (!this.isFolder(path.slice(0, path.lastIndexOf("/")))) throw new FileError(Cause.Missing);
    if (this.written.size >= mostFilesWritten || name.length > longestName) throw new FileError(Cause.Other);
  }

  private isFolder(path: string): boolean {
    const start = withSlash(path);
    return [...this.contents.keys()].some((name) => enginePath(name).startsWith(start));
  }
}

function withSlash(folder: string): string {
  return folder.endsWith("/") ? folder : `${folder}/`;
}

/** Leaves room behind the result, so that writing a file byte by byte takes linear time. */
function extended(start: Uint8Array, rest: Uint8Array): Uint8Array {
  const size = start.length + rest.length;
  let whole: Uint8Array;
  if (start.byteOffset + size <= start.buffer.byteLength) {
    whole = new Uint8Array(start.buffer, start.byteOffset, size);
  } else {
    whole = new Uint8Array(2 * size).subarray(0, size);
    whole.set(start);
  }
  whole.set(rest, start.length);
  return whole;
}
