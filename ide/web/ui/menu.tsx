import "./menu.css";
import { Check, ChevronDown, type LucideIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { indexAfterKey } from "./arrows";
import { Button, IconButton } from "./button";

export interface MenuAction {
  label: string;
  action: () => void;
  icon?: LucideIcon;
  detail?: string;
  key?: string;
  checked?: boolean;
  disabled?: boolean;
}

export type MenuItem = MenuAction | { heading: string } | "separator";

interface MenuProps {
  label: string;
  items: MenuItem[];
  icon?: LucideIcon;

  /** The button shows only its icon. */
  compact?: boolean;
  tabIndex?: number;
}

/** A button that opens a list of actions. The browser closes it on Escape or a click elsewhere. */
export function Menu({ label, items, icon, compact, tabIndex }: MenuProps): VNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const opener = {
    id: `${id}-button`,
    popovertarget: id,
    "aria-haspopup": "menu",
    "aria-expanded": open,
    tabIndex,
  } as const;
  const button = () => document.getElementById(opener.id);
  const entries = () => [...(list.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  useLayoutEffect(() => {
    if (!open || !list.current) return;
    placeBeside(list.current, button()?.getBoundingClientRect() ?? new DOMRect());
    entries()[0]?.focus();
  }, [open]);

  function close(): void {
    list.current?.hidePopover();
    button()?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Tab" || event.key === "Escape") close();
    const all = entries();
    const index = indexAfterKey(event.key, "column", all.indexOf(event.target as HTMLElement), all.length);
    if (index === undefined) return;
    event.preventDefault();
    all[index]?.focus();
  }

  return (
    <>
      {compact && icon ? (
        <IconButton icon={icon} label={label} {...opener} />
      ) : (
        <Button kind="quiet" class="menu-button" icon={icon} {...opener}>
          <span>{label}</span>
          <ChevronDown aria-hidden="true" />
        </Button>
      )}
      <div
        id={id}
        ref={list}
        class="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onToggle={(event) => setOpen(event.newState === "open")}
        onKeyDown={onKeyDown}
      >
        {open && items.map((item) => entry(item, close))}
      </div>
    </>
  );
}

function entry(item: MenuItem, close: () => void): VNode {
  if (item === "separator") return <hr />;
  if ("heading" in item)
    return (
      <div class="menu-heading" role="presentation">
        {item.heading}
      </div>
    );
  const Icon = item.checked ? Check : item.icon;
  return (
    <button
      type="button"
      role={item.checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={item.checked}
      disabled={item.disabled}
      onClick={() => {
        close();
        item.action();
      }}
    >
      {Icon ? <Icon aria-hidden="true" /> : <span class="lucide" />}
      <span class="menu-label">
        {item.label}
        {item.detail && <small>{item.detail}</small>}
      </span>
      {item.key && <kbd>{item.key}</kbd>}
    </button>
  );
}

/** Below the button if there is room, and always inside the window. */
function placeBeside(list: HTMLElement, button: DOMRect): void {
  const gap = 4;
  const below = innerHeight - button.bottom - 2 * gap;
  const above = button.top - 2 * gap;
  const goesDown = list.scrollHeight <= below || below >= above;
  list.style.maxHeight = `${goesDown ? below : above}px`;
  list.style.top = `${goesDown ? button.bottom + gap : button.top - gap - list.offsetHeight}px`;
  list.style.left = `${Math.max(gap, Math.min(button.left, innerWidth - list.offsetWidth - gap))}px`;
}
