/** Applies the server's edits. One that changes several files is undone and redone in all of them together. */
import { invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import { getIndentUnit, indentUnit } from "@codemirror/language";
import { StateEffect, type Extension, type Text } from "@codemirror/state";
import type { TextDocumentEdit, TextEdit, WorkspaceEdit } from "vscode-languageserver-protocol";
import { notify } from "../../ui/notices";
import { load, textFile } from "../files/contents";
import { onTextChange, type TextFile } from "../files/text_file";
import { documentOf, nameOf, positionOf, spanOf, uriOf } from "./places";
import { ask, workspace } from "./server";

interface Part {
  file: TextFile;
  before: Text;
  after: Text;
}

/** Rides in the history with each part of an edit. */
const jointEdit = StateEffect.define<{ parts: Part[]; undone: boolean }>();

export const jointUndo: Extension = invertedEffects.of(({ effects }) =>
  effects
    .filter((effect) => effect.is(jointEdit))
    .map(({ value }) => jointEdit.of({ ...value, undone: !value.undone })),
);

function changesOf(file: TextFile, edits: TextEdit[]) {
  return file.state.changes(edits.map(({ range, newText }) => ({ ...spanOf(file.state.doc, range), insert: newText })));
}

/** Gives the files that it changed. If one has changed since the edit was made, it rejects and changes none. */
export async function applyEdit(edit: WorkspaceEdit): Promise<TextFile[]> {
  const wanted = (edit.documentChanges ?? []) as TextDocumentEdit[];
  const loaded = await Promise.all(wanted.map(({ textDocument }) => load(nameOf(textDocument.uri))));
  const plan = wanted.map(({ textDocument: { uri, version }, edits }, i) => {
    const file = loaded[i];
    if (!file) throw new Error(`${nameOf(uri)} cannot be edited here`);
    if (version !== null && version !== workspace.getFile(uriOf(file.name))?.version) {
      throw new Error(`${file.name} has just changed, so please try again`);
    }
    return { file, changes: changesOf(file, edits) };
  });
  const parts = plan.map(({ file, changes }) => ({
    file,
    before: file.state.doc,
    after: changes.apply(file.state.doc),
  }));
  for (const { file, changes } of plan) {
    file.dispatch({ changes, effects: jointEdit.of({ parts, undone: false }), annotations: isolateHistory.of("full") });
  }
  return parts.map(({ file }) => file);
}

function followInOthers(first: TextFile, parts: Part[], undone: boolean): void {
  for (const { file, before, after } of parts) {
    const [from, to] = undone ? [after, before] : [before, after];
    if (file === first || file.state.doc.eq(to)) continue;
    if (file.state.doc.eq(from) && textFile(file.name) === file) {
      (undone ? undo : redo)({ state: file.state, dispatch: (transaction) => file.apply([transaction]) });
    } else {
      notify(`${file.name} has changed since, so it was left as it is.`);
    }
  }
}

onTextChange((file, change) => {
  const joint = change.effects.find((effect) => effect.is(jointEdit))?.value;
  const byHistory = change.isUserEvent("undo") || change.isUserEvent("redo");
  if (joint && byHistory && file.view) followInOthers(file, joint.parts, joint.undone);
});

/** Puts the selected lines into columns, or else the whole file. */
export async function format(file: TextFile): Promise<void> {
  const { state } = file;
  const { from, to, empty } = state.selection.main;
  const options = { tabSize: getIndentUnit(state), insertSpaces: state.facet(indentUnit) !== "\t" };
  const range = {
    start: positionOf(state.doc, empty ? 0 : from),
    end: positionOf(state.doc, empty ? state.doc.length : to),
  };
  const edits = await ask<TextEdit[]>("textDocument/rangeFormatting", { ...documentOf(file), range, options });
  if (file.state.doc !== state.doc || textFile(file.name) !== file) return;
  if (edits.length === 0) notify("It is in columns already.");
  else file.dispatch({ changes: changesOf(file, edits), annotations: isolateHistory.of("full") });
}
