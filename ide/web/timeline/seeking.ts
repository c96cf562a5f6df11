/** Takes the run to where the user points, as fast as it can follow. */
import { signal } from "@preact/signals";
import { onRunEvent, run } from "../run/run";

export interface Target {
  step: number;

  /** How many steps away a game's whole frame may be, to be taken instead. */
  reach?: number;
}

/** A seek has this long to show its step before a newer one replaces it, or a steady drag might show none. */
const patienceMs = 80;

/** Where the run is on its way to. */
export const target = signal<Target | undefined>(undefined);

let sent: Target | undefined;
let patience: ReturnType<typeof setTimeout> | undefined;

function sendLatest(): void {
  clearTimeout(patience);
  patience = undefined;
  if (target.value === sent) return;
  sent = target.value;
  patience = setTimeout(sendLatest, patienceMs);
  void run.peek()?.move("phobos/seek", sent);
}

export function seek(to: Target): void {
  target.value = to;
  if (patience === undefined) sendLatest();
}

function forget(): void {
  clearTimeout(patience);
  target.value = sent = patience = undefined;
}

onRunEvent("stopped", () => (target.value === sent ? forget() : sendLatest()));
run.subscribe(forget);
