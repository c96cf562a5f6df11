import type { VNode } from "preact";

export function ConsolePane(): VNode | null {
  return null;
}
