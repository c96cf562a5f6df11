/** A node as a box of parts. Lengths are in twelfths of the text's size. */
import { characterWidth } from "../measure";
import type { Field, HeapNode } from "../records";
import type { Branch } from "./forest";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A field, or else a stretch that is not shown. It is placed within its box. */
export interface Part extends Rectangle {
  field?: Field;
  offset: number;
  size: number;
}

export interface Box extends Rectangle {
  branch: Branch;
  parts: Part[];

  /** How it hangs from another box. A list that wraps goes round by lanes, which count from that box's corner. */
  arrival?: { from: Box; field: Field; way: "next" | "wrap" | "down" | "side"; lane?: { x: number; y: number } };
}

export const unitsInEm = 12;
export const partHeight = 24;

const leastWidth = 24;
const mostLetters = 34;
const widestRow = 300;

/** A pointer to a string that is no node shows the string. */
export function textOf(field: Field): string {
  const text = field.string ?? (field.kind === "value" ? (field.target?.string ?? field.text) : "");
  return text.length > mostLetters ? `${text.slice(0, mostLetters - 1)}…` : text;
}

function partsOf({ fields, size }: HeapNode): Part[] {
  const parts: Part[] = [];
  const add = (offset: number, size: number, field?: Field) => {
    const letters = field ? textOf(field).length : 0;
    const width = Math.max(leastWidth, Math.ceil(letters * characterWidth * unitsInEm) + 9);
    parts.push({ x: 0, y: 0, width, height: partHeight, field, offset, size });
  };
  let end = 0;
  for (const field of fields) {
    if (field.offset > end) add(end, field.offset - end);
    add(field.offset, field.size, field);
    end = field.offset + field.size;
  }
  if (end < size) add(end, size - end);
  return parts;
}

const widthOf = (row: Part[]) => row.reduce((sum, { width }) => sum + width, 0);

/** A node of a tree has its links under its values, and a table has one part in each row. */
function rowsOf({ form, onward }: Branch, parts: Part[]): Part[][] {
  if (form === "table" || widthOf(parts) > widestRow) return parts.map((part) => [part]);
  if (form !== "tree") return [parts];
  const isOnward = ({ offset }: Part) => onward.includes(offset);
  return [parts.filter((part) => !isOnward(part)), parts.filter(isOnward)].filter((row) => row.length > 0);
}

export function boxOf(branch: Branch): Box {
  const parts = partsOf(branch.node);
  const rows = rowsOf(branch, parts);
  const width = Math.max(...rows.map(widthOf), branch.form === "table" ? 2 * leastWidth : 0);
  rows.forEach((row, index) => {
    const spare = (width - widthOf(row)) / row.length;
    let x = 0;
    for (const part of row) {
      Object.assign(part, { x, y: index * partHeight, width: part.width + spare });
      x += part.width;
    }
  });
  return { x: 0, y: 0, width, height: rows.length * partHeight, branch, parts };
}
