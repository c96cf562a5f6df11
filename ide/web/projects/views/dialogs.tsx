/** The one dialog about projects that is open. ProjectMenu renders it, since that is always in the page. */
import "./dialogs.css";
import { signal } from "@preact/signals";
import type { VNode } from "preact";

export const dialog = signal<VNode | undefined>(undefined);

export function closeDialog(): void {
  dialog.value = undefined;
}
