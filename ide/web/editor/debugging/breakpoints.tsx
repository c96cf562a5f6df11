/** Setting breakpoints, and keeping each with its line through edits. */
import type { Line, Transaction } from "@codemirror/state";
import { breakpoints, setBreakpoints, type Breakpoint } from "../../run/breakpoints";
import { onRename } from "../files/contents";
import { onTextChange } from "../files/text_file";
import { popup } from "../widgets/popup";
import { Prompt } from "../widgets/prompt";
import { lineAfter } from "./drift";

export function breakpointsOf(name: string): readonly Breakpoint[] {
  return breakpoints.value.get(name) ?? [];
}

function othersThan(name: string, line: number): Breakpoint[] {
  return breakpointsOf(name).filter((breakpoint) => breakpoint.line !== line);
}

export function toggleBreakpoint(name: string, line: number): void {
  const others = othersThan(name, line);
  setBreakpoints(name, others.length < breakpointsOf(name).length ? others : [...others, { line }]);
}

export function askCondition(name: string, line: number, refusal?: string): void {
  const known = breakpointsOf(name).find((breakpoint) => breakpoint.line === line);
  popup.value = (
    <Prompt
      key={line}
      refusal={refusal}
      label={`Stop at line ${line} only if`}
      value={known?.condition ?? ""}
      hint="For example, $t0 == 5 && $a0 < 0. Leave it empty to stop every time."
      action="Set"
      submit={(condition) =>
        setBreakpoints(name, [...othersThan(name, line), { line, condition: condition || undefined }])
      }
    />
  );
}

/** Whether all of a line's words went, together with one of the breaks beside it. */
function removes({ changes }: Transaction, line: Line): boolean {
  const firstWord = line.to - line.text.trimStart().length;
  let removed = false;
  changes.iterChangedRanges(
    (from, to) => (removed ||= from <= firstWord && to >= line.to && (from < line.from || to > line.to)),
  );
  return removed;
}

/** Where an edit that took a line out put it in again, as moving lines or pasting over the file does. */
function twinOf({ changes, newDoc }: Transaction, line: Line): number | undefined {
  const twins: number[] = [];
  changes.iterChangedRanges((_fromBefore, _toBefore, from, to) => {
    const last = newDoc.lineAt(to).number;
    for (let number = newDoc.lineAt(from).number; from < to && number <= last; number++) {
      if (newDoc.line(number).text.trim() === line.text.trim()) twins.push(number);
    }
  });
  return twins.sort((a, b) => Math.abs(a - line.number) - Math.abs(b - line.number))[0];
}

/** Undefined if the line has gone. */
function follow(edit: Transaction, number: number): number | undefined {
  const before = edit.startState.doc;
  if (number > before.lines) return undefined;
  if (removes(edit, before.line(number))) return twinOf(edit, before.line(number));
  return lineAfter({ before, after: edit.newDoc, changes: edit.changes }, number);
}

onTextChange(({ name }, edit) => {
  const before = breakpointsOf(name);
  const moved = before.flatMap((breakpoint) => {
    const line = follow(edit, breakpoint.line);
    return line === undefined ? [] : { ...breakpoint, line };
  });
  const after = [...new Map(moved.map((breakpoint) => [breakpoint.line, breakpoint])).values()];
  if (before.some(({ line }, i) => line !== after[i]?.line)) setBreakpoints(name, after);
});

onRename((from, to) => {
  setBreakpoints(to, breakpointsOf(from));
  setBreakpoints(from, []);
});
