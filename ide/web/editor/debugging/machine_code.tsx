/** Beside each line, the address, the word and the basic form of every instruction that it became. */
import "./machine_code.css";
import { RangeSet, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { run } from "../../run/run";
import { decorationLayer, markerLayer } from "../layers";
import type { TextFile } from "../files/text_file";
import { asking, linesInReach } from "../following";
import { documentOf } from "../language/places";
import { ask } from "../language/server";
import { showsMachineCode } from "../listing";
import { elementOf } from "../widgets/component";

interface ListedLine {
  line: number;
  words?: { address: number; word: number; text: string }[];
  omitted?: number;
  data?: { address: number; size: number };
}

interface Row {
  address: string;
  word: string;
  text: string;
  kind?: "current" | "aside";
}

/** After an edit, the run's addresses are no longer those of the text. */
const pc = computed(() => {
  const current = run.value;
  return current?.stale.value || current?.status.value === "ended" ? undefined : current?.place.value?.address;
});

function hex(value: number): string {
  return value.toString(16).padStart(8, "0");
}

function rowsOf({ words = [], omitted, data }: ListedLine, at?: number): Row[] {
  if (data)
    return [
      { address: hex(data.address), word: "", text: data.size === 1 ? "1 byte" : `${data.size} bytes`, kind: "aside" },
    ];
  const rows = words.map(({ address, word, text }): Row => {
    return { address: hex(address), word: hex(word), text, kind: address === at ? "current" : undefined };
  });
  if (omitted) rows.push({ address: "", word: "", text: `and ${omitted} more`, kind: "aside" });
  return rows;
}

function RowView({ address, word, text, kind }: Row): VNode {
  return (
    <div class="machine-row" data-kind={kind}>
      <span>{address}</span> <span>{word}</span> <span title={text}>{text}</span>
    </div>
  );
}

class Rows extends GutterMarker {
  constructor(private readonly rows: Row[]) {
    super();
  }

  override eq(other: Rows): boolean {
    return JSON.stringify(other.rows) === JSON.stringify(this.rows);
  }

  override toDOM(): Node {
    return elementOf(<>{this.rows.map(RowView)}</>, "machine-rows");
  }
}

const heights = decorationLayer();
const markers = markerLayer();

/** A line grows to the height of its rows. */
function effectsFor(doc: Text, lines: ListedLine[], at?: number) {
  const all = lines.map((listed) => ({ from: doc.line(listed.line + 1).from, rows: rowsOf(listed, at) }));
  const height = (count: number) =>
    Decoration.line({ class: "machine-line", attributes: { style: `--rows: ${count}` } });
  return [
    markers.set.of(RangeSet.of(all.map(({ from, rows }) => new Rows(rows).range(from)))),
    heights.set.of(Decoration.set(all.map(({ from, rows }) => height(rows.length).range(from)))),
  ];
}

/** The pc of the latest listing. It outlasts a change of file, which must not undo the user's scrolling. */
let marked: number | undefined;

showsMachineCode.subscribe(() => (marked = undefined));

/** Lines that grow can push the current one out of view. */
function backToCurrentLine({ state: { doc }, defaultLineHeight }: EditorView, { name }: TextFile) {
  const place = run.value?.place.value;
  if (pc.value === undefined || place?.name !== name) return [];
  return [EditorView.scrollIntoView(doc.line(place.line).from, { yMargin: 3 * defaultLineHeight })];
}

export function machineCode(file: TextFile): Extension {
  return [
    markers.field,
    heights.field,
    gutter({ class: "machine", markers: (view) => view.state.field(markers.field) }),
    asking({
      dependsOn: () => pc.value,
      againAfter: (update) => update.viewportMoved,
      async ask(view) {
        const { doc } = view.state;
        const params = { ...documentOf(file), range: linesInReach(view), pc: pc.value };
        const { lines } = await ask<{ lines: ListedLine[] }>("phobos/listing", params);
        const moved = marked !== params.pc;
        marked = params.pc;
        return { effects: [...effectsFor(doc, lines, params.pc), ...(moved ? backToCurrentLine(view, file) : [])] };
      },
    }),
  ];
}
