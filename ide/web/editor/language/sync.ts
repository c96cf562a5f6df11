/** Keeps the language server told of the project: its assembly files, its other files and its settings. */
import { effect, signal, untracked } from "@preact/signals";
import { isSource } from "../../projects/names";
import { files, openName, projectId, settings } from "../../projects/project";
import { assignmentSettings } from "../../tests/assignment";
import { contents, textFile } from "../files/contents";
import { onTextChange, TextFile } from "../files/text_file";
import { uriOf } from "./places";
import { ask, client, starts, workspace } from "./server";

const fileCreated = 1;
const fileChanged = 2;
const fileDeleted = 3;

/** It grows when the server may have something new to say of a file whose text has not changed. */
export const revision = signal(0);

/** The one that the server has been told of, if any. */
export const dialect = signal<unknown>(undefined);

/** Files that hold assembly although their names do not say so. */
const adopted = signal<ReadonlySet<string>>(new Set());

export function isAssembly(name: string): boolean {
  return isSource(name) || adopted.value.has(name);
}

export function setAssembly(name: string, assembly: boolean): void {
  const others = [...adopted.peek()].filter((other) => other !== name);
  adopted.value = new Set(assembly ? [...others, name] : others);
}

function revise(): void {
  revision.value = revision.peek() + 1;
}

effect(() => {
  void projectId.value;
  adopted.value = new Set();
});

effect(() => {
  const texts = [...contents.value.values()].filter((content) => content instanceof TextFile);
  if (workspace.hold(texts.filter(({ name }) => isAssembly(name)))) revise();
});

onTextChange((file, change) => {
  workspace.send(file, change);
  if (!file.view) revise();
});

let reported = files.peek();

effect(() => {
  const [before, now] = [reported, files.value];
  reported = now;
  const changes = [];
  for (const name of new Set([...before.keys(), ...now.keys()])) {
    if (before.get(name) === now.get(name)) continue;
    const uri = uriOf(name);
    if (!now.has(name)) changes.push({ uri, type: fileDeleted });
    else if (!before.has(name)) changes.push({ uri, type: fileCreated });
    else if (!workspace.getFile(uri)) changes.push({ uri, type: fileChanged });
  }
  if (changes.length === 0) return;
  client.notification("workspace/didChangeWatchedFiles", { changes });
  revise();
});

effect(() => {
  void starts.value;
  const chosen = { ...assignmentSettings.value, ...settings.value, args: undefined };
  client.notification("workspace/didChangeConfiguration", { settings: { phobos: { settings: chosen } } });
  dialect.value = settings.value.dialect ?? assignmentSettings.value.dialect;
  revise();
});

// An included file may have any name.
effect(() => {
  const name = openName.value;
  if (name === undefined || !textFile(name) || untracked(() => isAssembly(name))) return;
  ask<boolean>("phobos/isIncluded", { textDocument: { uri: uriOf(name) } }).then(
    (included) => included && setAssembly(name, true),
    () => {}, // the user has been told that the server died
  );
});
