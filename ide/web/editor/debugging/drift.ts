/** A run speaks of the lines as they were at its launch. This finds where edits have taken them since. */
import type { ChangeDesc, Text } from "@codemirror/state";
import { signal, type ReadonlySignal } from "@preact/signals";
import { run } from "../../run/run";
import { onTextChange } from "../files/text_file";

interface Drift {
  before: Text;
  after: Text;
  changes: ChangeDesc;
}

/** A line goes where its first word does. */
export function lineAfter({ before, after, changes }: Drift, number: number): number {
  const { from, text } = before.line(Math.min(number, before.lines));
  return after.lineAt(changes.mapPos(from + text.length - text.trimStart().length, 1)).number;
}

/** Gives a function that finds where a line is now, given where it was when `epoch` got its value. */
export function followLines(epoch: ReadonlySignal<object | undefined>): (name: string, number: number) => number {
  const drifts = signal<ReadonlyMap<string, Drift>>(new Map());
  epoch.subscribe(() => (drifts.value = new Map()));

  onTextChange(({ name }, { startState, newDoc, changes }) => {
    if (!epoch.peek()) return;
    const known = drifts.peek().get(name);
    const drift = {
      before: known?.before ?? startState.doc,
      after: newDoc,
      changes: known?.changes.composeDesc(changes) ?? changes,
    };
    drifts.value = new Map(drifts.peek()).set(name, drift);
  });

  return (name, number) => {
    const drift = drifts.value.get(name);
    return drift ? lineAfter(drift, number) : number;
  };
}

export const lineNow = followLines(run);
