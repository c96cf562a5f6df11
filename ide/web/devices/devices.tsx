import { signal } from "@preact/signals";
import type { VNode } from "preact";

export function DevicesPane(): VNode | null {
  return null;
}

export function MuteButton(): VNode | null {
  return null;
}

export const devicesShown = signal(false);
