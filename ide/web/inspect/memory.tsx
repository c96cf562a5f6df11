import type { VNode } from "preact";

export function MemoryPane(): VNode | null {
  return null;
}
