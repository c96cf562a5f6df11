// Using the editor as a student does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { openIde } from "./ide.mjs";

export const exit = "\tli $v0, 10\n\tsyscall\n";

/** A page whose editor has the first of `files`, with the focus. */
export async function editing(files, options = {}) {
  const page = await openIde({ files, ...options });
  await page.locator(".cm-focused").waitFor();
  return page;
}

export async function openFile(page, name) {
  await page.getByRole("treeitem", { name }).click();
  await shows(page, name);
}

export function shows(page, name) {
  return page.locator(".editor-name").getByText(name, { exact: true }).waitFor();
}

export function lineWith(page, text) {
  return page.locator(".cm-line").filter({ hasText: text });
}

/** Puts the cursor at the start of a line's first word, and then presses some keys. */
export async function goToLine(page, number, ...keys) {
  await page.locator(".cm-content").press("Control+g");
  await page.getByRole("combobox", { name: "Go to a label" }).fill(String(number));
  await page.keyboard.press("Enter");
  await cursorIsOn(page, number);
  for (const key of keys) await page.keyboard.press(key);
}

export function cursorIsOn(page, number) {
  return page
    .locator(".cm-focused .cm-lineNumbers .cm-activeLineGutter")
    .getByText(String(number), { exact: true })
    .waitFor();
}

export async function choose(page, command) {
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByRole("menu", { name: "Edit" }).getByText(command).click();
}

/** The bytes that the project holds of a file. */
export async function bytesOf(page, name) {
  await page.getByRole("treeitem", { name }).hover();
  await page.getByRole("treeitem", { name }).getByRole("button").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Download", exact: true }).click(),
  ]);
  return readFileSync(await download.path());
}

export async function holds(page, name, text) {
  assert.equal(String(await bytesOf(page, name)), text);
}
