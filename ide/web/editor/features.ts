/** All that the editor does with a file, as CodeMirror's extensions. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { hoverTooltips } from "@codemirror/lsp-client";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  placeholder,
  tooltips,
  type KeyBinding,
} from "@codemirror/view";
import { styleNonce } from "../ui/nonce";
import { commands, isUsable, perform } from "./commands";
import { machineCode } from "./debugging/machine_code";
import { margin } from "./debugging/margin";
import { troubleCard } from "./debugging/trouble";
import { valueTooltips } from "./debugging/values";
import type { TextFile } from "./files/text_file";
import { indentation } from "./indentation";
import { colours, markedUses } from "./language/colours";
import { completion } from "./language/completion";
import { jointUndo } from "./language/edits";
import { goToDefinition } from "./language/names";
import { uriOf } from "./language/places";
import { client } from "./language/server";
import { signatureHint } from "./language/signature";
import { underlines } from "./messages/underlines";
import { revealing } from "./reveal";

const searchPhrases = {
  next: "Next",
  previous: "Previous",
  "match case": "Match case",
  "by word": "Whole word",
  regexp: "Pattern",
  replace: "Replace",
  "replace all": "Replace all",
  close: "Close",
};

function bindingsFor(file: TextFile): KeyBinding[] {
  return commands.flat().map((command) => ({
    key: command.key
      ?.replace("Ctrl", "Mod")
      .replaceAll("+", "-")
      .replace(/-[A-Z]$/, (letter) => letter.toLowerCase()),
    scope: "editor search-panel",
    run() {
      if (isUsable(command, file)) perform(command, file);
      return true;
    },
  }));
}

function definitionOnClick(file: TextFile): Extension {
  return EditorView.domEventHandlers({
    mousedown(event, view) {
      const anchor = view.posAtCoords(event);
      if (!(event.ctrlKey || event.metaKey) || event.button !== 0 || anchor === null) return false;
      view.dispatch({ selection: { anchor } });
      perform({ run: goToDefinition }, file);
      return true;
    },
  });
}

/** A dropped file joins the project, and CodeMirror would paste its text as well. */
const leaveDroppedFiles = EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) });

function languageFeatures(file: TextFile): Extension {
  return [
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, wordChars: "$%." }]),
    client.plugin(uriOf(file.name), "mips"),
    placeholder("Write your program here."),
    colours(file),
    markedUses(file),
    completion,
    signatureHint(file),
    valueTooltips,
    hoverTooltips(),
    definitionOnClick(file),
  ];
}

/** What the editor needs even before it has a file. */
export const bare: Extension = EditorView.cspNonce.of(styleNonce);

export function featuresFor(file: TextFile, { assembly, listing }: { assembly: boolean; listing: boolean }): Extension {
  return [
    bare,
    EditorView.contentAttributes.of({ "aria-label": file.name, "aria-describedby": "editor-way-out", tabindex: "0" }),
    EditorState.phrases.of(searchPhrases),
    history(),
    jointUndo,
    leaveDroppedFiles,
    drawSelection(),
    highlightSpecialChars(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    tooltips({ position: "fixed" }),
    search({ top: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 40, xMargin: 150 }) }),
    keymap.of(bindingsFor(file)),
    assembly && listing ? machineCode(file) : [],
    margin(file),
    assembly ? languageFeatures(file) : [],
    underlines(file),
    troubleCard(file),
    revealing(file),
    indentation,
    keymap.of([...searchKeymap, ...historyKeymap, ...defaultKeymap]),
  ];
}
