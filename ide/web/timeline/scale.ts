/**
 * Where each step of a run lies on the bar, from 0 to 1. A game may spend most of its instructions on a title
 * screen and most of its time asleep between frames, so both count.
 */
import type { Progress } from "../run/records";

/** What a millisecond of sleep is worth: the steps that a game runs in one. */
const stepsPerMs = 1000;

/** However long the sleeps, the steps alone get this much of the bar. */
const leastShareOfSteps = 0.25;

type Point = { step: number; fraction: number };

export class Scale {
  private readonly points: Point[];

  constructor({ first, furthest, sleeps }: Pick<Progress, "first" | "furthest" | "sleeps">) {
    const inRange = sleeps.filter(([step]) => step > first && step < furthest);
    const startMs = inRange[0]?.[1] ?? 0;
    const sleptMs = (inRange.at(-1)?.[1] ?? 0) - startMs;
    const steps = Math.max(1, furthest - first);
    const shareOfSteps = Math.max(leastShareOfSteps, steps / (steps + sleptMs * stepsPerMs));
    const between = inRange.map(([step, ms]) => ({
      step,
      fraction: (shareOfSteps * (step - first)) / steps + ((1 - shareOfSteps) * (ms - startMs)) / Math.max(1, sleptMs),
    }));
    this.points = [{ step: first, fraction: 0 }, ...between, { step: furthest, fraction: 1 }];
  }

  fractionOf(step: number): number {
    return this.convert(step, "step", "fraction");
  }

  stepAt(fraction: number): number {
    return Math.round(this.convert(fraction, "fraction", "step"));
  }

  /** Beyond an end, it gives the end. */
  private convert(value: number, from: keyof Point, to: keyof Point): number {
    let before: Point | undefined;
    for (const point of this.points) {
      if (value <= point[from]) {
        if (!before) return point[to];
        return before[to] + ((point[to] - before[to]) * (value - before[from])) / (point[from] - before[from]);
      }
      before = point;
    }
    return before?.[to] ?? 0;
  }
}
