/** Tab and Enter for a language that is written in columns. */
import { indentLess, indentMore } from "@codemirror/commands";
import { indentString, indentUnit, getIndentUnit } from "@codemirror/language";
import { countColumn, EditorSelection, EditorState, type Extension, type Text } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";

/** As in MARS, so that its users' files line up. */
const tabSize = 8;
const linesSampled = 200;

/** A line's indentation, then any label with the blanks after it. */
const lineOpening = /^([ \t]*)([\p{L}\w.$]+:[ \t]*)?/u;

/** Follows the file's first indented line. */
function unitOf(doc: Text): string {
  for (const line of doc.iterLines(1, Math.min(doc.lines, linesSampled) + 1)) {
    const blanks = /^(\t| {2,})[^\s#]/.exec(line)?.[1];
    if (blanks) return blanks.slice(0, tabSize);
  }
  return "\t";
}

const tabToNextStop: Command = (view) => {
  const { state } = view;
  if (state.selection.ranges.some((range) => !range.empty)) return indentMore(view);
  const width = getIndentUnit(state);
  const changes = state.changeByRange(({ head }) => {
    const column = countColumn(state.sliceDoc(state.doc.lineAt(head).from, head), tabSize);
    const insert = state.facet(indentUnit) === "\t" ? "\t" : " ".repeat(width - (column % width));
    return { changes: { from: head, insert }, range: EditorSelection.cursor(head + insert.length) };
  });
  view.dispatch(changes, { scrollIntoView: true, userEvent: "input" });
  return true;
};

/** What puts a new line under the statement of the text before it. */
function indentationAfter(state: EditorState, before: string): string {
  const [opening = "", blanks = "", label] = lineOpening.exec(before) ?? [];
  if (!label) return blanks;
  if (/^(#|$)/.test(before.slice(opening.length))) return blanks + state.facet(indentUnit);
  return indentString(state, countColumn(opening, tabSize));
}

const endLine: Command = (view) => {
  const { state } = view;
  const changes = state.changeByRange(({ from, to }) => {
    const line = state.doc.lineAt(from);
    const before = state.sliceDoc(line.from, from);
    const insert = "\n" + indentationAfter(state, before);
    const start = before.trim() === "" ? line.from : from; // a blank line keeps no blanks
    return { changes: { from: start, to, insert }, range: EditorSelection.cursor(start + insert.length) };
  });
  view.dispatch(changes, { scrollIntoView: true, userEvent: "input" });
  return true;
};

function indentationOfLabelAbove(doc: Text, lineNumber: number): string {
  for (let number = lineNumber - 1; number >= Math.max(1, lineNumber - linesSampled); number--) {
    const [, blanks = "", label] = lineOpening.exec(doc.line(number).text) ?? [];
    if (label) return blanks;
  }
  return "";
}

/** The colon that makes a word a label also moves it out, under the label above. */
const outdentLabel = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  if (text !== ":" || from !== line.to || to !== from || view.state.selection.ranges.length > 1) return false;
  const [opening, blanks = "", label] = lineOpening.exec(line.text + text) ?? [];
  const wanted = indentationOfLabelAbove(view.state.doc, line.number);
  if (!label || opening !== line.text + text || countColumn(wanted, tabSize) >= countColumn(blanks, tabSize)) {
    return false;
  }
  const insert = wanted + label;
  view.dispatch({
    changes: [
      { from: line.from, to: line.from + blanks.length, insert: wanted },
      { from, insert: text },
    ],
    selection: { anchor: line.from + insert.length },
    userEvent: "input.type",
  });
  return true;
});

export const indentation: Extension = [
  EditorState.tabSize.of(tabSize),
  indentUnit.compute(["doc"], (state) => unitOf(state.doc)),
  outdentLabel,
  keymap.of([
    { key: "Tab", run: tabToNextStop, shift: indentLess },
    { key: "Enter", run: endLine, shift: endLine },
  ]),
];
