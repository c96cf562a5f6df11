/** Makes a project of the files that were found in a ZIP or a folder, whatever their paths are. */
import { type Contents, countOf, sameBytes } from "../contents";
import { foldersOf, LONGEST_NAME, MANIFEST, Names, tidyName } from "../names";
import { Refusal } from "./limits";
import { readManifest } from "./manifest";

/** More than these open as the folders of one project. */
const MOST_PROJECTS = 100;

export interface FoundFile {
  path: string;
  bytes: Uint8Array;
}

export interface Gathered {
  contents: Contents;
  /** Sentences about what could not be taken as it was. */
  remarks: string[];
  /** The name is a manifest's, and not just that of a ZIP or a folder. */
  named: boolean;
}

/** What systems and tools leave in a folder by themselves. */
export function isClutter(path: string): boolean {
  return /(^|[/\\])(__MACOSX|\.git|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/\\]*)($|[/\\])/i.test(path);
}

/** The project is called `name`, unless its manifest says otherwise. */
export function gather(name: string, found: FoundFile[]): Gathered {
  const tidy = found.map(({ path, bytes }) => ({ path: tidyName(path) || "unnamed", bytes }));
  if (tidy.length === 0) throw new Refusal("it holds no files.");
  refuseLongNames(tidy);
  const all = withoutTopFolders(tidy);
  const manifest = all.find(({ path }) => path === MANIFEST);
  const remarks: string[] = [];
  const files = keepAll(
    all.filter((file) => file !== manifest),
    remarks,
  );
  const described = manifest && readManifest(manifest.bytes, remarks);
  return { contents: { name, settings: {}, ...described, files }, remarks, named: described?.name !== undefined };
}

/** As `gather`, but folders that each have a manifest, as in a download of all projects, stay apart. */
export function gatherEach(name: string, found: FoundFile[]): Gathered[] {
  refuseLongNames(found);
  const folders = new Map<string, FoundFile[]>();
  for (const file of withoutTopFolders(found)) {
    const folder = foldersOf(file.path)[0] ?? "";
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(file);
  }
  const apart = [...folders].every(([folder, files]) => files.some(({ path }) => path === `${folder}/${MANIFEST}`));
  if (!apart || folders.size < 2 || folders.size > MOST_PROJECTS) return [gather(name, found)];
  return [...folders].map(([folder, files]) => gather(folder, files));
}

function refuseLongNames(found: FoundFile[]): void {
  if (found.some(({ path }) => path.length > LONGEST_NAME)) {
    throw new Refusal(`a file's name is longer than ${LONGEST_NAME} characters, which is the limit.`);
  }
}

/** Drops the folders that all the files lie in. */
function withoutTopFolders(files: FoundFile[]): FoundFile[] {
  const shared = foldersOf(files[0]?.path ?? "").filter((folder) =>
    files.every(({ path }) => path.startsWith(`${folder}/`)),
  );
  const top = shared.at(-1);
  if (!top) return files;
  return files.map(({ path, bytes }) => ({ path: path.slice(top.length + 1), bytes }));
}

/** Files that differ but have the same name are told apart by a number. */
function keepAll(found: FoundFile[], remarks: string[]): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const names = new Names();
  const renamed: string[] = [];
  for (const { path, bytes } of found) {
    if (sameBytes(bytes, files.get(path))) continue;
    const name = names.claim(path);
    if (name !== path) renamed.push(name);
    files.set(name, bytes);
  }
  if (renamed.length === 1) remarks.push(`Two files had the same name, so one is now ${renamed[0]}.`);
  if (renamed.length > 1)
    remarks.push(
      `${countOf(renamed.length, "file")} had names that were taken, and have new ones such as ${renamed[0]}.`,
    );
  return files;
}
