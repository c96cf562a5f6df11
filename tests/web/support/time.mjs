// What the tests of the console and of the timeline share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../editors/support/project.mjs";

/** A project of one of the debug adapter's test programs. */
export function program(name) {
  return { [name]: readFileSync(join(root, "tests/dap/programs/time", name), "utf8") };
}

export const consoleOf = (page) => page.getByRole("log", { name: "Console" });
export const fieldOf = (page) => page.getByRole("textbox", { name: "Input for the program" });

/** Waits until the program's text is exactly `text`. */
export function seesConsole(page, text) {
  return page.waitForFunction((wanted) => {
    const blocks = globalThis.document.querySelectorAll(".console-block");
    return blocks.length > 0 && [...blocks].map((block) => block.textContent).join("") === wanted;
  }, text);
}
