/** Projects as ZIP files. This build of zip.js leaves compression to the browser. */
import {
  configure,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type Contents, countOf } from "../contents";
import { MANIFEST, Names } from "../names";
import { type FoundFile, isClutter } from "./gather";
import { Refusal, Tally } from "./limits";
import { writeManifest } from "./manifest";

const MOST_ENTRIES = 30_000; // with folders, and clutter such as .git
const LONGEST_BUSY_MS = 30;

configure({ useWebWorkers: false });

/** The archive is not whole, or is no ZIP at all. */
export class DamagedZip extends Refusal {}

export async function readZip(archive: Uint8Array): Promise<FoundFile[]> {
  const pace = pacer();
  const found: FoundFile[] = [];
  for (const entry of await listFiles(archive)) {
    found.push({ path: entry.filename, bytes: await unpack(entry) });
    await pace();
  }
  return found;
}

/** A project's files in a ZIP, with its manifest. `folder` is empty, or ends in "/". */
export function entriesOf(contents: Contents, folder = ""): FoundFile[] {
  const names = new Names(); // a program may have written a file with the manifest's name
  const all = [[MANIFEST, writeManifest(contents)] as const, ...contents.files];
  return all.map(([name, bytes]) => ({ path: folder + names.claim(name), bytes }));
}

export async function writeZip(entries: FoundFile[]): Promise<Uint8Array> {
  const pace = pacer();
  // What is optional is left out, since it would lengthen links.
  const zip = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false, extendedTimestamp: false });
  for (const { path, bytes } of entries) {
    await zip.add(path, new Uint8ArrayReader(bytes));
    await pace();
  }
  return zip.close();
}

async function listFiles(archive: Uint8Array): Promise<FileEntry[]> {
  // Names such as ../a.asm are let through, since `gather` makes them safe.
  const reader = new ZipReader(new Uint8ArrayReader(archive), { filenameValidation: "tolerant" });
  const pace = pacer();
  const tally = new Tally();
  const files: FileEntry[] = [];
  let entries = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (++entries > MOST_ENTRIES)
        throw new Refusal(`it lists more than ${countOf(MOST_ENTRIES, "name")}, which is the limit.`);
      await pace();
      if (entry.directory || entry.filename.endsWith("\\") || isClutter(entry.filename)) continue;
      if (entry.encrypted) throw new Refusal("it is locked with a password. Unzip it first, and open the folder.");
      tally.add(entry.uncompressedSize);
      files.push(entry);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (new TextDecoder().decode(archive.subarray(0, 2)) !== "PK") throw new DamagedZip("it is not a ZIP file.");
    throw new DamagedZip("it was cut short or is damaged. Try downloading it again.");
  }
  return files;
}

/** zip.js stops as soon as an entry outgrows the size that was listed for it. */
async function unpack(entry: FileEntry): Promise<Uint8Array> {
  try {
    return await entry.getData(new Uint8ArrayWriter(entry.uncompressedSize), { checkCrc32: true });
  } catch (error) {
    if (error instanceof Error && error.message === ERR_UNSUPPORTED_COMPRESSION) {
      throw new Refusal(
        `${entry.filename} is compressed in a way that phobos cannot read. Unzip it first, and open the folder.`,
      );
    }
    throw new DamagedZip(`${entry.filename} is damaged.`);
  }
}

/** Await what it returns in a long loop, and the page gets its turn now and then. */
function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < LONGEST_BUSY_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
}
