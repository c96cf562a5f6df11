/** The names of a project's files. They are relative, and have "/" between their parts. */

/** In a ZIP, the file of this name holds the project's name and settings. */
export const MANIFEST = "phobos.json";

export const LONGEST_NAME = 500;

const collator = new Intl.Collator("en", { numeric: true });

/** As people sort them, with lab2 before lab10. */
export function compareNames(a: string, b: string): number {
  return collator.compare(a, b);
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

/** The folders that a file lies in, from the top down. */
export function foldersOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map((slash) => name.slice(0, slash.index));
}

/** With its dot, or else empty. */
export function extensionOf(name: string): string {
  return /(?<=[^/])\.[^./ ]+$/.exec(name)?.[0] ?? "";
}

export function withoutExtension(name: string): string {
  return name.slice(0, name.length - extensionOf(name).length);
}

export function isSource(name: string): boolean {
  return /\.(asm|s|mips)$/i.test(name);
}

/** Whether `name` is the file `path`, or lies in the folder `path`. */
export function isWithin(name: string, path: string): boolean {
  return name === path || name.startsWith(`${path}/`);
}

/** A path from any system as a name that stays inside the project. It is empty if nothing is left. */
export function tidyName(path: string): string {
  return path
    .normalize()
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, "_")
    .replace(/^[a-z]:(?=[/\\])/i, "")
    .split(/[/\\]/)
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");
}

/** The names that are in use, as files or as folders. */
export class Names {
  private readonly files = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly lastNumber = new Map<string, number>();

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  /** Why no new file can have this name, if none can. */
  obstacle(name: string): string | undefined {
    if (this.files.has(name)) return `There is already a file called ${name}.`;
    if (this.folders.has(name)) return `There is already a folder called ${name}.`;
    const file = foldersOf(name).find((folder) => this.files.has(folder));
    if (file) return `${file} is a file, so it cannot hold others.`;
    return undefined;
  }

  /** Takes the name, or else one like it that is free, such as "main (2).asm". */
  claim(wanted: string): string {
    let name = wanted;
    if (foldersOf(name).some((folder) => this.files.has(folder))) name = name.replaceAll("/", "_");
    const [stem, extension] = [withoutExtension(name), extensionOf(name)];
    let number = this.lastNumber.get(wanted) ?? 1;
    while (this.obstacle(name)) name = `${stem} (${++number})${extension}`;
    this.lastNumber.set(wanted, number);
    this.add(name);
    return name;
  }

  private add(name: string): void {
    this.files.add(name);
    for (const folder of foldersOf(name)) this.folders.add(folder);
  }
}

/** The file to show first: the source called main, else one named after the project, else any source. */
export function firstToOpen(names: Iterable<string>, project = ""): string | undefined {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const title = letters(project);
  const rank = (name: string) => {
    if (!isSource(name)) return 3;
    const stem = letters(withoutExtension(baseName(name)));
    if (stem === "main") return 0;
    return stem.length >= 3 && title.includes(stem) ? 1 : 2;
  };
  const ranked = [...names].map((name) => ({ name, rank: rank(name), depth: foldersOf(name).length }));
  ranked.sort(
    (a, b) => a.rank - b.rank || a.depth - b.depth || compareNames(withoutExtension(a.name), withoutExtension(b.name)),
  );
  return ranked[0]?.name;
}
