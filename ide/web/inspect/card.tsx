import "./card.css";
import { Code, Eye, Grid3x3, History, OctagonPause, Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Stop } from "../run/records";
import { onRunEvent, run } from "../run/run";
import { indexAfterKey } from "../ui/arrows";
import { Button } from "../ui/button";
import { notify } from "../ui/notices";
import { useView } from "./base";
import { addDataBreakpoint, dataBreakpoints, removeDataBreakpoint } from "./data_breakpoints";
import { showInGrid } from "./memory_place";
import { knowsOrigins, nameOfLine, revealLine } from "./pane";
import type { Details, Target } from "./records";
import { addWatch } from "./watch_list";
import { capitalised, hex } from "./wording";

// If nothing wrote a value, a run that is over stays where it is, and its status would not say why.
onRunEvent<Stop>("stopped", ({ reason, description, phobos }) => {
  if (reason === "goto" && phobos.ending && description) notify(description);
});

interface CardProps {
  expression: string;
  anchor: HTMLElement;
  onEdit: () => void;
  onClose: (refocus: boolean) => void;
}

/** All that there is to say of one value, and to do with it. */
export function Card({ expression, anchor, onEdit, onClose }: CardProps): VNode {
  const card = useRef<HTMLDivElement>(null);
  const details = useView<Details>("phobos/value", { expression }).value;
  const buttons = () => [...(card.current?.querySelectorAll<HTMLElement>("button") ?? [])];

  function leave(to: EventTarget | null): void {
    if (to !== anchor && !anchor.parentElement?.contains(to as Node | null)) onClose(false);
  }

  useLayoutEffect(() => {
    const onPointerDown = (event: Event) => leave(event.target);
    addEventListener("pointerdown", onPointerDown, true);
    return () => removeEventListener("pointerdown", onPointerDown, true);
  }, []);

  useLayoutEffect(() => {
    if (!details || !card.current) return;
    const opening = !card.current.matches(":popover-open");
    if (opening) card.current.showPopover();
    placeBy(card.current, anchor.getBoundingClientRect());
    if (opening) buttons()[0]?.focus();
  }, [details]);

  function onKeyDown(event: KeyboardEvent): void {
    const all = buttons();
    const index = indexAfterKey(event.key, "column", all.indexOf(event.target as HTMLElement), all.length);
    if (event.key === "Escape") onClose(true);
    else if (event.key === "F2") onEdit();
    else if (index !== undefined) all[index]?.focus();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={card}
      class="value-card"
      popover="manual"
      role="dialog"
      aria-label={details?.name}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onFocusOut={({ relatedTarget }) => relatedTarget && leave(relatedTarget)}
    >
      {details && <Facts details={details} />}
      {details && <Actions details={details} onEdit={onEdit} onDone={() => onClose(true)} />}
    </div>
  );
}

function Facts({ details }: { details: Details }): VNode {
  const { name, address, number, use, was, target } = details;
  const facts = [...details.readings];
  if (target) facts.push({ name: "Points to", text: [target.name, target.string].join(" ") });
  if (was) facts.push({ name: "Was", text: was });
  return (
    <>
      <p class="value-card-title">
        <strong>{name}</strong>
        {number !== undefined && <span>register {number}</span>}
        {address !== undefined && hex(address) !== name && <span>at {hex(address)}</span>}
      </p>
      {use && <p class="value-card-use">{capitalised(use)}.</p>}
      <dl>
        {facts.map(({ name, text }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{name === "Binary" ? text.replace(/.{8}(?=.)/g, "$& ") : text}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Actions({ details, onEdit, onDone }: { details: Details; onEdit: () => void; onDone: () => void }): VNode {
  const { name, expression, target, constant } = details;
  const stops = dataBreakpoints.value.some((other) => other.expression === expression);
  const then = (action: () => unknown) => () => {
    onDone();
    action();
  };

  function trace(): void {
    knowsOrigins.value = true;
    void run.peek()?.origin(expression);
  }

  function toggleStop(): void {
    if (stops) removeDataBreakpoint(expression);
    else void addDataBreakpoint(name, expression);
  }

  return (
    <div class="value-card-actions">
      {!constant && (
        <Button kind="primary" icon={History} onClick={then(trace)}>
          Go back to where it was written
        </Button>
      )}
      {details.watchable && (
        <Button kind="quiet" icon={OctagonPause} aria-pressed={stops} onClick={toggleStop}>
          Stop when it is written
        </Button>
      )}
      {!constant && (
        <Button kind="quiet" icon={Pencil} onClick={onEdit}>
          Change the value <kbd>F2</kbd>
        </Button>
      )}
      <Button kind="quiet" icon={Eye} onClick={then(() => addWatch(expression))}>
        Add to Watch
      </Button>
      {target && followButton(target, then)}
    </div>
  );
}

function followButton({ line, address }: Target, then: (action: () => unknown) => () => void): VNode {
  if (line)
    return (
      <Button kind="quiet" icon={Code} onClick={then(() => revealLine(line))}>
        Show {nameOfLine(line)}
      </Button>
    );
  return (
    <Button kind="quiet" icon={Grid3x3} onClick={then(() => showInGrid(address))}>
      Show what it points to
    </Button>
  );
}

/** Below the value, above it or to its left, wherever it fits first. It never covers the value. */
function placeBy(card: HTMLElement, anchor: DOMRect): void {
  const gap = 4;
  const { offsetWidth: width, offsetHeight: height } = card;
  let [left, top] = [anchor.left, anchor.bottom + gap];
  if (top + height > innerHeight) top = anchor.top - gap - height;
  if (top < 0) [left, top] = [anchor.left - gap - width, (innerHeight - height) / 2];
  card.style.left = `${Math.max(gap, Math.min(left, innerWidth - width - gap))}px`;
  card.style.top = `${Math.max(gap, top)}px`;
}
