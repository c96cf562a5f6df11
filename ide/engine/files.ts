/** Why a file could not be used. The numbers are those of `enum read_status` in asm/source/reader.h. */
export enum Cause {
  Missing = 1,
  Folder = 2,
  Denied = 3,
  Other = 5,
}

export class FileError extends Error {
  constructor(override readonly cause: Cause) {
    super(Cause[cause]);
  }
}

/**
 * The files that a server can see. A path has "/" between its parts on every system, as in
 * c:/work/a.asm. No method waits, and each throws a FileError when it fails.
 */
export interface Files {
  /** Where the client's relative paths start, spelt as the client would spell it. */
  readonly folder: string;

  /** Whether the client's paths have drives and backslashes. */
  readonly windows: boolean;

  /** At most `most` bytes, from `offset` on. */
  read(path: string, offset: number, most: number): Uint8Array;

  /** The names in a folder. Those of subfolders end in "/". */
  list(folder: string): string[];

  /** Makes the file if need be, and puts the bytes at its end or in place of what it held. */
  write(path: string, bytes: Uint8Array, append: boolean): void;
}
