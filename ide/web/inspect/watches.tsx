import type { VNode } from "preact";

export function WatchesPane(): VNode | null {
  return null;
}
