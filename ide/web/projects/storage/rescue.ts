/**
 * A browser drops the transactions of a page that closes, and with them the last keys that were typed.
 * localStorage takes a write at once, so the page leaves those writes there, for the next one to finish.
 */
import { fromBase64, toBase64 } from "../../engine/base64";
import type { Write } from "./database";
import { newId, STORED_VERSION } from "./records";

const PREFIX = `phobos-unsaved-${STORED_VERSION}/`;
const MOST_BYTES = 3_000_000; // localStorage holds about five million characters
const ownKey = PREFIX + newId();

/** The notes whose writes are in this page's outbox. They stay until those are stored, or are in a later note. */
let held: string[] = [];

/** False if there is no room for it. */
export function leaveNote(writes: Write[]): boolean {
  let size = 0;
  const encode = (_: string, value: unknown) => {
    if (!(value instanceof Uint8Array)) return value;
    size += value.length;
    if (size > MOST_BYTES) throw new RangeError("too much for localStorage");
    return toBase64(value);
  };
  try {
    localStorage.setItem(ownKey, JSON.stringify(writes, encode));
    held = held.filter((key) => key !== ownKey);
    dropNotes();
    held = [ownKey];
    return true;
  } catch {
    return false;
  }
}

/** For a page that has stored everything. */
export function dropNotes(): void {
  for (const key of held.splice(0)) localStorage.removeItem(key);
}

/** The writes that earlier pages left, oldest first. */
export function readNotes(): Write[] {
  try {
    held = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
  return held.sort().flatMap(readNote);
}

function readNote(key: string): Write[] {
  const decode = (name: string, value: unknown) =>
    name === "bytes" && typeof value === "string" ? fromBase64(value) : value;
  try {
    return JSON.parse(localStorage.getItem(key) ?? "[]", decode) as Write[];
  } catch {
    return [];
  }
}
