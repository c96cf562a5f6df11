/** The expressions that the user watches, remembered for each project. */
import { computed } from "@preact/signals";
import { projectId } from "../projects/project";
import { notify } from "../ui/notices";
import { showPane } from "../ui/panes";
import { preference } from "../ui/preference";

const mostWatches = 100;

const byProject = preference<Record<string, unknown>>("watches", {});

export const watches = computed(() => {
  const stored = byProject.value[projectId.value];
  return Array.isArray(stored) ? stored.filter((each) => typeof each === "string") : [];
});

function save(expressions: string[]): void {
  const all = { ...byProject.peek(), [projectId.peek()]: [...new Set(expressions)] };
  if (expressions.length === 0) delete all[projectId.peek()];
  byProject.value = all;
}

export function addWatch(expression: string): void {
  if (watches.peek().length < mostWatches) save([...watches.peek(), expression]);
  else notify(`There can be ${mostWatches} watches at most.`);
  showPane("watches");
}

/** An empty replacement removes it. */
export function replaceWatch(old: string, replacement: string): void {
  save(
    watches
      .peek()
      .map((each) => (each === old ? replacement : each))
      .filter((each) => each !== ""),
  );
}
