/** The one CodeMirror view, which shows each file in turn. */
import { EditorState, StateEffect, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { bare } from "./features";
import type { TextFile } from "./files/text_file";

let shown: TextFile | undefined;

export const view: EditorView = new EditorView({
  extensions: bare,
  dispatchTransactions: (transactions) => (shown ? shown.apply(transactions) : view.update(transactions)),
});

/** Each file keeps its history, its cursor and its scroll. */
export function show(file: TextFile, features: Extension): void {
  const effects = StateEffect.reconfigure.of(features);
  if (file === shown) return view.dispatch({ effects });
  putAway();
  shown = file;
  file.view = view;
  file.state = file.state.update({ effects }).state;
  view.setState(file.state);
  view.scrollDOM.scrollTo(0, 0);
  if (file.scroll) view.dispatch({ effects: file.scroll });
}

export function showNothing(): void {
  putAway();
  view.setState(EditorState.create({ extensions: bare }));
}

function putAway(): void {
  if (!shown) return;
  shown.scroll = view.scrollSnapshot();
  shown.view = undefined;
  shown = undefined;
}
