import type { VNode } from "preact";

export function Editor(): VNode | null {
  return null;
}
