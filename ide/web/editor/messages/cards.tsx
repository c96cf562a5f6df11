/** Messages among the lines: in full as a card under one, or in short at its end. */
import type { Extension, Line, Range } from "@codemirror/state";
import { Decoration, keymap } from "@codemirror/view";
import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../../ui/button";
import { ComponentWidget } from "../widgets/component";
import { SeverityIcon, type Message, type Severity } from "./message";

interface CardProps {
  label: string;
  severity: Severity | "past";
  close: () => void;
  children: ComponentChildren;
}

export function Card({ label, severity, close, children }: CardProps): VNode {
  return (
    <section
      class={`card card-${severity}`}
      aria-label={label}
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <div class="card-messages">{children}</div>
      <IconButton icon={X} label="Close" onClick={close} />
    </section>
  );
}

/** It does not use the key up, so that Escape and then Tab still leaves the editor. */
export function onEscape(close: () => void): Extension {
  function run(): boolean {
    close();
    return false;
  }
  return keymap.of([{ key: "Escape", run }]);
}

const scrolledTo = new WeakSet<object>();

/** Scrolls the card into view, but only the first time: the editor draws it again whenever it comes near. */
function Arriving({ subject, children }: { subject: object; children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!scrolledTo.has(subject)) box.current?.scrollIntoView({ block: "nearest" });
    scrolledTo.add(subject);
  }, [subject]);
  return <div ref={box}>{children}</div>;
}

/** The card is drawn again only when `subject` is another. */
export function cardUnder(line: Line, subject: object, card: VNode): Range<Decoration> {
  const widget = new ComponentWidget(subject, <Arriving subject={subject}>{card}</Arriving>, "editor-card");
  return Decoration.widget({ widget, block: true, side: 2 }).range(line.to);
}

export function remarkAfter(line: Line, message: Message, open: () => void): Range<Decoration> {
  const remark = (
    <button type="button" class={`severity-${message.severity}`} tabIndex={-1} title="Explain" onClick={open}>
      <SeverityIcon severity={message.severity} />
      <span>{message.text}</span>
    </button>
  );
  return Decoration.widget({ widget: new ComponentWidget(message, remark, "editor-remark"), side: 1 }).range(line.to);
}
