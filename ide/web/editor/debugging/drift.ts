/** A run speaks of the lines as they were at its launch. This finds where edits have taken them since. */
import type { ChangeDesc, Text } from "@codemirror/state";
import { effect, signal } from "@preact/signals";
import { run } from "../../run/run";
import { onTextChange } from "../files/text_file";

interface Drift {
  before: Text;
  after: Text;
  changes: ChangeDesc;
}

const drifts = signal<ReadonlyMap<string, Drift>>(new Map());

effect(() => {
  void run.value;
  drifts.value = new Map();
});

onTextChange(({ name }, { startState, newDoc, changes }) => {
  if (!run.peek()) return;
  const known = drifts.peek().get(name);
  const drift = {
    before: known?.before ?? startState.doc,
    after: newDoc,
    changes: known?.changes.composeDesc(changes) ?? changes,
  };
  drifts.value = new Map(drifts.peek()).set(name, drift);
});

/** A line goes where its first word does. */
export function lineAfter({ before, after, changes }: Drift, number: number): number {
  const { from, text } = before.line(Math.min(number, before.lines));
  return after.lineAt(changes.mapPos(from + text.length - text.trimStart().length, 1)).number;
}

export function lineNow(name: string, number: number): number {
  const drift = drifts.value.get(name);
  return drift ? lineAfter(drift, number) : number;
}
