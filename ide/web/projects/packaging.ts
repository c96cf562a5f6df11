/** Reads the examples' files as the page is built. It runs in ide/. */
import { readdirSync, readFileSync } from "node:fs";

const GAMES = "../games";

/** What the page holds as `examples`: the text of each file in games/, by its path there. */
export function gatherExamples(): Record<string, string> {
  const paths = readdirSync(GAMES).flatMap((folder) =>
    readdirSync(`${GAMES}/${folder}`).map((name) => `${folder}/${name}`),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(`${GAMES}/${path}`, "utf8")]));
}
