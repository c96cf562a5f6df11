/** The files that have been read as text, kept in step with the project's bytes. */
import { effect, signal, untracked } from "@preact/signals";
import { toBase64 } from "../../engine/base64";
import { isForTests } from "../../projects/handout";
import { isSource } from "../../projects/names";
import { files, openName, projectId } from "../../projects/project";
import { ask, starts } from "../language/server";
import { TextFile, type Decoded } from "./text_file";

/** A file that cannot be edited. `format` is a phrase such as "a PNG picture". */
export interface Unreadable {
  bytes: Uint8Array;
  format: string;
}

export type Content = TextFile | Unreadable;

const mostEditableBytes = 2 << 20;

/** So many sources, of so many bytes in all, are read unasked, so that their problems are known. */
const mostSourcesChecked = 100;
const mostBytesChecked = 1 << 20;

const serverStopped = "unreadable for now, since the language server stopped";

export const contents = signal<ReadonlyMap<string, Content>>(new Map());

const renameListeners: ((from: string, to: string) => void)[] = [];

/** Hears that a file that had been read has a new name. */
export function onRename(listener: (from: string, to: string) => void): void {
  renameListeners.push(listener);
}

const readings = new Map<string, { bytes: Uint8Array; done: Promise<void> }>();

/** The file, if it has been read and is text. */
export function textFile(name: string): TextFile | undefined {
  const content = contents.value.get(name);
  return content instanceof TextFile ? content : undefined;
}

/** The file once it has been read, if it is text. */
export async function load(name: string): Promise<TextFile | undefined> {
  await read(name);
  return textFile(name);
}

function read(name: string): Promise<void> | undefined {
  const bytes = files.peek().get(name);
  if (!bytes || contents.peek().get(name)?.bytes === bytes) return;
  if (bytes.length > mostEditableBytes) keep(name, bytes, { format: "too large to edit here" });
  else if (bytes.every(isPlain)) keep(name, bytes, { text: new TextDecoder().decode(bytes), encoding: "utf-8" });
  else return readByEngine(name, bytes);
}

/** Such bytes mean the same in every encoding, so most files need not wait for the engine to start. */
function isPlain(byte: number): boolean {
  return (byte >= 0x20 && byte < 0x7f) || byte === 0x09 || byte === 0x0a || byte === 0x0d;
}

function readByEngine(name: string, bytes: Uint8Array): Promise<void> {
  const reading = readings.get(name);
  if (reading?.bytes === bytes) return reading.done;
  const data = toBase64(bytes);
  const decode = () => ask<Decoded | { format: string }>("phobos/decode", { data });
  const done = decode()
    .catch(decode) // a server that has died is started again
    .catch(() => ({ format: serverStopped }))
    .then((decoded) => {
      if (readings.get(name)?.done === done) readings.delete(name);
      if (files.peek().get(name) === bytes) keep(name, bytes, decoded);
    });
  readings.set(name, { bytes, done });
  return done;
}

function keep(name: string, bytes: Uint8Array, decoded: Decoded | { format: string }): void {
  const known = contents.peek().get(name);
  if ("text" in decoded && known instanceof TextFile) return known.follow(bytes, decoded);
  const content = "text" in decoded ? new TextFile(name, bytes, decoded) : { bytes, ...decoded };
  contents.value = new Map(contents.peek()).set(name, content);
}

/** A file that has gone while its very bytes came under a new name was renamed, and keeps its history. */
function forgetMissing(now: ReadonlyMap<string, Uint8Array>, before: ReadonlyMap<string, Uint8Array>): void {
  for (const [name, content] of contents.peek()) {
    if (now.has(name)) continue;
    const rest = new Map(contents.peek());
    rest.delete(name);
    const [to] = [...now].find(([other, bytes]) => bytes === content.bytes && !before.has(other)) ?? [];
    if (to !== undefined && content instanceof TextFile) rest.set(to, content.renamed(to));
    contents.value = rest;
    if (to !== undefined) renameListeners.forEach((listener) => listener(name, to));
  }
}

function sourcesToCheck(all: ReadonlyMap<string, Uint8Array>): string[] {
  const names: string[] = [];
  let room = mostBytesChecked;
  for (const [name, { length }] of all) {
    if (!isSource(name) || isForTests(name, all) || length > room) continue;
    room -= length;
    if (names.push(name) === mostSourcesChecked) break;
  }
  return names;
}

let followed = { id: projectId.peek(), files: files.peek() };

effect(() => {
  const before = followed;
  followed = { id: projectId.value, files: files.value };
  const open = openName.value;
  untracked(() => {
    if (followed.id !== before.id) contents.value = new Map();
    forgetMissing(followed.files, before.files);
    for (const name of [open ?? "", ...contents.value.keys(), ...sourcesToCheck(followed.files)]) void read(name);
  });
});

// A new server can read what the last one could not.
starts.subscribe(() => {
  for (const [name, content] of contents.peek()) {
    if (!(content instanceof TextFile) && content.format === serverStopped) void readByEngine(name, content.bytes);
  }
});
