/** Where the user wants runs to stop. The editor sets them, and each run is told. */
import { computed, signal } from "@preact/signals";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { enginePath } from "../engine/paths";
import { openName, projectPreference } from "../projects/project";
import { complain } from "../ui/notices";
import type { Adapter } from "./adapter";

export interface Breakpoint {
  line: number;
  condition?: string;
  hitCondition?: string;
}

type ByFile<T> = ReadonlyMap<string, readonly T[]>;

const kept = projectPreference<[name: string, list: readonly Breakpoint[]][]>("breakpoints", []);

/** By the file's name. A changed list is a new array in a new map. */
export const breakpoints = computed<ByFile<Breakpoint>>(() => new Map(kept.value));

export function setBreakpoints(name: string, list: readonly Breakpoint[]): void {
  const others = kept.peek().filter(([other]) => other !== name);
  kept.value = list.length > 0 ? [...others, [name, list]] : others;
}

export function clearBreakpoints(): void {
  kept.value = [];
}

/** What the current run made of each of them, in the same order. */
export const placedBreakpoints = signal<ByFile<DebugProtocol.Breakpoint>>(new Map());

/** Keeps an adapter told, for as long as the lines are those that it assembled. Gives the function that ends that. */
export function sendBreakpoints(adapter: Adapter, isStale: () => boolean): () => void {
  let sent: ByFile<Breakpoint> = new Map();
  placedBreakpoints.value = new Map();
  return breakpoints.subscribe((wanted) => {
    if (isStale()) return;
    for (const name of new Set([...sent.keys(), ...wanted.keys()])) {
      if (sent.get(name) !== wanted.get(name)) void send(adapter, name, wanted.get(name) ?? []);
    }
    sent = wanted;
  });
}

async function send(adapter: Adapter, name: string, wanted: readonly Breakpoint[]): Promise<void> {
  const placed = await adapter
    .request<DebugProtocol.SetBreakpointsResponse["body"]>("setBreakpoints", {
      source: { path: enginePath(name) },
      breakpoints: wanted,
    })
    .then(
      (body) => body.breakpoints,
      (error: Error) => wanted.map(() => ({ verified: false, message: error.message })),
    );
  placedBreakpoints.value = new Map(placedBreakpoints.value).set(name, placed);
  const refused = placed.find(({ verified, message }, i) => !verified && message && wanted[i]?.condition);
  if (refused && name === openName.value) complain(`a breakpoint is not set: ${refused.message}`);
}
