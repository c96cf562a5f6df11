/** Going to a name's definition, listing its uses, renaming it, and the outline. */
import type { DocumentSymbol, Location, Range, WorkspaceEdit } from "vscode-languageserver-protocol";
import { notify } from "../../ui/notices";
import { load } from "../files/contents";
import type { TextFile } from "../files/text_file";
import { reveal } from "../reveal";
import { Picker, type Choice } from "../widgets/picker";
import { Prompt } from "../widgets/prompt";
import { popup } from "../widgets/popup";
import { applyEdit } from "./edits";
import { cursorOf, documentOf, nameOf, spanOf } from "./places";
import { ask } from "./server";

const noName = "Put the cursor on a label, a macro or an .eqv name first.";

/** By the protocol's SymbolKind. */
const symbolKinds: Record<number, string> = { 6: "macro", 12: "routine", 13: "data", 14: "constant" };

function goTo(name: string, { start }: Range): void {
  reveal(name, start.line + 1, start.character);
}

async function choiceOf({ uri, range }: Location): Promise<Choice> {
  const name = nameOf(uri);
  const number = range.start.line + 1;
  const doc = (await load(name))?.state.doc;
  const text = doc && number <= doc.lines ? doc.line(number).text : "";
  return { label: text.trim().replace(/\s+/g, " "), detail: `${name}:${number}`, choose: () => goTo(name, range) };
}

async function offer(label: string, places: Location[]): Promise<void> {
  const choices = await Promise.all(places.map(choiceOf));
  popup.value = <Picker label={label} choices={choices} />;
}

export async function goToDefinition(file: TextFile): Promise<void> {
  const places = [(await ask<Location | Location[] | null>("textDocument/definition", cursorOf(file))) ?? []].flat();
  const [first] = places;
  if (!first) notify(noName);
  else if (places.length === 1) goTo(nameOf(first.uri), first.range);
  else await offer(`Go to one of its ${places.length} definitions`, places);
}

export async function listUses(file: TextFile): Promise<void> {
  const params = { ...cursorOf(file), context: { includeDeclaration: true } };
  const places = await ask<Location[] | null>("textDocument/references", params);
  if (!places?.length) notify(noName);
  else await offer(`Go to a use of this name (${places.length} in all)`, places);
}

export async function rename(file: TextFile): Promise<void> {
  const cursor = cursorOf(file);
  const found = await ask<Range | { range: Range } | null>("textDocument/prepareRename", cursor);
  if (!found) return void notify(noName);
  const { from, to } = spanOf(file.state.doc, "range" in found ? found.range : found);
  const old = file.state.sliceDoc(from, to);

  async function submit(newName: string): Promise<void> {
    const edit = await ask<WorkspaceEdit | null>("textDocument/rename", { ...cursor, newName });
    const changed = edit ? await applyEdit(edit) : [];
    if (changed.length > 1)
      notify(`Renamed ${old} to ${newName} in ${changed.length} files. Undo takes it back in all of them.`);
  }

  popup.value = <Prompt label={`New name for ${old}`} value={old} action="Rename" submit={submit} />;
}

/** `symbols` is false for a file that is not assembly, which has only lines to go to. */
export async function goToLabel(file: TextFile, symbols: boolean): Promise<void> {
  const outline = symbols ? await ask<DocumentSymbol[]>("textDocument/documentSymbol", documentOf(file)) : [];
  const choiceOfSymbol = ({ name, kind, selectionRange }: DocumentSymbol, nested: boolean): Choice => ({
    label: name,
    detail: [symbolKinds[kind], `line ${selectionRange.start.line + 1}`].filter(Boolean).join(", "),
    nested,
    choose: () => goTo(file.name, selectionRange),
  });
  const choices = outline.flatMap((outer) => [
    choiceOfSymbol(outer, false),
    ...(outer.children ?? []).map((inner) => choiceOfSymbol(inner, true)),
  ]);
  const lineChoice = (typed: string) =>
    /^\d+$/.test(typed) ? { label: `Line ${typed}`, choose: () => reveal(file.name, Number(typed)) } : undefined;
  popup.value = <Picker label="Go to a label or a line number" choices={choices} choiceFor={lineChoice} />;
}
