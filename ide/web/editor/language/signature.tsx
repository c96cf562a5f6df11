/** The form of the instruction or macro being typed. It goes as soon as the user does anything but type. */
import { StateEffect, StateField, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type { VNode } from "preact";
import type { SignatureHelp } from "vscode-languageserver-protocol";
import type { TextFile } from "../files/text_file";
import { asking } from "../following";
import { elementOf } from "../widgets/component";
import { cursorOf } from "./places";
import { ask } from "./server";

interface Hint {
  typing: boolean;
  tooltip: Tooltip | null;
}

const idle: Hint = { typing: false, tooltip: null };
const setHint = StateEffect.define<Hint>();

function typesWithinLine(edit: Transaction): boolean {
  const typed = edit.isUserEvent("input") || edit.isUserEvent("delete.backward");
  return typed && !edit.isUserEvent("input.paste") && edit.newDoc.lines === edit.startState.doc.lines;
}

const hint = StateField.define<Hint>({
  create: () => idle,
  update(shown, transaction) {
    if (typesWithinLine(transaction)) {
      const { tooltip } = shown;
      return { typing: true, tooltip: tooltip && { ...tooltip, pos: transaction.changes.mapPos(tooltip.pos) } };
    }
    if (transaction.docChanged || transaction.selection) return idle;
    const set = transaction.effects.find((effect) => effect.is(setHint));
    return set && shown.typing ? set.value : shown;
  },
  provide: (field) => showTooltip.from(field, ({ tooltip }) => tooltip),
});

function SignatureView({ signatures, activeSignature = 0, activeParameter = 0 }: SignatureHelp): VNode {
  const { label = "", parameters, documentation } = signatures[activeSignature] ?? {};
  const [from, to] = (parameters?.[activeParameter]?.label ?? [0, 0]) as [number, number];
  return (
    <>
      <code>
        {label.slice(0, from)}
        <b>{label.slice(from, to)}</b>
        {label.slice(to)}
      </code>
      {typeof documentation === "string" && <span>{documentation}</span>}
    </>
  );
}

export function signatureHint(file: TextFile): Extension {
  return [
    hint,
    EditorView.focusChangeEffect.of((_, focusing) => (focusing ? null : setHint.of(idle))),
    // An observer hears Escape even when suggestions that are on their way take it.
    EditorView.domEventObservers({
      keydown({ key }) {
        if (key === "Escape") file.dispatch({ effects: setHint.of(idle) });
      },
    }),
    asking({
      againAfter: () => false,
      async ask({ state }) {
        if (!state.field(hint).typing) return undefined;
        const help = await ask<SignatureHelp | null>("textDocument/signatureHelp", cursorOf(file));
        const line = state.doc.lineAt(state.selection.main.head);
        const tooltip = help && {
          pos: line.to - line.text.trimStart().length,
          above: true,
          create: () => ({ dom: elementOf(<SignatureView {...help} />, "editor-signature") }),
        };
        return { effects: setHint.of({ typing: true, tooltip }) };
      },
    }),
  ];
}
