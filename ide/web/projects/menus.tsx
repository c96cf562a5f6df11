import type { VNode } from "preact";

export function ProjectMenu(): VNode | null {
  return null;
}

export function ExamplesMenu(): VNode | null {
  return null;
}

export function ShareButton(): VNode | null {
  return null;
}
