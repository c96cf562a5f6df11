/** The field at the end of the console's text. A line stays here, to be edited, until Enter. */
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { run, type Run } from "../run/run";
import { pointAtTakeOver } from "../timeline/replay";
import { complain } from "../ui/notices";
import { showPane } from "../ui/panes";
import { wanted } from "./wanted";

function send(current: Run, input: { text: string; end?: boolean }): void {
  wanted.value = undefined;
  current.request("phobos/input", input).then(() => current.changed(), complain);
}

/** A program that polls the keyboard gets each key at once. */
function takesKeys(current: Run): boolean {
  return current.moving && !wanted.peek() && (current.progress.peek()?.listening ?? false);
}

/** How much of what is in the field should go to the program now. */
function readyLength(current: Run, text: string): number {
  if (takesKeys(current)) return text.length;
  const lines = text.lastIndexOf("\n") + 1;
  const [key = ""] = text;
  return lines === 0 && wanted.peek()?.kind === "key" ? key.length : lines;
}

function sendWhatIsReady(current: Run, field: HTMLTextAreaElement): void {
  const text = field.value;
  const length = readyLength(current, text);
  if (length === 0) return;
  field.value = text.slice(length);
  send(current, { text: text.slice(0, length) });
}

function endInput(current: Run, field: HTMLTextAreaElement): void {
  send(current, { text: field.value, end: true });
  field.value = "";
}

function onKeyDown(current: Run, field: HTMLTextAreaElement, event: KeyboardEvent): void {
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (event.isComposing) return;
  if (field.readOnly) {
    if (!isCommand && (event.key.length === 1 || event.key === "Enter")) pointAtTakeOver();
  } else if (event.key === "Backspace" && takesKeys(current)) {
    send(current, { text: "\b" });
  } else if (event.key === "d" && event.ctrlKey) {
    event.preventDefault();
    if (wanted.peek()) endInput(current, field);
  }
}

/** Enter takes the whole line, wherever the caret is. A tablet's keyboard may send no key for it. */
function onBeforeInput(field: HTMLTextAreaElement, event: InputEvent): void {
  if (event.inputType === "insertLineBreak") field.setSelectionRange(field.value.length, field.value.length);
}

export function InputField({ current, field }: { current: Run; field: RefObject<HTMLTextAreaElement> }): VNode {
  const status = current.status.value;
  const closed = status === "ended" || status === "faulted" || current.progress.value?.replaysInput === true;
  const asked = wanted.value;

  // The look follows the status, which does not flicker between two questions.
  const kind = useRef(asked?.kind);
  if (asked || status !== "waiting") kind.current = asked?.kind;
  const waits = kind.current === "line" || kind.current === "key";
  const hint = kind.current === "key" ? "Press a key" : "Type here, then press Enter";

  useLayoutEffect(() => {
    if (field.current) field.current.value = "";
  }, [current]);

  useLayoutEffect(() => {
    if (!asked || asked.kind === "dialog" || !field.current) return;
    const element = field.current;
    showPane("console");
    sendWhatIsReady(current, element);
    requestAnimationFrame(() => run.peek() === current && element.focus()); // once the pane is in sight
  }, [asked]);

  return (
    <div class="console-input" data-waits={waits}>
      <textarea
        ref={field}
        rows={1}
        wrap="off"
        aria-label="Input for the program"
        placeholder={waits ? hint : ""}
        readOnly={closed && !waits}
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        spellcheck={false}
        enterkeyhint="send"
        onKeyDown={(event) => onKeyDown(current, event.currentTarget, event)}
        onBeforeInput={(event) => onBeforeInput(event.currentTarget, event)}
        onInput={(event) => event.isComposing || sendWhatIsReady(current, event.currentTarget)}
        onCompositionEnd={(event) => sendWhatIsReady(current, event.currentTarget)}
      />
      {waits && (
        <button
          type="button"
          class="link"
          title="Tell the program that there is no more input (Ctrl+D)"
          onClick={() => field.current && endInput(current, field.current)}
        >
          End input
        </button>
      )}
    </div>
  );
}
