/** Putting work on the user's own disk. */
import { download } from "../ui/download";
import { complain, notify } from "../ui/notices";
import { whileBusy } from "./busy";
import { currentContents, fileNames, files, openName, projectId, projectName } from "./current";
import { contentsOf, projects } from "./library";
import { baseName, isWithin, Names } from "./names";
import type { FoundFile } from "./transfer/gather";
import { entriesOf, writeZip } from "./transfer/zip";

declare global {
  /** Only Chromium has it. */
  var showSaveFilePicker: ((options: { suggestedName: string }) => Promise<FileSystemFileHandle>) | undefined;
}

/** Where each file was last saved, by project and name. */
const places = new Map<string, FileSystemFileHandle>();

// A new file that takes an old one's name must not be written over that one's copy on disk.
fileNames.subscribe((names) => {
  const start = `${projectId.peek()}/`;
  for (const key of places.keys()) {
    if (key.startsWith(start) && !names.includes(key.slice(start.length))) places.delete(key);
  }
});

/** As in MARS, it asks where the first time, and then writes there. A browser that cannot do so downloads. */
export async function saveOpenFile({ elsewhere = false } = {}): Promise<void> {
  const name = openName.peek();
  const bytes = files.peek().get(name ?? "");
  if (!name || !bytes) return;
  const key = `${projectId.peek()}/${name}`;
  try {
    const known = elsewhere ? undefined : places.get(key);
    const place = known ?? (await globalThis.showSaveFilePicker?.({ suggestedName: baseName(name) }));
    if (place) {
      const stream = await place.createWritable();
      await stream.write(bytes as Uint8Array<ArrayBuffer>);
      await stream.close();
      places.set(key, place);
      notify(`Saved ${place.name} on your computer.`);
      return;
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    places.delete(key);
  }
  download(baseName(name), bytes);
  notify(`Downloaded a copy of ${baseName(name)}.`);
}

/** A file as it is, or a folder as a ZIP. */
export async function downloadPath(path: string): Promise<void> {
  const bytes = files.peek().get(path);
  if (bytes) return download(baseName(path), bytes);
  const within = [...files.peek()].filter(([name]) => isWithin(name, path));
  const inner = new Map(within.map(([name, bytes]) => [name.slice(path.length + 1), bytes]));
  await downloadZip({ ...currentContents(), name: baseName(path), files: inner, open: undefined });
}

export async function downloadZip(contents = currentContents()): Promise<void> {
  await pack(contents.name, entriesOf(contents));
}

/** A ZIP of just these files, without the project's manifest. */
export async function downloadFiles(names: string[]): Promise<void> {
  const wanted = [...files.peek()].filter(([name]) => names.includes(name));
  await pack(
    `${projectName.peek()} to hand in`,
    wanted.map(([path, bytes]) => ({ path, bytes })),
  );
}

/** One ZIP, with a folder for each project if there are several. */
export async function downloadEverything(): Promise<void> {
  if (projects.peek().length <= 1) return downloadZip();
  const folders = new Names();
  const all = await Promise.all(projects.peek().map(contentsOf));
  const found = all.filter((contents) => contents.files.size > 0);
  const entries = found.flatMap((contents) => entriesOf(contents, `${folders.claim(asFileName(contents.name))}/`));
  await pack("phobos projects", entries);
  const missing = all.filter((contents) => contents.files.size === 0).map(({ name }) => `“${name}”`);
  if (missing.length > 0) complain(`The ZIP lacks ${missing.join(", ")}, of which no file could be read.`);
}

async function pack(name: string, entries: FoundFile[]): Promise<void> {
  try {
    download(`${asFileName(name)}.zip`, await whileBusy("Making the ZIP…", writeZip(entries)));
  } catch (error) {
    complain(error);
  }
}

function asFileName(name: string): string {
  return name.replace(/[\p{Cc}/\\:*?"<>|]|^\./gu, "_");
}
