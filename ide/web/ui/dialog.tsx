import "./dialog.css";
import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./button";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;

  /** The buttons at its foot. */
  actions?: ComponentChildren;

  /** For Enter in a field, and for a button whose type is "submit". */
  onSubmit?: () => void;
  wide?: boolean;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, children, actions, onSubmit, wide }: DialogProps): VNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close(); // which gives the focus back
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    onSubmit?.();
  }

  function cancel(event: Event): void {
    if (event.target !== dialog.current) return; // a file picker's comes here too
    event.preventDefault();
    onClose();
  }

  return (
    <dialog ref={dialog} class={wide ? "dialog dialog-wide" : "dialog"} aria-labelledby={id} onCancel={cancel}>
      <form onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        <div class="dialog-body">{children}</div>
        {actions && <div class="dialog-actions">{actions}</div>}
        <IconButton icon={X} label="Close" class="dialog-close" onClick={onClose} />
      </form>
    </dialog>
  );
}
