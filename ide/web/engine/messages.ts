/** What passes between the page and a Worker. */
import type { Protocol } from "../../engine/server";

/** A file's name, with its bytes unless it is gone. */
export type FileChange = [name: string, bytes?: Uint8Array];

export type Order =
  | { kind: "start"; module: WebAssembly.Module; protocol: Protocol }
  | { kind: "files"; changes: FileChange[] }
  | { kind: "message"; message: unknown };

export type Report =
  | { kind: "message"; message: unknown }
  | { kind: "written"; name: string; bytes: Uint8Array }
  | { kind: "ended"; failure?: string };
