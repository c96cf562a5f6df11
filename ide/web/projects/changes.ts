/** What can be done to the open project's files. Whatever a change removes can be got back. */
import { batch } from "@preact/signals";
import { notify } from "../ui/notices";
import { countOf, sameBytes, type Settings } from "./contents";
import { changeFiles, changeProject, fileCalled, fileNames, openName, projectId } from "./current";
import { restoreProject } from "./library";
import { firstToOpen, isWithin, LONGEST_NAME, MANIFEST, Names } from "./names";
import { read } from "./storage/database";
import { type DeletedFiles, newId, type StoredFile } from "./storage/records";

/** `edited` is what the edit began from. A later version that it takes the place of can be got back. */
export function saveFile(name: string, bytes: Uint8Array, edited?: Uint8Array): void {
  const old = fileCalled(name);
  const put = [{ name, bytes }];
  if (!old || old.byProgram || old.bytes === edited || sameBytes(old.bytes, edited)) changeFiles({ put });
  else offerUndo(`Your edit replaced a later version of ${name}.`, discard("replaced", name, [old], put));
}

/** Settings that the run has already taken up do not count in `edits`. */
export function saveSettings(settings: Readonly<Settings>, { alreadyApplied = false } = {}): void {
  changeProject({ settings }, !alreadyApplied);
}

export function writeFromProgram(name: string, bytes: Uint8Array): void {
  const old = fileCalled(name);
  if (sameBytes(bytes, old?.bytes)) return;
  const put = [{ name, bytes, byProgram: true }];
  if (!old || old.byProgram || old.bytes.length === 0) changeFiles({ put });
  else offerUndo(`The program overwrote ${name}.`, discard("overwritten", name, [old], put));
}

/** `path` is a file or a folder. */
export function deletePath(path: string): void {
  const text = fileCalled(path) ? `Deleted ${path}.` : `Deleted the folder ${path}.`;
  offerUndo(text, discard("deleted", path, filesWithin(path), []));
}

export function renamePath(from: string, to: string): void {
  const moved = filesWithin(from);
  const newName = (name: string) => to + name.slice(from.length);
  batch(() => {
    const open = openName.peek();
    if (open !== undefined && isWithin(open, from)) openName.value = newName(open);
    changeFiles({
      remove: moved.map(({ name }) => name),
      put: moved.map((file) => ({ ...file, name: newName(file.name) })),
    });
  });
}

/** Why a new file, or the file or folder `from`, cannot have this name. */
export function obstacleTo(name: string, from = ""): string | undefined {
  if (name === MANIFEST) return `phobos keeps the name ${MANIFEST} for the project's settings.`;
  if (name.length > LONGEST_NAME) return `A name can have at most ${LONGEST_NAME} characters.`;
  return new Names(fileNames.peek().filter((other) => !isWithin(other, from))).obstacle(name);
}

/** Puts files into the project, in place of any that have their names, and shows one of them. */
export function addFiles(added: StoredFile[]): void {
  const names = new Names(fileNames.peek());
  const placed = added.map((file) => (fileCalled(file.name) ? file : { ...file, name: names.claim(file.name) }));
  const put = placed.filter(({ name, bytes }) => !sameBytes(bytes, fileCalled(name)?.bytes));
  const replaced = put.flatMap(({ name }) => fileCalled(name) ?? []);
  batch(() => {
    if (replaced.length === 0) changeFiles({ put });
    else offerUndo(`Replaced ${labelOf(replaced)}.`, discard("replaced", labelOf(replaced), replaced, put));
    openName.value = firstToOpen(placed.map(({ name }) => name));
  });
}

/** Deleted files come back beside any that have taken their names. Others change places with them. */
export async function restoreFiles(key: string): Promise<void> {
  const owner = key.split("/")[1] ?? "";
  if (owner !== projectId.peek()) await restoreProject(owner);
  const record = (await read<DeletedFiles>(key)).get(key);
  if (!record || owner !== projectId.peek()) return;

  const names = new Names(fileNames.peek());
  const swaps = (file: StoredFile) => record.reason !== "deleted" && fileCalled(file.name);
  const put = record.files.map((file) => (swaps(file) ? file : { ...file, name: names.claim(file.name) }));
  const displaced = put.flatMap(({ name }) => fileCalled(name) ?? []).filter((file) => !file.byProgram);
  const also = displaced.length > 0 ? [deletion("replaced", labelOf(displaced), displaced)] : [];
  batch(() => {
    changeFiles({ put, also: [[key], ...also] });
    openName.value = firstToOpen(put.map(({ name }) => name));
  });
}

function filesWithin(path: string): StoredFile[] {
  return fileNames.peek().flatMap((name) => (isWithin(name, path) && fileCalled(name)) || []);
}

function labelOf(files: StoredFile[]): string {
  return files.length === 1 && files[0] ? files[0].name : countOf(files.length, "file");
}

function deletion(reason: DeletedFiles["reason"], label: string, files: StoredFile[]): [string, DeletedFiles] {
  return [`deleted/${projectId.peek()}/${newId()}`, { time: Date.now(), reason, label, files }];
}

/** Moves `gone` to Recently deleted as it adds `put`. Gives the key by which to restore them. */
function discard(reason: DeletedFiles["reason"], label: string, gone: StoredFile[], put: StoredFile[]): string {
  const entry = deletion(reason, label, gone);
  changeFiles({ remove: reason === "deleted" ? gone.map(({ name }) => name) : [], put, also: [entry] });
  return entry[0];
}

function offerUndo(text: string, key: string): void {
  notify(text, { action: { label: "Undo", run: () => void restoreFiles(key) } });
}
