/** Suggested words. Tab takes one, and Enter always ends the line. */
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { serverCompletionSource } from "@codemirror/lsp-client";
import { Prec, type Extension } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";

/** After a word that is whole already, Tab is only a tab. */
const takeSuggestion: Command = (view) => {
  const label = selectedCompletion(view.state)?.label;
  const typed = view.state.wordAt(view.state.selection.main.head);
  if (label !== undefined && label !== view.state.sliceDoc(typed?.from ?? 0, typed?.to ?? 0)) return acceptCompletion(view);
  closeCompletion(view);
  return false;
};

export const completion: Extension = [
  autocompletion({ override: [serverCompletionSource], defaultKeymap: false, icons: false, interactionDelay: 0 }),
  Prec.highest(keymap.of([...completionKeymap.filter(({ key }) => key !== "Enter"), { key: "Tab", run: takeSuggestion }])),
];
