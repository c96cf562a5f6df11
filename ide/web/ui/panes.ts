/** Which pane each group of tabs shows. */
import { signal } from "@preact/signals";
import { preference } from "./preference";

export type LowerPane = "console" | "problems";
export type SidePane = "tests" | "registers" | "memory" | "stack" | "watches" | "help";

export const lowerPane = signal<LowerPane>("console");
export const sidePane = preference<SidePane>("sidePane", "registers");

export function showPane(name: LowerPane | SidePane): void {
  if (name === "console" || name === "problems") lowerPane.value = name;
  else sidePane.value = name;
}
