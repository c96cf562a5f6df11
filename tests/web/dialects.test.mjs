// A program that was written for another simulator.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, checkAccessible, openIde, press, screenshot, seesStatus } from "./support/ide.mjs";

const ending = "\tli $v0, 1\n\tsyscall\n\tjr $ra\n";
const inSpimsSyntax = `STEP = 3\nmain:\tli $a0, 1\n\taddi $a0, STEP\n\tadd $a0, $a0\n\tadd $a0, $a0\n\taddi $a0, 1\n${ending}`;
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function output(page) {
  await press(page, "Run");
  await seesStatus(page, "Finished");
  return page.locator(".console-text").innerText();
}

test("one click makes the project SPIM's, and it stays so after a reload and in a link", async () => {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const page = await openIde({ context, files: { "main.s": inSpimsSyntax } });
  await press(page, "Run");
  await button(page, "Use SPIM's dialect").waitFor();
  assert.equal(await page.locator(".problems-text").count(), 1);
  await checkAccessible(page);
  await screenshot(page, "other-dialect");
  await button(page, "Use SPIM's dialect").click();
  await page.getByText("No problems.").waitFor();
  assert.equal(await output(page), "17");

  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  assert.equal(await output(page), "17");
  await button(page, "Share").click();
  await page.getByText("Link copied.").waitFor();
  const other = await openIde({ url: await page.evaluate("navigator.clipboard.readText()") });
  assert.equal(await output(other), "17");
});

test("a main that returns gets the explanation and the same fix", async () => {
  const page = await openIde({ files: { "main.s": `main:\tli $a0, 4\n${ending}` } });
  await press(page, "Run");
  await page.getByRole("region", { name: "Why the run stopped" }).getByText("has nowhere to return to").waitFor();
  await screenshot(page, "main-returns");
  await button(page, "Use SPIM's dialect").click();
  assert.equal(await output(page), "4");
});
