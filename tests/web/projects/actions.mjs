// What a user does with projects and files, and what they then see.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { load } from "../../editors/support/project.mjs";

const { unzipSync, zipSync } = load("fflate");

export const EXIT = "li $v0, 10\nsyscall\n";

/** Bytes that do not compress, and are the same each time. */
export function noise(size) {
  return createHash("shake256", { outputLength: size }).update("seed").digest();
}

/** `files` holds text or bytes, by name. */
export function zipOf(files, options) {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])), options),
  );
}

export function projectButton(page, name) {
  return page.getByRole("banner").getByRole("button", { name, exact: true });
}

/** Chooses from the project menu, which is the first in the bar. */
export async function choose(page, item) {
  await page.getByRole("banner").locator("[aria-haspopup=menu]").first().click();
  await page.getByRole("menuitem", { name: item }).first().click();
}

/** The names under "Switch to". */
export async function otherProjects(page) {
  await page.getByRole("banner").locator("[aria-haspopup=menu]").first().click();
  await page.getByRole("menuitem", { name: "New project" }).waitFor();
  const items = await page.getByRole("menuitem").allInnerTexts();
  await page.keyboard.press("Escape");
  return items.slice(0, items.indexOf("New project…"));
}

export async function openExample(page, name) {
  await projectButton(page, "Examples").click();
  await page.getByRole("menuitem", { name: new RegExp(`^${name}`) }).click();
}

/** Fills the field of the dialog that is open, and presses Enter. */
export async function answer(page, text) {
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
}

export function row(page, path) {
  return page.getByRole("treeitem").filter({ has: page.getByTitle(path, { exact: true }) });
}

export function seesOpen(page, path) {
  return row(page, path)
    .and(page.getByRole("treeitem", { selected: true }))
    .waitFor();
}

export async function act(page, path, item) {
  await row(page, path).hover();
  await row(page, path).getByRole("button", { name: "Actions" }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export function notice(page, text) {
  return page.getByRole("log", { name: "Notices" }).locator("> *").filter({ hasText: text });
}

/** Opens files through the picker. `files` holds text or bytes, by name. */
export async function pickFiles(page, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Open files or a ZIP")]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
}

export async function pickFolder(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Open a folder")]);
  await chooser.setFiles(path);
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** A ZIP's files as Latin-1 text, which keeps every byte, and its manifest. */
export function unzipped(bytes) {
  const { "phobos.json": manifest, ...files } = unzipSync(bytes);
  const texts = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("latin1")]);
  return { files: Object.fromEntries(texts), manifest: JSON.parse(Buffer.from(manifest)) };
}

/** The open project, as the ZIP that it downloads has it. */
export async function exported(page) {
  return unzipped((await downloaded(page, () => choose(page, "Download as a ZIP"))).bytes);
}

export function editor(page) {
  return page.locator(".cm-content").first();
}

export async function typeAtEnd(page, text) {
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

export function seesText(page, text) {
  return editor(page).filter({ hasText: text }).waitFor();
}
