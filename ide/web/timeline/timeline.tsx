import type { VNode } from "preact";

export function Timeline(): VNode | null {
  return null;
}
