/** The margin: line numbers, breakpoints, and the line that the run is at. */
import { RangeSet, type Extension, type Range, type Text } from "@codemirror/state";
import { type BlockInfo, Decoration, type EditorView, gutter, GutterMarker, lineNumbers } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { placedBreakpoints, type Breakpoint } from "../../run/breakpoints";
import { run } from "../../run/run";
import { decorationLayer, markerLayer } from "../layers";
import type { TextFile } from "../files/text_file";
import { watching } from "../following";
import { bringIntoView } from "../reveal";
import { ComponentWidget } from "../widgets/component";
import { askCondition, breakpointsOf, toggleBreakpoint } from "./breakpoints";
import { lineNow } from "./drift";

/** `remark` is its condition, or what the run made of it. */
interface ShownBreakpoint extends Breakpoint {
  refused: boolean;
  remark: string;
}

interface CurrentLine {
  line: number;
  kind: "paused" | "warned" | "faulted";
}

class Mark extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

const layer = decorationLayer();
const markers = markerLayer();

function shownBreakpoints(name: string): ShownBreakpoint[] {
  const answers = run.value?.stale.value === false ? placedBreakpoints.value.get(name) : undefined;
  const wanted = breakpointsOf(name);
  return wanted.map((breakpoint, i) => {
    const answer = answers?.length === wanted.length ? answers[i] : undefined;
    const remarks = breakpoint.condition ? [`stops if ${breakpoint.condition}`] : [];
    const refused = answer?.verified === false;
    if (refused) remarks.push(`not set: ${answer.message}`);
    else if (answer?.line && answer.line !== breakpoint.line) remarks.push(`stops at line ${answer.line}`);
    return { ...breakpoint, refused, remark: remarks.join("; ") };
  });
}

function currentLine(name: string): CurrentLine | undefined {
  const place = run.value?.place.value;
  const status = run.value?.status.value;
  if (place?.name !== name || status === "ended") return undefined;
  const line = lineNow(name, place.line);
  if (status === "faulted") return { line, kind: "faulted" };
  return { line, kind: run.value?.trouble.value.length ? "warned" : "paused" };
}

function remarkWidget(name: string, { line, remark, refused }: ShownBreakpoint): Decoration {
  const change = () => askCondition(name, line, refused ? remark : undefined);
  const content = (
    <button type="button" class={refused ? "severity-warning" : ""} tabIndex={-1} title={remark} onClick={change}>
      <span>{remark}</span>
    </button>
  );
  return Decoration.widget({ widget: new ComponentWidget(`${line} ${remark}`, content, "editor-remark"), side: 1 });
}

function effectsFor(doc: Text, name: string, shown: ShownBreakpoint[], current?: CurrentLine) {
  const marks: Range<GutterMarker>[] = [];
  const decorations: Range<Decoration>[] = [];
  for (const breakpoint of shown.filter(({ line }) => line <= doc.lines)) {
    const { from, to } = doc.line(breakpoint.line);
    marks.push(new Mark(breakpoint.refused ? "margin-breakpoint margin-refused" : "margin-breakpoint").range(from));
    if (breakpoint.remark) decorations.push(remarkWidget(name, breakpoint).range(to));
  }
  if (current && current.line <= doc.lines) {
    const { from } = doc.line(current.line);
    marks.push(new Mark(`margin-current margin-${current.kind}`).range(from));
    decorations.push(Decoration.line({ class: `editor-current editor-${current.kind}` }).range(from));
  }
  return [markers.set.of(RangeSet.of(marks, true)), layer.set.of(Decoration.set(decorations, true))];
}

export function margin({ name }: TextFile): Extension {
  const on = (action: (name: string, line: number) => void) => (view: EditorView, block: BlockInfo) => {
    action(name, view.state.doc.lineAt(block.from).number);
    return true;
  };
  const domEventHandlers = { click: on(toggleBreakpoint), contextmenu: on(askCondition), mousedown: () => true };
  return [
    markers.field,
    layer.field,
    gutter({
      class: "margin",
      markers: (view) => view.state.field(markers.field),
      renderEmptyElements: true,
      domEventHandlers,
    }),
    lineNumbers({ domEventHandlers }),
    watching(
      () => ({ shown: shownBreakpoints(name), current: currentLine(name) }),
      (view, { shown, current }) => view.dispatch({ effects: effectsFor(view.state.doc, name, shown, current) }),
    ),
  ];
}

// The editor follows the run, but not while the user is typing: at the console, or here, which pauses the run.
effect(() => {
  const current = run.value;
  const place = current?.place.value;
  const status = current?.status.value;
  if (!place || status === "ended" || status === "waiting") return;
  if (current.stale.peek() && (status === "running" || current.stop.peek()?.reason === "pause")) return;
  untracked(() => bringIntoView(place.name, lineNow(place.name, place.line)));
});
