/** What the editor can do. Its menu, its keys and the list of keys in Help all come from here. */
import { redo, toggleComment, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { clearBreakpoints } from "../run/breakpoints";
import { complain } from "../ui/notices";
import { askCondition, toggleBreakpoint } from "./debugging/breakpoints";
import type { TextFile } from "./files/text_file";
import { format } from "./language/edits";
import { goToDefinition, goToLabel, listUses, rename } from "./language/names";
import { isAssembly } from "./language/sync";
import { explainNext, offerFixes } from "./messages/underlines";

export interface EditorCommand {
  label: string;

  /** Spelt as for ui/shortcuts.ts. */
  key?: string;
  needsAssembly?: boolean;
  run: (file: TextFile, view: EditorView) => unknown;
}

function cursorLine({ state }: TextFile): number {
  return state.doc.lineAt(state.selection.main.head).number;
}

/** In the groups of the menu. */
export const commands: EditorCommand[][] = [
  [
    { label: "Undo", key: "Ctrl+Z", run: (_, view) => undo(view) },
    { label: "Redo", key: "Ctrl+Shift+Z", run: (_, view) => redo(view) },
    { label: "Find and replace", key: "Ctrl+F", run: (_, view) => openSearchPanel(view) },
    { label: "Comment or uncomment", key: "Ctrl+/", needsAssembly: true, run: (_, view) => toggleComment(view) },
    { label: "Tidy into columns", key: "Ctrl+Shift+F", needsAssembly: true, run: format },
  ],
  [
    { label: "Go to a label or line", key: "Ctrl+G", run: (file) => goToLabel(file, isAssembly(file.name)) },
    { label: "Go to the definition", key: "Ctrl+D", needsAssembly: true, run: goToDefinition },
    { label: "List the uses", key: "Ctrl+U", needsAssembly: true, run: listUses },
    { label: "Rename everywhere", key: "F2", needsAssembly: true, run: rename },
  ],
  [
    { label: "Next problem", key: "Ctrl+E", run: explainNext },
    { label: "Fix this line", key: "Ctrl+.", needsAssembly: true, run: offerFixes },
  ],
  [
    {
      label: "Set or remove a breakpoint",
      key: "Ctrl+B",
      run: (file) => toggleBreakpoint(file.name, cursorLine(file)),
    },
    {
      label: "Breakpoint with a condition",
      key: "Ctrl+Shift+B",
      run: (file) => askCondition(file.name, cursorLine(file)),
    },
    { label: "Remove all breakpoints", run: clearBreakpoints },
  ],
];

export function isUsable(command: EditorCommand, file: TextFile): boolean {
  return !command.needsAssembly || isAssembly(file.name);
}

/** A refusal is told to the user. */
export function perform(command: Pick<EditorCommand, "run">, file: TextFile): void {
  if (!file.view) return;
  file.view.focus();
  Promise.resolve(command.run(file, file.view)).catch(complain);
}
