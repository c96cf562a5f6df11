/** Suggested words. Tab takes one, and Enter always ends the line. */
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  selectedCompletion,
  type Completion,
  type CompletionSource,
} from "@codemirror/autocomplete";
import { serverCompletionSource } from "@codemirror/lsp-client";
import { Prec, type Extension } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";

/** After a word that is whole already, Tab is only a tab. */
const takeSuggestion: Command = (view) => {
  const label = selectedCompletion(view.state)?.label;
  const typed = view.state.wordAt(view.state.selection.main.head);
  if (label !== undefined && label !== view.state.sliceDoc(typed?.from ?? 0, typed?.to ?? 0))
    return acceptCompletion(view);
  closeCompletion(view);
  return false;
};

/** The detail does not repeat the word, and of words that match alike those without a dot come first. */
function tidied(option: Completion): Completion {
  const { label, detail = "" } = option;
  const rest = `${detail} `.startsWith(`${label} `) ? detail.slice(label.length) : detail;
  return { ...option, displayLabel: undefined, detail: rest, boost: label.includes(".") ? -1 : 0 };
}

const suggestions: CompletionSource = async (context) => {
  const result = await serverCompletionSource(context);
  return result && { ...result, options: result.options.map(tidied) };
};

export const completion: Extension = [
  autocompletion({ override: [suggestions], defaultKeymap: false, icons: false, interactionDelay: 0 }),
  Prec.highest(
    keymap.of([...completionKeymap.filter(({ key }) => key !== "Enter"), { key: "Tab", run: takeSuggestion }]),
  ),
];
