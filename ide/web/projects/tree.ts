/** A project's names as the rows of a tree: in each folder, its folders and then its files. */
import { baseName, compareNames, foldersOf } from "./names";

export interface Row {
  path: string;
  isFolder: boolean;

  /** From 0. */
  depth: number;

  /** Its place among the rows of its folder, from 1, and how many those are. */
  position: number;
  siblings: number;
}

/** The rows that show while just these folders are open. */
export function rowsOf(names: readonly string[], open: ReadonlySet<string>): Row[] {
  const children = new Map<string, Map<string, boolean>>();
  for (const name of names) {
    let parent = "";
    for (const path of [...foldersOf(name), name]) {
      children.set(parent, (children.get(parent) ?? new Map<string, boolean>()).set(path, path !== name));
      if (!open.has(path)) break;
      parent = path;
    }
  }

  function rowsIn(folder: string, depth: number): Row[] {
    const sorted = [...(children.get(folder) ?? [])].sort(
      ([a, aIsFolder], [b, bIsFolder]) =>
        Number(bIsFolder) - Number(aIsFolder) || compareNames(baseName(a), baseName(b)),
    );
    return sorted.flatMap(([path, isFolder], index) => [
      { path, isFolder, depth, position: index + 1, siblings: sorted.length },
      ...rowsIn(path, depth + 1),
    ]);
  }
  return rowsIn("", 0);
}
