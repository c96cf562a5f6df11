/** Keys that work anywhere on the page, but for under a dialog. */

export interface Shortcut {
  /** Such as "F5", "Shift+F8" or "Ctrl+S". On a Mac, Ctrl is also Command. */
  key: string;
  action: () => void;

  /** For the list of keys in Help. */
  description?: string;
}

export const shortcuts: Shortcut[] = [];

export function shortcut(key: string, action: () => void, description?: string): void {
  shortcuts.push({ key, action, description });
}

function nameOf(event: KeyboardEvent): string {
  const parts = [];
  if (event.ctrlKey || event.metaKey) parts.push("Ctrl");
  if (event.altKey) parts.push("Alt");
  if (event.shiftKey) parts.push("Shift");
  return [...parts, event.key].join("+").toLowerCase();
}

addEventListener(
  "keydown",
  (event) => {
    const found = shortcuts.find(({ key }) => key.toLowerCase() === nameOf(event));
    if (!found) return;
    // Under a dialog F5 must still not reload the page.
    event.preventDefault();
    event.stopPropagation();
    if (!document.querySelector("dialog:modal")) found.action();
  },
  { capture: true },
);
