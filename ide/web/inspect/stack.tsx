import type { VNode } from "preact";

export function StackPane(): VNode | null {
  return null;
}
