/** What the extension and the devices' webview say to each other. */
import type { DevicesEvent, DisplaySettings, Status } from "../../../devices/records";

export type ToPane =
  | { kind: "run" }
  | { kind: "devices"; event: DevicesEvent }
  | { kind: "status"; status: Status }
  | { kind: "keysWanted" }
  | { kind: "showDisplay" }
  | { kind: "reply"; id: number; body?: unknown; cause?: string };

export type FromPane =
  | { kind: "ready" }
  | { kind: "request"; id: number; command: string; args: object }
  | { kind: "origin"; expression: string }
  | { kind: "remember"; settings: DisplaySettings }
  | { kind: "save"; name: string; bytes: Uint8Array };
