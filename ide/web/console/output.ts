/** What the program has printed and read, up to the step that the run is at. */
import { signal } from "@preact/signals";
import { onRunEvent, run } from "../run/run";

/** It changes at most once a frame, however fast the program prints. */
export const output = signal("");

let latest = "";
let frame: number | undefined;

function show(): void {
  frame = undefined;
  output.value = latest;
}

onRunEvent<{ keep: number; text: string }>("phobos/console", ({ keep, text }) => {
  latest = latest.slice(0, keep) + text;
  frame ??= requestAnimationFrame(show);
});

// What is said of a stop or a wait must not come before the text that led to it.
onRunEvent("stopped", show);
onRunEvent("phobos/inputWanted", show);

run.subscribe(() => {
  latest = "";
  show();
});
