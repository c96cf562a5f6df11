/** Problems in the editor: underlined, named at the end of their line, and explained in a card on demand. */
import { forEachDiagnostic, setDiagnostics, setDiagnosticsEffect, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension, type Text, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { notify } from "../../ui/notices";
import { decorationLayer } from "../layers";
import type { TextFile } from "../files/text_file";
import { watching } from "../following";
import { offsetOf, positionOf, spanOf } from "../language/places";
import { reveal } from "../reveal";
import { elementOf } from "../widgets/component";
import { Picker } from "../widgets/picker";
import { popup } from "../widgets/popup";
import { Card, cardUnder, onEscape, remarkAfter } from "./cards";
import { problems, type Problem } from "./diagnostics";
import { applyFix, fixesOf, ProblemView } from "./fixes";

/** The problem whose line has its card open. */
const explained = signal<Problem | undefined>(undefined);

/** What is said of a line goes as soon as it is edited. */
function outlasts(offset: number, { changes, startState }: Transaction): boolean {
  const { from, to } = startState.doc.lineAt(offset);
  return !changes.touchesRange(from, to);
}

const layer = decorationLayer((shown, edit) => shown.update({ filter: (at) => outlasts(at, edit) }).map(edit.changes));

const dropEditedUnderlines = EditorState.transactionExtender.of((edit) => {
  if (!edit.docChanged) return null;
  const kept: Diagnostic[] = [];
  forEachDiagnostic(edit.startState, (underline, from, to) => {
    if (outlasts(from, edit)) kept.push({ ...underline, from: edit.changes.mapPos(from), to: edit.changes.mapPos(to) });
  });
  return { effects: setDiagnosticsEffect.of(kept) };
});

effect(() => {
  void problems.value;
  explained.value = undefined;
});

/** Goes to a problem, and opens its card. */
export function explain(problem: Problem): void {
  reveal(problem.name, problem.range.start.line + 1, problem.range.start.character);
  explained.value = { ...problem };
}

/** The one after the cursor, in this file or a later one, or else the first. */
export function explainNext(file: TextFile): void {
  const cursor = positionOf(file.state.doc, file.state.selection.main.head);
  const isAhead = ({ name, range: { start } }: Problem) =>
    (name.localeCompare(file.name) || start.line - cursor.line) > 0;
  const next = problems.value.find(isAhead) ?? problems.value[0];
  if (next) explain(next);
  else notify("There are no problems.");
}

export async function offerFixes(file: TextFile): Promise<void> {
  const { line } = positionOf(file.state.doc, file.state.selection.main.head);
  const here = problems.value.filter(({ name, range }) => name === file.name && range.start.line === line);
  const choicesOf = async (problem: Problem) =>
    (await fixesOf(problem)).map((fix) => ({ label: fix.title, choose: () => applyFix(problem, fix) }));
  const choices = (await Promise.all(here.map(choicesOf))).flat();
  if (choices.length > 0) popup.value = <Picker label="Choose a fix" choices={choices} />;
  else if (here[0]) explain(here[0]);
  else notify("This line has no problem to fix.");
}

function underlineOf(doc: Text, problem: Problem): Diagnostic {
  return {
    ...spanOf(doc, problem.range),
    severity: problem.severity === "note" ? "info" : problem.severity,
    message: problem.text,
    renderMessage: () => elementOf(<ProblemView problem={problem} />, "editor-problem"),
  };
}

function decorationsOf(view: EditorView, own: Problem[], open?: Problem): DecorationSet {
  const { doc } = view.state;
  const close = () => {
    closeCard();
    view.focus();
  };
  const lines = [...new Set(own.map(({ range }) => range.start.line))].flatMap((number) => {
    const all = own.filter(({ range }) => range.start.line === number);
    const worst = all.find(({ severity }) => severity === "error") ?? all[0];
    const line = doc.lineAt(offsetOf(doc, { line: number, character: 0 }));
    if (!worst) return [];
    if (open?.name !== worst.name || open.range.start.line !== number)
      return remarkAfter(line, worst, () => explain(worst));
    const views = all.map((problem) => <ProblemView problem={problem} />);
    return cardUnder(
      line,
      open,
      <Card label="Problem" severity={worst.severity} close={close}>
        {views}
      </Card>,
    );
  });
  return Decoration.set(lines, true);
}

function closeCard(): void {
  explained.value = undefined;
}

export function underlines(file: TextFile): Extension {
  return [
    layer.field,
    dropEditedUnderlines,
    watching(
      () => ({ own: problems.value.filter(({ name }) => name === file.name), open: explained.value }),
      (view, { own, open }) => {
        const underlined = own.map((problem) => underlineOf(view.state.doc, problem));
        view.dispatch(setDiagnostics(view.state, underlined), {
          effects: layer.set.of(decorationsOf(view, own, open)),
        });
      },
    ),
    onEscape(closeCard),
  ];
}
