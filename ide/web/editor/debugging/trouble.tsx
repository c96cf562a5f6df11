/** The card under the line of a finding or a fault. */
import type { Extension, Text } from "@codemirror/state";
import { Decoration, type DecorationSet } from "@codemirror/view";
import { computed, effect, signal, untracked } from "@preact/signals";
import { Play, Wrench } from "lucide-preact";
import type { VNode } from "preact";
import { nameOfEnginePath, withProjectNames } from "../../engine/paths";
import { openName } from "../../projects/project";
import { go, goPastWarnings } from "../../run/commands";
import type { SourcePlace, Trouble } from "../../run/records";
import { isWarning, run } from "../../run/run";
import { setDialect } from "../../settings/dialect";
import { hasAssignment } from "../../tests/assignment";
import { Button } from "../../ui/button";
import { decorationLayer } from "../layers";
import { textFile } from "../files/contents";
import type { TextFile } from "../files/text_file";
import { watching } from "../following";
import { Card, cardUnder, onEscape, remarkAfter } from "../messages/cards";
import { MessageView, type Message, type Spot } from "../messages/message";
import { bringIntoView } from "../reveal";
import { lineNow } from "./drift";

const layer = decorationLayer();
const relatedLine = Decoration.line({ class: "editor-related" });

const troubles = computed(() => run.value?.trouble.value ?? []);

/** Undefined while the card is closed. Each opening is a new object, which is scrolled to. */
const opening = signal<object | undefined>(undefined);

function spotOf(place?: Pick<SourcePlace, "path" | "line" | "column">): Spot | undefined {
  const name = place && nameOfEnginePath(place.path);
  if (!place?.line || name === undefined) return undefined;
  return { name, line: lineNow(name, place.line), column: place.column - 1 };
}

function messageOf(trouble: Trouble): Message {
  const remarks = trouble.remarks.map((remark) => ({
    ...remark,
    text: withProjectNames(remark.text),
    spot: spotOf(remark.place),
  }));
  return { ...trouble, text: withProjectNames(trouble.text), remarks };
}

const spot = computed(() => spotOf(troubles.value[0]?.place));

effect(() => {
  opening.value = troubles.value.length > 0 ? {} : undefined;
  untracked(() => spot.value && bringIntoView(spot.value.name, spot.value.line));
});

function close(): void {
  opening.value = undefined;
  textFile(openName.value ?? "")?.view?.focus();
}

/** A run can go on from a warning. The card then goes, so the focus is first taken off it. */
function WaysOn(): VNode | null {
  if (run.value?.stale.value) return <small>This is from before your edit. Run again to check.</small>;
  if (run.value?.status.value !== "paused") return null;
  const leaveBy = (command: () => void) => () => {
    close();
    command();
  };
  return (
    <>
      <Button icon={Play} onClick={leaveBy(go)}>
        Continue
      </Button>
      {isWarning(run.value.stop.value) && (
        <Button onClick={leaveBy(goPastWarnings)}>Ignore warnings in this run</Button>
      )}
    </>
  );
}

function DialectFix({ trouble: { otherDialect } }: { trouble: Trouble }): VNode | null {
  if (!otherDialect || hasAssignment.value) return null;
  function choose(name: string): void {
    close();
    setDialect(name);
  }
  return (
    <Button icon={Wrench} class="message-fix" onClick={() => choose(otherDialect.dialect)}>
      Use {otherDialect.title}'s dialect
    </Button>
  );
}

function TroubleCard(): VNode | null {
  const [first, ...others] = troubles.value;
  if (!first) return null;
  const here = openName.value ?? "";
  return (
    <Card label="Why the run stopped" severity={run.value?.stale.value ? "past" : first.severity} close={close}>
      <MessageView message={messageOf(first)} here={here}>
        <DialectFix trouble={first} />
        <WaysOn />
      </MessageView>
      {others.map((trouble) => (
        <MessageView message={messageOf(trouble)} here={here} />
      ))}
    </Card>
  );
}

/** A trouble that has no line, such as a jump to nowhere from code without source, stands above the text. */
export function UnplacedTrouble(): VNode | null {
  return opening.value && !spot.value ? (
    <div class="editor-unplaced">
      <TroubleCard />
    </div>
  ) : null;
}

function decorationsOf(doc: Text, name: string, messages: Message[], at?: Spot, open?: object): DecorationSet {
  const isHere = (place?: Spot): place is Spot => place?.name === name && place.line <= doc.lines;
  const [first] = messages;
  const related = messages.flatMap(({ remarks }) =>
    remarks.filter(({ kind }) => kind !== "frame").map(({ spot }) => spot),
  );
  const ranges = open ? related.filter(isHere).map(({ line }) => relatedLine.range(doc.line(line).from)) : [];
  if (first && isHere(at)) {
    const line = doc.line(at.line);
    ranges.push(open ? cardUnder(line, open, <TroubleCard />) : remarkAfter(line, first, () => (opening.value = {})));
  }
  return Decoration.set(ranges, true);
}

export function troubleCard({ name }: TextFile): Extension {
  return [
    layer.field,
    onEscape(() => (opening.value = undefined)),
    watching(
      () => ({ messages: troubles.value.map(messageOf), at: spot.value, open: opening.value }),
      (view, { messages, at, open }) =>
        view.dispatch({ effects: layer.set.of(decorationsOf(view.state.doc, name, messages, at, open)) }),
    ),
  ];
}
