import { signal } from "@preact/signals";
import type { VNode } from "preact";

export function ProblemsPane(): VNode | null {
  return null;
}

export const problemCount = signal(0);
