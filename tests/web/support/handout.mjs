// A handout, and what a student does in the Tests pane.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../editors/support/project.mjs";

/** The files of tests/editors/handout, with the starter first. `changes` holds a file's new content, or [from, to]. */
export function handout(changes = {}) {
  const names = ["numbers.asm", "assignment.yaml", "main.asm", "tests/main.asm", "tests/data.bin"];
  const files = Object.fromEntries(
    names.map((name) => [name, readFileSync(join(root, "tests/editors/handout", name))]),
  );
  for (const [name, change] of Object.entries(changes))
    files[name] = Array.isArray(change) ? String(files[name]).replace(change[0], () => change[1]) : change;
  return files;
}

export const paneOf = (page) => page.getByRole("tabpanel", { name: "Tests" });
export const bannerOf = (page) => page.getByRole("region", { name: "The test that is being debugged" });
export const button = (within, name) => within.getByRole("button", { name, exact: true });

export function seesScore(page, text) {
  return page.getByRole("status", { name: "Score" }).filter({ hasText: text }).waitFor();
}

export async function runTests(page, score = "passed") {
  await button(page, "Run tests").click();
  await seesScore(page, score);
}

export function rowOf(page, name) {
  return paneOf(page)
    .getByRole("listitem")
    .filter({ has: page.getByText(name, { exact: true }) });
}
