import "./button_list.css";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { indexAfterKey } from "../../ui/arrows";

export interface Row {
  content: ComponentChildren;
  choose: () => void;
}

/** Rows that each lead somewhere. Together they are one tab stop, and the arrow keys move among them. */
export function ButtonList({ label, rows }: { label: string; rows: Row[] }): VNode {
  const [visited, setVisited] = useState(0);
  const stop = Math.min(visited, rows.length - 1);

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const next = indexAfterKey(event.key, "column", stop, rows.length);
    if (next === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[next]?.focus();
  }

  return (
    <ul class="button-list" aria-label={label} onKeyDown={onKeyDown}>
      {rows.map(({ content, choose }, i) => (
        <li>
          <button type="button" tabIndex={i === stop ? 0 : -1} onFocus={() => setVisited(i)} onClick={choose}>
            {content}
          </button>
        </li>
      ))}
    </ul>
  );
}
