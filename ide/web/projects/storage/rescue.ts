/**
 * A browser drops the transactions of a page that closes, and with them the last keys that were typed.
 * localStorage takes a write at once, so the page leaves those writes there, for the next one to finish.
 */
import { fromBase64, toBase64 } from "../base64";
import type { Write } from "./database";
import { newId, STORED_VERSION } from "./records";

const PREFIX = `phobos-unsaved-${STORED_VERSION}/`;
const MOST_BYTES = 3_000_000; // localStorage holds about five million characters
const ownKey = PREFIX + newId();
let noteLeft = false;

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
    noteLeft = true;
    return true;
  } catch {
    return false;
  }
}

/** For a page that stayed open after all, and has stored everything. */
export function dropNote(): void {
  if (noteLeft) localStorage.removeItem(ownKey);
  noteLeft = false;
}

/** The writes that earlier pages left, oldest first. */
export function takeNotes(): Write[] {
  const decode = (key: string, value: unknown) =>
    key === "bytes" && typeof value === "string" ? fromBase64(value) : value;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.sort().flatMap((key) => {
      const note = localStorage.getItem(key) ?? "[]";
      localStorage.removeItem(key);
      return JSON.parse(note, decode) as Write[];
    });
  } catch {
    return [];
  }
}
