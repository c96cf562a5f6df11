/** A project as a plain value, which is how it comes and goes in a ZIP, a link or an example. */

export type Settings = Record<string, boolean | string>;

export interface Contents {
  name: string;
  files: ReadonlyMap<string, Uint8Array>;
  settings: Settings;
  /** The file to show. */
  open?: string;
}

export function sameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function sameSettings(a: Settings, b: Settings): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

/** Such as "1 file" or "5,000 files". */
export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
