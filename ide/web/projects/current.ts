/** The project that is open in this tab, kept the same as what is stored. */
import { batch, signal } from "@preact/signals";
import { type Contents, sameBytes, sameSettings, type Settings } from "./contents";
import { firstToShow } from "./handout";
import { extensionOf, Names, withoutExtension } from "./names";
import { read, write, type Write } from "./storage/database";
import { newId, type StoredFile, type StoredProject } from "./storage/records";

/** It changes when another project is opened. */
export const projectId = signal("");
export const projectName = signal("");

/** A changed file is a new array in a new map. */
export const files = signal<ReadonlyMap<string, Uint8Array>>(new Map());

/** The keys of `files`, for those who need not hear of every edit. */
export const fileNames = signal<readonly string[]>([]);

export const settings = signal<Readonly<Settings>>({});

/** The file in the editor. */
export const openName = signal<string | undefined>(undefined);

/** Counts the user's changes to files and settings, in any tab, but not a program's. */
export const edits = signal(0);

export interface Change {
  remove?: string[];

  /** Each takes the place of any file of its name. */
  put?: StoredFile[];

  /** Stored together with the rest. */
  also?: Write[];
}

/** It ends the key of a revision that lost its name in a conflict. */
const COPY = "-copy";

let project: StoredProject = { name: "", settings: {} };
let revisions = new Map<string, StoredFile>();
let keyByName = new Map<string, string>();

export function fileCalled(name: string): StoredFile | undefined {
  return revisions.get(keyByName.get(name) ?? "");
}

export function currentContents(): Contents {
  return { name: projectName.peek(), files: files.peek(), settings: settings.peek(), open: openName.peek() };
}

export function changeFiles({ remove = [], put = [], also = [] }: Change): void {
  const writes = [...also];
  const byUser = remove.length > 0 || put.some((file) => !file.byProgram);
  if (byUser && project.example) writes.push(changedProject({}));
  const next = new Map(files.peek());
  const namesChange = remove.length > 0 || put.some(({ name }) => !next.has(name));
  for (const name of [...remove, ...put.map((file) => file.name)]) {
    const key = keyByName.get(name);
    if (!key) continue;
    keyByName.delete(name);
    revisions.delete(key);
    writes.push([key]);
  }
  for (const name of remove) next.delete(name);
  for (const file of put) {
    const key = `file/${projectId.peek()}/${newId()}`;
    keyByName.set(file.name, key);
    revisions.set(key, file);
    writes.push([key, file]);
    next.set(file.name, file.bytes);
  }
  write(writes);
  batch(() => {
    files.value = next;
    if (namesChange) showNames();
    if (byUser) edits.value++;
  });
}

/** Stores a change to the name or the settings. */
export function changeProject(change: Partial<StoredProject>, isEdit = true): void {
  write([changedProject(change)]);
  showProject(project, isEdit);
}

/** Whether it is an example that the user has not changed. */
export function isExample(): boolean {
  return project.example === true;
}

/** Makes a stored project the open one. The answer is as `catchUp`'s. */
export function show(id: string, record: StoredProject, stored: Map<string, StoredFile>, open?: string): string[] {
  return batch(() => {
    projectId.value = id;
    openName.value = open;
    showProject(record);
    return showFiles(stored);
  });
}

/** For when what was stored of this project has gone, or is out of reach. */
export function storeAgain(): void {
  write([[`project/${projectId.peek()}`, project], ...revisions]);
}

/** Takes in what other tabs have stored. Gives the names of the copies that any tab has made to settle a conflict. */
export async function catchUp(): Promise<string[]> {
  const id = projectId.peek();
  const record = (await read<StoredProject>(`project/${id}`)).get(`project/${id}`);
  if (id !== projectId.peek()) return [];
  if (!record) {
    // The browser's data was cleared, so this tab has the only copy.
    storeAgain();
    return [];
  }
  showProject(record);
  const stored = await read(`file/${id}/`, revisions);
  const same = stored.size === revisions.size && [...stored.keys()].every((key) => revisions.has(key));
  if (id !== projectId.peek() || same) return [];
  const settled = [...stored].filter(([key]) => key.endsWith(COPY) && !revisions.has(key));
  return [...settled.map(([, file]) => file.name), ...showFiles(stored)];
}

function changedProject(change: Partial<StoredProject>): Write {
  project = { ...project, ...change, example: undefined };
  return [`project/${projectId.peek()}`, project];
}

function showProject(record: StoredProject, isEdit = true): void {
  project = record;
  batch(() => {
    projectName.value = record.name;
    if (sameSettings(record.settings, settings.peek())) return;
    settings.value = record.settings;
    if (isEdit) edits.value++;
  });
}

function showFiles(stored: Map<string, StoredFile>): string[] {
  const copies = settleConflicts(stored);
  const byUser = (from: typeof stored, to: typeof stored) =>
    [...from].some(([key, file]) => !file.byProgram && !to.has(key));
  const edited = byUser(stored, revisions) || byUser(revisions, stored);
  revisions = stored;
  keyByName = new Map([...stored].map(([key, file]) => [file.name, key]));
  batch(() => {
    files.value = new Map([...stored.values()].map((file) => [file.name, file.bytes]));
    showNames();
    if (edited) edits.value++;
  });
  return copies;
}

function showNames(): void {
  const now = files.peek();
  if (now.size !== fileNames.peek().length || fileNames.peek().some((name) => !now.has(name)))
    fileNames.value = [...now.keys()];
  if (!now.has(openName.peek() ?? "")) openName.value = firstToShow(now, project.name);
}

/**
 * Of the revisions that share a name, the latest keeps it, and each other one becomes a copy. All tabs
 * choose alike, so it does no harm if several settle the same conflict.
 */
function settleConflicts(stored: Map<string, StoredFile>): string[] {
  const kept = new Map<string, StoredFile>();
  const names = new Names([...stored.values()].map((file) => file.name));
  const writes: Write[] = [];
  const copies: string[] = [];
  for (const [key, file] of [...stored].sort(([a], [b]) => (a < b ? 1 : -1))) {
    const rival = kept.get(file.name);
    if (!rival) {
      kept.set(file.name, file);
      continue;
    }
    stored.delete(key);
    writes.push([key]);
    if (file.byProgram || sameBytes(file.bytes, rival.bytes)) continue;
    const copy = { ...file, name: names.claim(`${withoutExtension(file.name)} (conflict)${extensionOf(file.name)}`) };
    stored.set(key + COPY, copy);
    writes.push([key + COPY, copy]);
    copies.push(copy.name);
  }
  write(writes);
  return copies;
}
