/**
 * The stored form, version 1: records under these keys.
 *
 *     project/PROJECT           StoredProject
 *     visit/PROJECT             Visit
 *     file/PROJECT/REVISION     StoredFile
 *     deleted/PROJECT/REVISION  DeletedFiles
 *
 * A file's record never changes. An edit removes the revision that it began from and adds a new one.
 * So a tab can only remove text that it has seen, and needs no lock and no read before it writes. If
 * two tabs edit the same revision, two records have the same name, and both are kept.
 */
import type { Settings } from "../contents";

export const STORED_VERSION = 1;

export interface StoredProject {
  name: string;
  settings: Settings;
  /** The name of the example, link or ZIP that it began as. */
  origin?: string;
  /** Of the files of the handout that it began as. */
  fingerprint?: string;
  /** It is an example that the user has not changed, and so is not listed among their work. */
  example?: boolean;
  /** When it was deleted. Its files stay until it is erased. */
  deleted?: number;
}

/** Apart from the project, so that looking at it in one tab cannot undo a change in another. */
export interface Visit {
  time: number;
  open?: string;
}

export interface StoredFile {
  name: string;
  bytes: Uint8Array;
  /** A program wrote it, and the user has not changed it since. */
  byProgram?: boolean;
}

export interface DeletedFiles {
  time: number;
  /** Deleted by the user, replaced by other files, or overwritten by a program. */
  reason: "deleted" | "replaced" | "overwritten";
  /** The name of the file or folder, or else how many files there are. */
  label: string;
  files: StoredFile[];
}

/** Whether a record holds nothing but what a program wrote, and so could write again. */
export function isProgramOutput(record?: Partial<StoredFile & DeletedFiles>): boolean {
  return record?.byProgram ?? record?.files?.every((file) => file.byProgram) ?? false;
}

/** Unique among all tabs. Later ones sort after earlier ones. */
export function newId(): string {
  const random = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36));
  return [Date.now().toString(36).padStart(9, "0"), ...random].join("-");
}

/** The last part of a key. */
export function idOf(key: string): string {
  return key.slice(key.lastIndexOf("/") + 1);
}

/** When `newId` made the last part of this key. */
export function timeOf(key: string): number {
  return parseInt(idOf(key), 36);
}
