/** A small box over the top of the editor. It lasts while it has the focus. */
import "./popup.css";
import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export const popup = signal<VNode | undefined>(undefined);

export function closePopup(): void {
  popup.value = undefined;
}

export function Popup({ label, children }: { label: string; children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const own = useRef(popup.peek());
  useLayoutEffect(() => {
    const field = box.current?.querySelector("input");
    field?.focus();
    field?.select();
  }, []);

  function onFocusOut({ relatedTarget }: FocusEvent): void {
    const replaced = popup.peek()?.key !== own.current?.key;
    if (document.hasFocus() && !replaced && !box.current?.contains(relatedTarget as Node)) closePopup();
  }

  return (
    <div
      ref={box}
      class="popup"
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={(event) => event.key === "Escape" && closePopup()}
      onFocusOut={onFocusOut}
    >
      {children}
    </div>
  );
}
