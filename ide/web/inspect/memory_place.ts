/** What the memory pane shows, which the other panes can change. */
import { signal } from "@preact/signals";
import { projectId } from "../projects/project";
import { run } from "../run/run";
import { complain } from "../ui/notices";
import { showPane } from "../ui/panes";
import { preference } from "../ui/preference";
import type { Location } from "./records";

export const memoryView = preference("memoryView", "Labels");

/** Where the grid was last sent. Until then it is at the first landmark. */
export const gridLocation = signal<Location | undefined>(undefined);

projectId.subscribe(() => (gridLocation.value = undefined));

/** Takes an address or an expression. It rejects with the engine's reason. */
export async function goTo(where: string | number): Promise<void> {
  gridLocation.value = await run.peek()?.request<Location>("phobos/address", { expression: String(where) });
  memoryView.value = "Grid";
  showPane("memory");
}

export function showInGrid(address: number): void {
  goTo(address).catch(complain);
}
