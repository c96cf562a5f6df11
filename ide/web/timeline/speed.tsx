/** How fast a program runs. It can be changed while one does. */
import "./speed.css";
import { signal } from "@preact/signals";
import { Gauge } from "lucide-preact";
import type { VNode } from "preact";
import { settings } from "../projects/project";
import { run } from "../run/run";
import { complain } from "../ui/notices";

/** As the setting of that name. Undefined leaves it to the project's settings, or else to the engine. */
export const speed = signal<string | number | undefined>(undefined);

interface Notch {
  value: typeof speed.value;
  label: string;
  meaning: string;
}

function perSecond(value: number): Notch {
  const number = value.toLocaleString("en");
  return { value, label: `${number}/s`, meaning: `${number} ${value === 1 ? "instruction" : "instructions"} a second` };
}

const automatic: Notch = {
  value: undefined,
  label: "Auto",
  meaning: "Full speed, but a game that reads keys runs as fast as in MARS",
};

const notches: Notch[] = [
  ...[1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000].map(perSecond),
  { value: "mars", label: "As MARS", meaning: "About as fast as MARS: a million instructions a second" },
  automatic,
  { value: "max", label: "No limit", meaning: "Full speed, even for a game" },
];

function choose(index: number): void {
  speed.value = notches[index]?.value;
  run
    .peek()
    ?.request("phobos/speed", { speed: speed.value ?? settings.peek().speed })
    .catch(complain);
}

function describe(notch: Notch): Notch {
  const set = settings.value.speed;
  if (notch !== automatic || !set) return notch;
  return { ...notch, label: "As set", meaning: `The speed in this project's settings: ${set}` };
}

export function SpeedSlider(): VNode {
  const index = notches.findIndex(({ value }) => value === speed.value);
  const { label, meaning } = describe(notches[index] ?? automatic);
  return (
    <label class="speed" title={`Speed: ${meaning}`}>
      <Gauge aria-hidden="true" />
      <input
        type="range"
        aria-label="Speed"
        aria-valuetext={meaning}
        max={notches.length - 1}
        value={index}
        onInput={(event) => choose(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true" data-usual={speed.value === undefined}>
        {label}
      </span>
    </label>
  );
}
