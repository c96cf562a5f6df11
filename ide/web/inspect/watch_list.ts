/** The expressions that the user watches, remembered for each project. */
import { projectPreference } from "../projects/project";
import { notify } from "../ui/notices";
import { showPane } from "../ui/panes";

const mostWatches = 100;

export const watches = projectPreference<readonly string[]>("watches", []);

function save(expressions: string[]): void {
  watches.value = [...new Set(expressions)];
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
