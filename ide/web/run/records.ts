/** What the debug adapter's own messages hold; see docs/protocol.md. Lines and columns count from 1. */
import type { DebugProtocol } from "@vscode/debugprotocol";

export interface SourcePlace {
  path: string;
  line: number;
  column: number;
  endColumn: number;
}

export interface Remark {
  kind: "note" | "help" | "item" | "frame";
  text: string;
  place?: SourcePlace;
}

/** A fault, a finding or a limit, with its explanation. */
export interface Trouble {
  severity: "error" | "warning" | "note";
  code: string;
  text: string;
  place?: SourcePlace;
  remarks: Remark[];

  /** One in which the program works. */
  otherDialect?: { dialect: string; title: string };
}

export interface Position {
  step: number;
  address: number;
  place?: { path: string; line: number };
}

export interface Progress extends Position {
  first: number;
  furthest: number;
  listening: boolean;
  replaysInput: boolean;
  wroteFilesAhead: boolean;
  marks: Record<"output" | "input" | "key" | "file" | "finding", number[]>;
  sleeps: [step: number, sleptMs: number][];
  unreadInput: string;
  consoleIsCut: boolean;
  failedOpen?: { name: string; reason: string };
}

export type Stop = DebugProtocol.StoppedEvent["body"] & {
  phobos: Position & { ending?: "finished" | "fault" | "limit" | "check"; exitStatus?: number; measures?: string };
};
