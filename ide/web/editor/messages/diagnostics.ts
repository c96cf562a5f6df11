/** What the language server finds wrong in each file. */
import { effect, signal } from "@preact/signals";
import type { Diagnostic, Range } from "vscode-languageserver-protocol";
import { withProjectNames } from "../../engine/paths";
import { isForTests } from "../../projects/handout";
import { files } from "../../projects/project";
import { onTextChange } from "../files/text_file";
import { nameOf } from "../language/places";
import { published, workspace } from "../language/server";
import type { Message, Remark, Severity } from "./message";

export interface Problem extends Message {
  name: string;
  range: Range;
}

/** A line is wrong for most of the time that it is being typed, so problems wait for a pause. */
const pauseMs = 600;

const severities: Record<number, Severity> = { 1: "error", 2: "warning" };

/** In order of file and place. */
export const problems = signal<readonly Problem[]>([]);

/** The protocol has remarks without a place as further lines of the message. */
function remarkOf(line: string): Remark {
  const [lead = "", kind] = /^(?:(note|help): )?/.exec(line) ?? [];
  return { kind: (kind ?? "item") as Remark["kind"], text: line.slice(lead.length).trim() };
}

function problemOf(name: string, { message, range, severity, code, relatedInformation = [] }: Diagnostic): Problem {
  const [text = "", ...lines] = withProjectNames(message).split("\n");
  const related = relatedInformation.map(({ message, location: { uri, range } }): Remark => {
    return {
      kind: "note",
      text: withProjectNames(message),
      spot: { name: nameOf(uri), line: range.start.line + 1, column: range.start.character },
    };
  });
  const remarks = [...related, ...lines.map(remarkOf)];
  return { name, range, severity: severities[severity ?? 1] ?? "note", code: String(code), text, remarks };
}

function byPlace(a: Problem, b: Problem): number {
  return (
    a.name.localeCompare(b.name) ||
    a.range.start.line - b.range.start.line ||
    a.range.start.character - b.range.start.character
  );
}

/** Newer ones always follow those of an old version. */
function show(): void {
  const all = [...published.peek().values()];
  if (all.some(({ uri, version }) => version !== undefined && version !== workspace.getFile(uri)?.version)) return;
  const found = all.flatMap(({ uri, diagnostics }) => diagnostics.map((one) => problemOf(nameOf(uri), one)));
  // What the tests have may be only part of a program, whose other part is the student's.
  const isListed = ({ name }: Problem) => files.peek().has(name) && !isForTests(name, files.peek());
  problems.value = found.filter(isListed).sort(byPlace);
}

let typedAt = -Infinity;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows what is known now, without waiting for a pause in the typing. */
export function hurryProblems(): void {
  typedAt = -Infinity;
  clearTimeout(timer);
  show();
}

onTextChange((_, change) => {
  if (change.isUserEvent("input") || change.isUserEvent("delete")) typedAt = performance.now();
});

effect(() => {
  void published.value;
  timer = setTimeout(show, Math.max(0, typedAt + pauseMs - performance.now()));
  return () => clearTimeout(timer);
});
