import type { VNode } from "preact";

export function HelpPane(): VNode | null {
  return null;
}
