import { signal } from "@preact/signals";
import type { VNode } from "preact";

export function SpeedSlider(): VNode | null {
  return null;
}

export const speed = signal<string | number | undefined>(undefined);
