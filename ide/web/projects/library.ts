/** All the projects in this browser, and which of them this tab has open. */
import { computed, effect, signal } from "@preact/signals";
import { complain, notify } from "../ui/notices";
import { type Contents, sameBytes, sameSettings } from "./contents";
import { catchUp, changeProject, currentContents, openName, projectId, projectName, show } from "./current";
import { welcome } from "./examples";
import { fingerprintOf } from "./fingerprint";
import { erase, read, storedKeys, write, type Write } from "./storage/database";
import { idOf, newId, type StoredFile, type StoredProject, timeOf, type Visit } from "./storage/records";

export const DAYS_KEPT = 30;

export interface Listed extends StoredProject {
  id: string;
  visited: number;
}

type Source = Pick<StoredProject, "origin" | "example" | "fingerprint">;

/** The one that was opened last comes first. */
const listed = signal<Listed[]>([]);

const living = computed(() => listed.value.filter((project) => !project.deleted));

/** The user's own. Examples that were only looked at would crowd them out. */
export const projects = computed(() => living.value.filter(({ id, example }) => !example || id === projectId.value));
export const deletedProjects = computed(() => listed.value.filter((project) => project.deleted));

export async function readList(): Promise<void> {
  const [records, visits] = await Promise.all([read<StoredProject>("project/"), read<Visit>("visit/")]);
  const all = [...records].map(([key, record]) => ({
    ...record,
    id: idOf(key),
    visited: visits.get(`visit/${idOf(key)}`)?.time ?? 0,
  }));
  listed.value = all.sort((a, b) => b.visited - a.visited);
}

/** Opens what this tab had before a reload, else the latest project, else the first program. */
export async function openLatest(): Promise<void> {
  const remembered = (history.state as { project?: string } | null)?.project;
  const latest = living.peek().find(({ id }) => id === remembered) ?? living.peek()[0];
  if (!latest || !(await openProject(latest.id))) await createProject(welcome, { origin: welcome.name, example: true });
}

/** False, once the user has been told, if it cannot be read. */
export async function openProject(id: string): Promise<boolean> {
  const [record, visit, stored] = await Promise.all([
    recordOf(id),
    read<Visit>(`visit/${id}`),
    read<StoredFile>(`file/${id}/`),
  ]).catch(() => []);
  if (!record) {
    complain("That project cannot be read from the browser's storage.");
    return false;
  }
  reportConflicts(show(id, record, stored, visit.get(`visit/${id}`)?.open));
  await readList();
  return true;
}

/** Makes a new project of these contents, and opens it. */
export async function createProject({ name, files, settings, open }: Contents, source?: Source): Promise<void> {
  const id = newId();
  const record: StoredProject = { name: freeName(name), settings, ...source };
  const stored = new Map([...files].map(([name, bytes]) => [`file/${id}/${newId()}`, { name, bytes }]));
  write([[`project/${id}`, record], ...stored]);
  show(id, record, stored, open);
  await readList();
}

/** Opens an example, a link or an import: the copy that is already here if it is untouched, else a new one. */
export async function openContents(contents: Contents, source: Source = {}): Promise<void> {
  await readList();
  const earlier = living.peek().filter(({ origin }) => origin === contents.name);
  for (const { id } of earlier) {
    if ((await holds(id, contents)) && (await openProject(id))) return;
  }
  await createProject(contents, { origin: contents.name, ...source });
  const latest = earlier.find((project) => !project.example);
  if (!latest) return;
  notify(`This is a new copy. “${latest.name}” is still as you left it.`, {
    action: { label: "Open that", run: () => void openProject(latest.id) },
  });
}

/** A student follows the course's link again to get back to their work, so that is what opens. */
export async function openHandout(contents: Contents): Promise<void> {
  await readList();
  const fingerprint = fingerprintOf(contents.files);
  const begun = living.peek().find((project) => project.fingerprint === fingerprint);
  if (!begun || !(await openProject(begun.id))) return openContents(contents, { fingerprint });
  if (await holds(begun.id, contents)) return;
  notify("You have opened this before, so here is your work as you left it.", {
    action: {
      label: "Start a new copy",
      run: () => void createProject(contents, { origin: contents.name, fingerprint }),
    },
  });
}

/** Whether the project is just these contents, apart from what its program has written. */
async function holds(id: string, { files, settings }: Contents): Promise<boolean> {
  const record = await recordOf(id);
  if (!record || !sameSettings(record.settings, settings)) return false;
  const stored = [...(await read<StoredFile>(`file/${id}/`)).values()].filter(
    (file) => !file.byProgram || files.has(file.name),
  );
  return stored.length === files.size && stored.every(({ name, bytes }) => sameBytes(bytes, files.get(name)));
}

/** It has no files if they cannot be read. */
export async function contentsOf({ id, name, settings }: Listed): Promise<Contents> {
  if (id === projectId.peek()) return currentContents();
  const stored = await read<StoredFile>(`file/${id}/`).catch(() => new Map<string, StoredFile>());
  return { name, settings, files: new Map([...stored.values()].map((file) => [file.name, file.bytes])) };
}

/** The name, or else the same with a number that no project has. */
export function freeName(wanted: string): string {
  const taken = new Set(projects.peek().map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}

export async function renameProject(name: string): Promise<void> {
  changeProject({ name, origin: undefined });
  await readList();
}

export async function deleteProject(): Promise<void> {
  const [id, name] = [projectId.peek(), projectName.peek()];
  changeProject({ deleted: Date.now() });
  await leave(id, `Deleted the project “${name}”.`);
}

export async function restoreProject(id: string): Promise<void> {
  const record = await recordOf(id);
  if (record?.deleted) write([[`project/${id}`, { ...record, name: freeName(record.name), deleted: undefined }]]);
  await openProject(id);
}

export async function eraseProject(id: string): Promise<void> {
  await erase([`project/${id}`, `visit/${id}`, `file/${id}/`, `deleted/${id}/`]);
  await readList();
}

/** Erases what was deleted more than DAYS_KEPT ago. */
export async function eraseExpired(): Promise<void> {
  const limit = Date.now() - DAYS_KEPT * 24 * 60 * 60 * 1000;
  for (const { id, deleted = Infinity } of deletedProjects.peek()) if (deleted < limit) await eraseProject(id);
  const expired = (await storedKeys("deleted/")).filter((key) => timeOf(key) < limit);
  write(expired.map((key): Write => [key]));
}

/** Takes in what other tabs have stored. */
export async function followOtherTabs(): Promise<void> {
  reportConflicts(await catchUp());
  await readList();
  const gone = deletedProjects.peek().find(({ id }) => id === projectId.peek());
  if (gone) await leave(gone.id, `The project “${gone.name}” was deleted in another tab.`);
}

/** So that a reload, or the next visit, comes back to the same project and file. */
export function rememberVisits(): void {
  effect(() => {
    const visit: Visit = { time: Date.now(), open: openName.value };
    write([[`visit/${projectId.value}`, visit]]);
  });
  effect(() => history.replaceState({ project: projectId.value }, ""));
}

async function recordOf(id: string): Promise<StoredProject | undefined> {
  return (await read<StoredProject>(`project/${id}`)).get(`project/${id}`);
}

async function leave(deleted: string, why: string): Promise<void> {
  await readList();
  await openLatest();
  notify(why, { action: { label: "Undo", run: () => void restoreProject(deleted) } });
}

function reportConflicts(copies: string[]): void {
  if (copies.length === 0) return;
  notify(`Two tabs changed the same file at once, so both versions are kept. The other one is ${copies.join(", ")}.`, {
    kind: "error",
  });
}
