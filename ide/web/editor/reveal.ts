/** Bringing a line of any file into the editor. */
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { files, openName } from "../projects/project";
import type { TextFile } from "./files/text_file";
import { watching } from "./following";

interface Destination {
  name: string;
  line: number;
  column?: number;
  takesCursor: boolean;
}

/** It waits here until its file is in the editor. */
const destination = signal<Destination | undefined>(undefined);

function headFor(wanted: Destination): void {
  if (!files.peek().has(wanted.name)) return;
  batch(() => {
    openName.value = wanted.name;
    destination.value = wanted;
  });
}

/** Opens a file with the focus and the cursor on a line, from 1. The column, from 0, is by default its first word's. */
export function reveal(name: string, line: number, column?: number): void {
  headFor({ name, line, column, takesCursor: true });
}

/** Opens a file and scrolls to a line. The focus and the cursor stay where they are. */
export function bringIntoView(name: string, line: number): void {
  headFor({ name, line, takesCursor: false });
}

/** A line that is near moves as little as will do, and one that is far off comes to the middle. */
function scrollingTo(view: EditorView, offset: number) {
  const { scrollTop, clientHeight } = view.scrollDOM;
  const margin = Math.min(2 * view.defaultLineHeight, clientHeight / 4);
  const { top } = view.lineBlockAt(offset);
  const near = top > scrollTop - margin && top < scrollTop + clientHeight + margin;
  return EditorView.scrollIntoView(offset, {
    y: near ? "nearest" : "center",
    yMargin: margin,
    xMargin: view.scrollDOM.clientWidth / 4,
  });
}

function arrive(view: EditorView, { line, column, takesCursor }: Destination): void {
  const { doc } = view.state;
  const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  const anchor = Math.min(to, from + (column ?? text.length - text.trimStart().length));
  view.dispatch({ selection: takesCursor ? { anchor } : undefined, effects: scrollingTo(view, anchor) });
  if (takesCursor) view.focus();
}

export function revealing(file: TextFile): Extension {
  return watching(
    () => destination.value,
    (view, wanted) => {
      if (wanted?.name !== file.name) return;
      destination.value = undefined;
      arrive(view, wanted);
    },
  );
}
