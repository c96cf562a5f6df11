import type { VNode } from "preact";

export function FilesPane(): VNode | null {
  return null;
}
