/** The computer's own files. On Windows, Node takes the engine's paths as they are. */
import * as fs from "node:fs";
import * as path from "node:path";
import { Cause, FileError, type Files } from "./files";

const causes: Record<string, Cause> = {
  ENOENT: Cause.Missing,
  ENOTDIR: Cause.Missing,
  EISDIR: Cause.Folder,
  EACCES: Cause.Denied,
  EPERM: Cause.Denied,
  EROFS: Cause.Denied,
};

export class NodeFiles implements Files {
  readonly windows = process.platform === "win32";

  constructor(readonly folder: string) {}

  read(name: string, offset: number, most: number): Uint8Array {
    return this.using(name, (file) => {
      const { size } = stored(fs.statSync(file));
      const bytes = new Uint8Array(Math.max(0, Math.min(most, size - offset)));
      const descriptor = fs.openSync(file, "r");
      try {
        return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, offset));
      } finally {
        fs.closeSync(descriptor);
      }
    });
  }

  list(name: string): string[] {
    // Without the slash, "c:" would be that drive's current folder.
    return this.using(`${name}/`, (folder) =>
      fs.readdirSync(folder, { withFileTypes: true }).map((entry) => {
        if (isFolder(folder, entry)) return `${entry.name}/`;
        return entry.name;
      }),
    );
  }

  write(name: string, bytes: Uint8Array, append: boolean): void {
    this.using(name, (file) => {
      if (fs.existsSync(file)) stored(fs.statSync(file));
      if (append) fs.appendFileSync(file, bytes);
      else fs.writeFileSync(file, bytes);
    });
  }

  private using<Result>(name: string, use: (file: string) => Result): Result {
    try {
      return use(path.resolve(this.folder, name));
    } catch (error) {
      if (error instanceof FileError) throw error;
      throw new FileError(causes[(error as NodeJS.ErrnoException).code ?? ""] ?? Cause.Other);
    }
  }
}

/** Refuses a pipe or a device, which could make the server wait. */
function stored(stats: fs.Stats): fs.Stats {
  if (stats.isDirectory()) throw new FileError(Cause.Folder);
  if (!stats.isFile()) throw new FileError(Cause.Other);
  return stats;
}

function isFolder(parent: string, entry: fs.Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  const link = path.join(parent, entry.name);
  return fs.existsSync(link) && fs.statSync(link).isDirectory();
}
