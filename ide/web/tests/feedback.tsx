/** The engine's lines of feedback, in which each place is a link into the editor. */
import "./feedback.css";
import type { ComponentChildren, VNode } from "preact";
import type { Note } from "../../engine/tests";
import { reveal } from "../editor/reveal";
import { nameOfEnginePath, withProjectNames } from "../engine/paths";
import { baseName } from "../projects/names";
import { files } from "../projects/project";
import { testedLineNow } from "./results";

/** Gives the line that a line of the text now means. */
type Locate = (name: string, line: number) => number;

/** A line of source under a message, or the marks under that. They only line up unwrapped. */
const quotation = /^ +\d* \| /;

function link(name: string, line: number, locate: Locate, text: string): VNode {
  return (
    <button type="button" class="link" onClick={() => reveal(name, locate(name, line))}>
      {text}
    </button>
  );
}

/** The project's file whose name ends `text`. A name may have spaces, and the `likely` file may lack its folder. */
function fileEnding(text: string, likely = ""): { name: string; start: number } | undefined {
  for (const { index: start } of text.matchAll(/(?<![^\s('"])\S/g)) {
    const written = text.slice(start);
    const name = written === baseName(likely) ? likely : written;
    if (files.peek().has(name)) return { name, start };
  }
  return undefined;
}

function withLinks(text: string, locate: Locate, likely?: string): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const { 0: numbers, 1: line, index } of text.matchAll(/:(\d+)(?::\d+)?/g)) {
    const file = fileEnding(text.slice(done, index), likely);
    if (!file) continue;
    const [start, end] = [done + file.start, index + numbers.length];
    parts.push(text.slice(done, start), link(file.name, Number(line), locate, text.slice(start, end)));
    done = end;
  }
  return [...parts, text.slice(done)];
}

/** A link to a note's place, if its text does not name that already. */
function unnamedPlace({ text, place }: Note): VNode | undefined {
  const name = place && nameOfEnginePath(place.path);
  if (!name || !files.peek().has(name) || text.includes(`:${place.line}`)) return undefined;
  return link(name, place.line, testedLineNow, `${name}:${place.line}`);
}

/** A note of one line, as prose. */
export function Sentence(note: Note): VNode {
  const likely = note.place && nameOfEnginePath(note.place.path);
  return (
    <>
      {withLinks(withProjectNames(note.text), testedLineNow, likely)} {unnamedPlace(note)}
    </>
  );
}

function linesOf(note: Note, locate: Locate): ComponentChildren[] {
  const likely = note.place && nameOfEnginePath(note.place.path);
  const lines = withProjectNames(note.text).replace(/\n$/, "").split("\n");
  const shown = lines.map((line) =>
    quotation.test(line) ? <div class="feedback-quotation">{line}</div> : <div>{withLinks(line, locate, likely)}</div>,
  );
  return [...shown, unnamedPlace(note)];
}

/** `current` says that the text is about the files as they are, and not as they were when the tests ran. */
export function Feedback({ notes, current }: { notes: Note[]; current?: boolean }): VNode {
  const locate: Locate = current ? (_, line) => line : testedLineNow;
  return <div class="feedback">{notes.flatMap((note) => linesOf(note, locate))}</div>;
}
