/** The notes of the MIDI syscalls, and the button that mutes them. */
import { signal } from "@preact/signals";
import { Volume2, VolumeX } from "lucide-preact";
import type { VNode } from "preact";
import type { Stop } from "../../run/records";
import { onRunEvent, run } from "../../run/run";
import { IconButton } from "../../ui/button";
import { preference } from "../../ui/preference";
import { Synthesiser } from "./synthesiser";
import type { Note } from "./voice";

const muted = preference("muted", false);
const hasSounded = signal(false);

/** Made at the first note, since a page that holds one keeps the speakers awake. */
let synthesiser: Synthesiser | undefined;

function makeSynthesiser(): Synthesiser {
  const context = new AudioContext();

  // Some browsers start the sound only from within a click or a key.
  for (const name of ["click", "keydown"]) addEventListener(name, () => void context.resume(), { capture: true });
  return new Synthesiser(context);
}

function silence(): void {
  synthesiser?.silence();
}

onRunEvent<Note>("phobos/note", (note) => {
  hasSounded.value = true;
  if (!muted.peek()) (synthesiser ??= makeSynthesiser()).play(note);
});

// A note rings on if the program ended after it, or if the user has just stepped over its syscall.
onRunEvent<Stop>("stopped", ({ reason, phobos }) => {
  const wentBack = phobos.step < (run.peek()?.progress.peek()?.step ?? 0);
  if (wentBack || (reason !== "step" && phobos.ending !== "finished")) silence();
});

run.subscribe(silence);
muted.subscribe(silence);

export function MuteButton(): VNode | null {
  if (!hasSounded.value) return null;
  return (
    <IconButton
      icon={muted.value ? VolumeX : Volume2}
      label="Mute"
      title={muted.value ? "The sound is off" : "Turn the sound off"}
      aria-pressed={muted.value}
      onClick={() => (muted.value = !muted.value)}
    />
  );
}
