/** What the debug adapter's views answer. */

export interface Line {
  source: { name: string; path: string };
  line: number;
}

/** What a pointer points to. */
export interface Target {
  name: string;
  address: number;
  string?: string;
  line?: Line;
}

export interface Cell {
  text: string;

  /** It names the register or memory. A value that was worked out has none. */
  expression?: string;

  /** What to edit, if `text` would not be read as the same value. */
  literal?: string;
  target?: Target;
  changed?: true;
  zero?: true;
}

export interface Details extends Cell {
  name: string;
  expression: string;
  readings: { name: string; text: string }[];
  was?: string;
  address?: number;
  number?: number;
  use?: string;
  constant?: true;
  watchable?: true;
}

export interface Register extends Cell {
  name: string;
  unused?: true;
}

export interface RegisterSet {
  name: string;
  groups: { title?: string; registers: Register[] }[];
}

/** `count` values of `size` bytes each, of which `cells` are the first few. */
export interface Data {
  type: string;
  count: number;
  size: number;
  cells: (Cell | null)[];
  address?: number;
  string?: string;
  changed?: true;
}

export interface Label extends Data {
  name: string;
  address: number;
  file?: string;
}

export interface Mark {
  name: string;
  address: number;
}

export interface Memory {
  cells: (Cell | null)[];

  /** One for each byte; NUL where it is not printable. */
  characters: string;
  marks: Mark[];
}

/** An address, and the ends of the region that it lies in. */
export interface Location {
  address: number;
  first: number;
  last: number;
}

export interface StackWord extends Cell {
  address: number;
  name?: string;
  saved?: string;
  returns?: true;
  astray?: true;
}

export interface Frame {
  name: string;
  depth: number;
  size: number;
  words: StackWord[];
  line?: Line;
  calledFrom?: Line;
}

export interface Stack {
  frames: Frame[];
  total: number;
  pointers: Mark[];
}

export interface Field extends Cell {
  kind: "value" | "text" | "link" | "null";
  offset: number;
  size: number;
  string?: string;

  /** The address of the node that a link leads into, unless that was left out. */
  node?: number;
}

export interface Root {
  name: string;
  kind: "register" | "label" | "stack" | "frame";
  offset: number;
}

export interface HeapNode {
  name: string;
  address: number;
  size: number;
  fields: Field[];
  roots: Root[];
  labelled?: true;
  carved?: true;
  unreachable?: true;
}

export interface Heap {
  nodes: HeapNode[];
  blocks: number;
  partial: boolean;
}
