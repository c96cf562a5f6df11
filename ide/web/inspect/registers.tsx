import type { VNode } from "preact";

export function RegistersPane(): VNode | null {
  return null;
}
