import "./value.css";
import type { ComponentChildren, CSSProperties, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { run } from "../run/run";
import { complain } from "../ui/notices";
import { base } from "./base";
import { Card } from "./card";
import { nameOfLine } from "./pane";
import type { Cell } from "./records";

interface Draft {
  text: string;
  selected: boolean;
}

interface ValueProps {
  cell: Cell;

  /** What a screen reader calls it, and what it says that it holds if that is not the cell's text. */
  name: string;
  spoken?: string;
  class?: string;
  style?: CSSProperties;

  /** In place of the cell's text. */
  children?: ComponentChildren;
}

/** A register or a value in memory. Choosing it opens its card; a double click, F2 or typing a number edits it. */
export function Value({ cell, name, spoken, class: more = "", style, children }: ValueProps): VNode {
  const [open, setOpen] = useState(false);
  const [draft, setDraft] = useState<Draft>();
  const button = useRef<HTMLButtonElement>(null);
  const changed = useChanged(cell);
  const { expression } = cell;

  function edit(typed?: string): void {
    setOpen(false);
    if (expression) setDraft({ text: typed ?? cell.literal ?? cell.text, selected: typed === undefined });
  }

  function close(refocus: boolean): void {
    setOpen(false);
    setDraft(undefined);
    if (refocus) button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "F2") edit();
    else if (/^[-\d']$/.test(event.key)) edit(event.key);
    else return;
    event.preventDefault();
  }

  return (
    <div class={`value ${more}`} style={style} data-changed={changed || undefined} data-zero={cell.zero}>
      <button
        ref={button}
        type="button"
        data-stop
        tabIndex={-1}
        aria-label={`${name}: ${spoken ?? describe(cell)}${changed ? ", changed" : ""}`}
        aria-haspopup={expression ? "dialog" : undefined}
        aria-expanded={expression ? open : undefined}
        aria-disabled={!expression}
        onClick={() => setOpen(!open)}
        onDblClick={() => edit()}
        onKeyDown={onKeyDown}
      >
        {children ?? cell.text}
      </button>
      {open && expression && button.current && (
        <Card expression={expression} anchor={button.current} onEdit={() => edit()} onClose={close} />
      )}
      {draft && expression && <Editor name={name} expression={expression} draft={draft} onClose={close} />}
    </div>
  );
}

/** What a pointer points to, in a few letters. */
export function nameOfTarget({ target }: Cell): string | undefined {
  return target?.line ? nameOfLine(target.line) : (target?.string ?? target?.name);
}

export function Pointee({ cell }: { cell: Cell }): VNode | null {
  const name = nameOfTarget(cell);
  return name === undefined ? null : <span class="value-target">→ {name}</span>;
}

function describe(cell: Cell): string {
  return cell.target ? `${cell.text} → ${nameOfTarget(cell)}` : cell.text;
}

/** The engine says what a move changed once it has stopped. Until then, it is what differs from the last look. */
function useChanged(cell: Cell): boolean {
  const last = useRef({ cell, base: base.peek(), differs: false });
  if (last.current.cell !== cell) {
    const { cell: old, base: oldBase } = last.current;
    const differs = old.text !== cell.text && old.expression === cell.expression && oldBase === base.peek();
    last.current = { cell, base: base.peek(), differs: differs && run.peek()?.status.peek() === "running" };
  }
  return cell.changed ?? last.current.differs;
}

interface EditorProps {
  name: string;
  expression: string;
  draft: Draft;
  onClose: (refocus: boolean) => void;
}

function Editor({ name, expression, draft, onClose }: EditorProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const withdrawComplaint = useRef(() => {});
  const [refused, setRefused] = useState(false);

  useLayoutEffect(() => {
    if (!input.current) return;
    input.current.value = draft.text;
    input.current.focus();
    if (draft.selected) input.current.select();
    return () => withdrawComplaint.current();
  }, []);

  async function commit(value: string): Promise<void> {
    const current = run.peek();
    withdrawComplaint.current();
    try {
      await current?.pause();
      await current?.request("setExpression", { expression, value });
      current?.changed();
      onClose(true);
    } catch (error) {
      setRefused(true);
      withdrawComplaint.current = complain(error);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") void commit(input.current?.value ?? "");
    else if (event.key === "Escape") onClose(true);
    else return;
    event.preventDefault();
  }

  return (
    <input
      ref={input}
      class="value-editor"
      aria-label={`New value of ${name}`}
      aria-invalid={refused}
      autocapitalize="off"
      autocomplete="off"
      spellcheck={false}
      onKeyDown={onKeyDown}
      onBlur={() => onClose(false)}
    />
  );
}
