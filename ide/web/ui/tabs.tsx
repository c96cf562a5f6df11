import "./tabs.css";
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { indexAfterKey } from "./arrows";

export interface Tab<Name> {
  name: Name;
  label: string;
  content: ComponentChildren;
  count?: number;

  /** It stays in the page while another tab is chosen. */
  kept?: boolean;
}

interface TabsProps<Name> {
  label: string;
  tabs: Tab<Name>[];
  chosen: Name;
  onChoose: (name: Name) => void;

  /** The tabs stand closer together, so that one more fits in the row. */
  dense?: boolean;

  /** What stands at the end of the row of tabs. */
  children?: ComponentChildren;
}

/** Each panel is a flex column that fills the room. */
export function Tabs<Name extends string>({ label, tabs, chosen, onChoose, dense, children }: TabsProps<Name>): VNode {
  const id = useId();
  const current = Math.max(
    0,
    tabs.findIndex(({ name }) => name === chosen),
  );

  function onKeyDown(event: KeyboardEvent): void {
    const tab = tabs[indexAfterKey(event.key, "row", current, tabs.length) ?? -1];
    if (!tab) return;
    event.preventDefault();
    onChoose(tab.name);
    document.getElementById(`${id}-${tab.name}-tab`)?.focus();
  }

  return (
    <div class="tabs">
      <div class="tabs-header" data-dense={dense}>
        <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {tabs.map(({ name, label, count }, index) => (
            <button
              key={name}
              id={`${id}-${name}-tab`}
              type="button"
              role="tab"
              aria-selected={index === current}
              aria-controls={`${id}-${name}`}
              tabIndex={index === current ? 0 : -1}
              onClick={() => onChoose(name)}
            >
              {label}
              {count ? <span class="tabs-count">{count}</span> : null}
            </button>
          ))}
        </div>
        {children}
      </div>
      {tabs.map(({ name, content, kept }, index) => (
        <div
          key={name}
          id={`${id}-${name}`}
          role="tabpanel"
          aria-labelledby={`${id}-${name}-tab`}
          hidden={index !== current}
        >
          {(index === current || kept) && content}
        </div>
      ))}
    </div>
  );
}
