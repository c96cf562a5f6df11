/** Files from the user's computer, which a picker or a drop gives. */
import { type FoundFile, isClutter } from "./gather";
import { Tally } from "./limits";

export interface DiskFile {
  path: string;
  file: File;
}

/** Resolves only if the user chooses something. */
export function pick(what: "files" | "folder"): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: what === "folder",
  });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export async function readFiles(files: Iterable<DiskFile> | AsyncIterable<DiskFile>): Promise<FoundFile[]> {
  const tally = new Tally();
  const wanted: DiskFile[] = [];
  for await (const { path, file } of files) {
    if (isClutter(path)) continue;
    tally.add(file.size);
    wanted.push({ path, file });
  }
  return Promise.all(wanted.map(async ({ path, file }) => ({ path, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/** The files in and below what was dropped. */
export async function* walk(entries: FileSystemEntry[]): AsyncGenerator<DiskFile> {
  for (const entry of entries) {
    if (isClutter(entry.name)) continue;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      yield { path: entry.fullPath, file };
      continue;
    }
    // A reader gives a folder's entries in batches, and then an empty one.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) yield* walk(batch);
  }
}
