import type { VNode } from "preact";

export function ProgramDialog(): VNode | null {
  return null;
}
