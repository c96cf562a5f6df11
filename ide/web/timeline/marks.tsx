/** What happened along the run, drawn on the bar. */
import type { VNode } from "preact";
import type { Progress } from "../run/records";
import type { Scale } from "./scale";

/** In the order of drawing, so the last matters most. `top` and `bottom` are tenths of the bar's height. */
const kinds = [
  { name: "output", label: "Output", top: 7, bottom: 10 },
  { name: "file", label: "File written", top: 7, bottom: 10 },
  { name: "key", label: "Key", top: 0, bottom: 3 },
  { name: "input", label: "Input", top: 0, bottom: 3 },
  { name: "finding", label: "Warning", top: 0, bottom: 10 },
] as const;

export interface Mark {
  name: (typeof kinds)[number]["name"];
  label: string;
  step: number;
}

/** The most important come last. */
export function marksOf({ marks, first }: Progress): Mark[] {
  return kinds.flatMap(({ name, label }) =>
    marks[name].filter((step) => step >= first).map((step) => ({ name, label, step })),
  );
}

/** The nearest of the most important kind that has one within `distance` of a place on the bar. */
export function markNear(marks: Mark[], scale: Scale, fraction: number, distance: number): Mark | undefined {
  const away = (mark: Mark) => Math.abs(scale.fractionOf(mark.step) - fraction);
  const near = marks.filter((mark) => away(mark) <= distance);
  const best = near.filter(({ name }) => name === near.at(-1)?.name);
  return best.sort((a, b) => away(a) - away(b))[0];
}

export function Marks({ marks, scale }: { marks: Mark[]; scale: Scale }): VNode {
  return (
    <svg class="timeline-marks" viewBox="0 0 1000 10" preserveAspectRatio="none" aria-hidden="true">
      {kinds.map(({ name, top, bottom }) => {
        const lines = marks
          .filter((mark) => mark.name === name)
          .map(({ step }) => `M${(1000 * scale.fractionOf(step)).toFixed(1)} ${top}V${bottom}`);
        return <path key={name} data-kind={name} d={lines.join("") || undefined} />;
      })}
    </svg>
  );
}
