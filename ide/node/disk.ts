/** Files and folders by the program's paths, with what Windows does differently made good. */
import * as fs from "node:fs";
import { codeOf, SystemError } from "./errors";
import type { Paths } from "./paths";

const renameAttempts = 20;
const renamePauseMs = 50;

export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

export class Disk {
  /** On Windows, a number for each real path that has been looked at. */
  private readonly identities = new Map<string, bigint>();

  /** `streams` are the descriptors that the shell may have opened on a file. */
  constructor(readonly paths: Paths, private readonly streams = [0, 1, 2]) {}

  open(path: Buffer, flags: number): number {
    if (flags & fs.constants.O_CREAT) this.checkNewName(path);
    return fs.openSync(this.paths.toSystem(path), flags, 0o666);
  }

  /** Not every Windows drive numbers its files, so there a file is known by its real path. */
  stat(path: Buffer, follow: boolean): fs.BigIntStats {
    const native = this.paths.toSystem(path);
    const stats = follow ? fs.statSync(native, { bigint: true }) : fs.lstatSync(native, { bigint: true });
    if (!this.paths.windows || !(stats.isFile() || stats.isDirectory())) return stats;
    const stream = this.streamOn(stats);
    if (stream) return stream;
    const key = this.realPath(path).toString().toLowerCase();
    const ino = this.identities.get(key) ?? BigInt(this.identities.size + 1);
    this.identities.set(key, ino);
    return Object.assign(stats, { dev: -1n, ino });
  }

  /** Windows's own function would turn a mapped drive into a share, and fails on some drives. */
  realPath(path: Buffer): Buffer {
    const native = this.paths.toSystem(path);
    if (!this.paths.windows) return fs.realpathSync.native(native, "buffer");
    return Buffer.from(this.paths.toProgram(fs.realpathSync(native)));
  }

  list(folder: Buffer): Buffer[] {
    return fs.readdirSync(this.paths.toSystem(folder), "buffer");
  }

  makeFolder(path: Buffer): void {
    this.checkNewName(path);
    fs.mkdirSync(this.paths.toSystem(path));
  }

  /** Windows refuses while either file is open, as a new one is for a moment to a virus scanner. */
  rename(from: Buffer, to: Buffer): void {
    this.checkNewName(to);
    for (let attempt = 1; ; attempt++) {
      try {
        return fs.renameSync(this.paths.toSystem(from), this.paths.toSystem(to));
      } catch (error) {
        const mayPass = this.paths.windows && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error));
        if (!mayPass || attempt === renameAttempts) throw error;
        pause(renamePauseMs);
      }
    }
  }

  /** A stream has no path, so its file goes by its numbers. `stat` and `fstat` may disagree on the device. */
  private streamOn(file: fs.BigIntStats): fs.BigIntStats | undefined {
    if (file.ino === 0n) return undefined;
    const streams = this.streams.flatMap((descriptor) => {
      try {
        return fs.fstatSync(descriptor, { bigint: true });
      } catch {
        return []; // it is closed, or is no file
      }
    });
    return streams.find((stream) => stream.ino === file.ino && stream.birthtimeNs === file.birthtimeNs);
  }

  private checkNewName(path: Buffer): void {
    if (!this.paths.mayCreate(path)) throw new SystemError("EINVAL");
  }
}
