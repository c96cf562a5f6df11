/** The one choice of how numbers are written, which all the panes share. */
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useRunQuery, type Answer } from "../run/query";
import { Menu } from "../ui/menu";
import { preference } from "../ui/preference";

const labels = new Map([
  ["natural", "Automatic"],
  ["decimal", "Decimal"],
  ["unsigned", "Unsigned"],
  ["hex", "Hex"],
  ["binary", "Binary"],
  ["character", "Characters"],
  ["float", "Float"],
]);

const chosen = preference("base", "natural");

export const base = computed(() => (labels.has(chosen.value) ? chosen.value : "natural"));

export function BaseMenu(): VNode {
  const items = [...labels].map(([name, label]) => ({
    label,
    detail: name === "natural" ? "Numbers in decimal, addresses in hex" : undefined,
    checked: name === base.value,
    action: () => (chosen.value = name),
  }));
  return <Menu label={labels.get(base.value) ?? ""} items={[{ heading: "Show values as" }, ...items]} />;
}

/** Keeps asking for one of the adapter's views, in the chosen base unless `args` names another. */
export function useView<T>(command: string, args: object = {}): Answer<T> {
  const all = { base: base.value, ...args };
  return useRunQuery((run) => run.request<T>(command, all), [command, JSON.stringify(all)]);
}
