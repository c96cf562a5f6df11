// phobos.html in headless Chromium. Importing this starts one browser, in which each page has a profile of its own.
import assert from "node:assert/strict";
import { join } from "node:path";
import { installed, load, root } from "../../editors/support/project.mjs";
import { address, chromiumFlags, laptop, linkTo, tablet } from "./site.mjs";

export * from "./site.mjs";

export const launchOptions = { executablePath: installed("CHROMIUM", "chromium"), args: chromiumFlags };
export const browser = await load("playwright-core").chromium.launch(launchOptions);

/** What no page may ever do: throw, break its policy, or ask the network for anything. */
export const mishaps = [];

/** A page in `context`, or else in a new one. Without `files` it is what a first visit shows. */
export async function openIde({ files, settings, theme = "light", viewport = laptop, context, url = address } = {}) {
  context ??= await browser.newContext({ colorScheme: theme, viewport, hasTouch: viewport === tablet });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  page.on(
    "request",
    (request) => /^https?:/.test(request.url()) && !request.isNavigationRequest() && mishaps.push(request.url()),
  );
  await page.goto(url + (files ? linkTo(files, settings) : ""));
  await page.getByRole("button", { name: "Run", exact: true }).waitFor();
  return page;
}

/** Presses one of the run's buttons, such as "Run", "Step" or "Back". */
export function press(page, name) {
  return page.getByRole("group", { name: "Run", exact: true }).getByRole("button", { name, exact: true }).click();
}

/** Waits until the line at the foot of the page holds `text`, such as "Finished" or "Paused at line 3". */
export function seesStatus(page, text) {
  return page.getByRole("status", { name: "State of the run" }).filter({ hasText: text }).waitFor();
}

export async function checkAccessible(page) {
  await page.evaluate(load("axe-core").source);
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
}

export function screenshot(page, name) {
  const folder = process.env.PHOBOS_SCREENSHOTS ?? join(root, "build/screenshots");
  return page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled", caret: "initial" });
}
