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
import { run } from "../../run/run";
import { watching } from "../following";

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

const isLabel = ({ type }: Completion) => type === "function" || type === "property";

/** A label may be used before it is written, so where one can stand the word as typed comes first, and Tab keeps it. */
function withTyped(options: Completion[], typed: string): Completion[] {
  const alike = options.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
  if (alike.length === 0 || alike.some(({ label }) => label === typed)) return alike;
  return [{ label: typed, detail: "as typed" }, ...alike];
}

const suggestions: CompletionSource = async (context) => {
  const result = await serverCompletionSource(context);
  if (!result) return null;
  const options = result.options.map(tidied);
  const typed = context.state.sliceDoc(result.from, context.pos);
  if (!options.some(isLabel)) return { ...result, options };
  return { ...result, options: /^\w/.test(typed) ? withTyped(options, typed) : options, validFor: undefined };
};

export const completion: Extension = [
  autocompletion({ override: [suggestions], defaultKeymap: false, icons: false, interactionDelay: 0 }),
  watching(() => run.value, closeCompletion),
  Prec.highest(
    keymap.of([...completionKeymap.filter(({ key }) => key !== "Enter"), { key: "Tab", run: takeSuggestion }]),
  ),
];
