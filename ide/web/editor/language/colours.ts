/** Colours from the server's semantic tokens, and the marks on the other uses of the name at the cursor. */
import { RangeSetBuilder, type Extension, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet } from "@codemirror/view";
import type { DocumentHighlight, SemanticTokens } from "vscode-languageserver-protocol";
import { decorationLayer } from "../layers";
import type { TextFile } from "../files/text_file";
import { asking, linesInReach } from "../following";
import { cursorOf, documentOf, offsetOf, spanOf } from "./places";
import { ask, client } from "./server";

const numbersInToken = 5;

/** A picture's data may be one line of many thousand numbers, which would be slow to colour. */
const mostColumnsColoured = 2000;

const tokens = decorationLayer();
const uses = decorationLayer();
const useMark = Decoration.mark({ class: "editor-use" });

/** What is typed at the end of a token has its colour until the server answers, so nothing flickers. */
function markOf(type: number, modifiers: number): Decoration {
  const legend = client.serverCapabilities?.semanticTokensProvider?.legend;
  const names = [
    legend?.tokenTypes[type],
    ...(legend?.tokenModifiers.filter((_, bit) => modifiers & (1 << bit)) ?? []),
  ];
  return Decoration.mark({ class: names.map((name) => `token-${name}`).join(" "), inclusiveEnd: true });
}

function decorationsOf(doc: Text, data: number[]): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  const place = { line: 0, character: 0 };
  for (let i = 0; i < data.length; i += numbersInToken) {
    const [lines = 0, characters = 0, length = 0, type = 0, modifiers = 0] = data.slice(i, i + numbersInToken);
    place.line += lines;
    place.character = lines > 0 ? characters : place.character + characters;
    if (place.character > mostColumnsColoured) continue;
    const from = offsetOf(doc, place);
    builder.add(from, from + length, markOf(type, modifiers));
  }
  return builder.finish();
}

export function colours(file: TextFile): Extension {
  return [
    tokens.field,
    asking({
      againAfter: (update) => update.viewportMoved,
      async ask(view) {
        const { doc } = view.state;
        const params = { ...documentOf(file), range: linesInReach(view) };
        const { data } = await ask<SemanticTokens>("textDocument/semanticTokens/range", params);
        return { effects: tokens.set.of(decorationsOf(doc, data)) };
      },
    }),
  ];
}

export function markedUses(file: TextFile): Extension {
  return [
    uses.field,
    asking({
      againAfter: (update) => update.selectionSet,
      async ask({ state: { doc, selection } }) {
        const found = selection.main.empty
          ? await ask<DocumentHighlight[] | null>("textDocument/documentHighlight", cursorOf(file))
          : null;
        const spans = found && found.length > 1 ? found.map(({ range }) => spanOf(doc, range)) : [];
        return {
          effects: uses.set.of(
            Decoration.set(
              spans.map(({ from, to }) => useMark.range(from, to)),
              true,
            ),
          ),
        };
      },
    }),
  ];
}
