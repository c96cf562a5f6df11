/** What the program is waiting for. */
import { signal } from "@preact/signals";
import { onRunEvent, run } from "../run/run";

export type DialogKind = "confirm" | "input" | "error" | "information" | "warning" | "question" | "plain";

export interface WantedDialog {
  kind: "dialog";
  dialog: DialogKind;
  text: string;
}

export type Wanted = { kind: "line" | "key" } | WantedDialog;

/** Each wait is a new object. */
export const wanted = signal<Wanted | undefined>(undefined);

function forget(): void {
  wanted.value = undefined;
}

onRunEvent<Wanted>("phobos/inputWanted", (body) => (wanted.value = body));
onRunEvent("continued", forget);
onRunEvent("stopped", forget);
run.subscribe(forget);
