// The list of files and the project menu.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  act,
  answer,
  choose,
  downloaded,
  EXIT,
  exported,
  notice,
  otherProjects,
  pickFiles,
  projectButton,
  row,
  seesOpen,
} from "./projects/actions.mjs";
import { checkAccessible, openIde, press, screenshot, seesStatus, tablet } from "./support/ide.mjs";

const files = { "main.asm": EXIT, "lib/a.asm": "# a", "lib/b.asm": "# b", "notes.txt": "notes" };

const WRITES_NOTES = `.data
name: .asciiz "notes.txt"
.text
la $a0, name\nli $a1, 1\nli $v0, 13\nsyscall
move $a0, $v0\nla $a1, name\nli $a2, 2\nli $v0, 15\nsyscall
${EXIT}`;

test("files are made, renamed, moved and downloaded", async () => {
  const page = await openIde({ files });
  await page.getByRole("button", { name: "New file" }).click();
  for (const [name, why] of [
    ["main", "already a file"],
    ["main.asm/x", "is a file"],
    ["../x.asm", "lead out"],
    ["phobos.json", "settings"],
    [" ", "empty"],
  ]) {
    await answer(page, name);
    await page.getByRole("dialog").getByText(why).waitFor();
  }
  await checkAccessible(page);
  await answer(page, "deep/<b>new");
  await seesOpen(page, "deep/<b>new.asm");

  await act(page, "lib", "Rename");
  await answer(page, "deep/lib");
  await row(page, "lib").waitFor({ state: "detached" });
  await act(page, "notes.txt", "Rename");
  await page.keyboard.type("todo\n"); // only the part before the extension is selected
  const { name, bytes } = await downloaded(page, () => act(page, "todo.txt", "Download"));
  assert.deepEqual([name, String(bytes)], ["todo.txt", "notes"]);
  assert.deepEqual((await exported(page)).files, {
    "main.asm": EXIT,
    "deep/<b>new.asm": "",
    "deep/lib/a.asm": "# a",
    "deep/lib/b.asm": "# b",
    "todo.txt": "notes",
  });
});

test("the keyboard does all of it", async () => {
  const page = await openIde({ files });
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await page.getByRole("tree").focus();
  await keys("Home", "ArrowRight", "ArrowDown", "Enter");
  await seesOpen(page, "lib/b.asm");
  await keys("ArrowLeft", "ArrowLeft");
  await row(page, "lib/a.asm").waitFor({ state: "detached" });
  await keys("n", "F2");
  await answer(page, "z.txt");
  await row(page, "z.txt").waitFor();
  await keys("Delete");
  await notice(page, "Deleted z.txt.").waitFor();
  await keys("Tab", "Enter");
  await row(page, "main.asm").getByRole("menuitem", { name: "Rename" }).waitFor();
  await checkAccessible(page);
});

test("a finger reaches a file's actions", async () => {
  const page = await openIde({ files, viewport: tablet, theme: "dark" });
  await page.getByRole("button", { name: "Show the files" }).tap();
  await row(page, "notes.txt").tap();
  await row(page, "notes.txt").getByRole("button", { name: "Actions" }).tap();
  await screenshot(page, "projects-tablet");
  await page.getByRole("menuitem", { name: "Delete" }).tap();
  await notice(page, "Deleted notes.txt.").waitFor();
});

test("deleted files come back, at once or after a reload, beside any that took their names", async () => {
  const page = await openIde({ files });
  await act(page, "lib", "Delete");
  await notice(page, "Deleted the folder lib.").getByRole("button", { name: "Undo" }).click();
  await row(page, "lib/b.asm").waitFor();

  await act(page, "notes.txt", "Delete");
  await pickFiles(page, { "notes.txt": "other" });
  await seesOpen(page, "notes.txt");
  await page.reload();
  await choose(page, "Recently deleted");
  await page.getByText("In Test, deleted just now").waitFor();
  await checkAccessible(page);
  await page.getByRole("button", { name: "Restore notes.txt" }).click();
  await seesOpen(page, "notes (2).txt");
  assert.deepEqual((await exported(page)).files, { ...files, "notes.txt": "other", "notes (2).txt": "notes" });
});

test("a file that an import replaced comes back, and the imported one is kept too", async () => {
  const page = await openIde({ files });
  await pickFiles(page, { "main.asm": "# new" });
  await notice(page, "Replaced main.asm.").getByRole("button", { name: "Undo" }).click();
  assert.deepEqual((await exported(page)).files, files);
  await choose(page, "Recently deleted");
  await page.getByRole("button", { name: "Restore main.asm" }).click();
  assert.equal((await exported(page)).files["main.asm"], "# new");
});

test("a file that the program overwrote comes back, and its own output is not hoarded", async () => {
  const page = await openIde({ files: { "main.asm": WRITES_NOTES, "notes.txt": "mine" } });
  await press(page, "Run");
  await seesStatus(page, "Finished");
  await notice(page, "The program overwrote notes.txt.").waitFor();
  assert.equal((await exported(page)).files["notes.txt"], "no");
  await choose(page, "Recently deleted");
  await page.getByRole("button", { name: "Restore notes.txt" }).click();
  assert.equal((await exported(page)).files["notes.txt"], "mine");
  await choose(page, "Recently deleted");
  await page.getByText("Nothing is here.").waitFor();
});

test("projects are made, renamed, duplicated, switched, deleted and restored", async () => {
  const page = await openIde({ files, settings: { args: "a b" } });
  await choose(page, "Duplicate project");
  await projectButton(page, "Test copy").waitFor();
  await choose(page, "Rename project");
  await answer(page, "Test");
  await page.getByText("already a project called Test").waitFor();
  await answer(page, "Lab 1");
  await projectButton(page, "Lab 1").waitFor();
  await choose(page, "New project");
  await answer(page, "Lab 2");
  await projectButton(page, "Lab 2").waitFor();
  assert.deepEqual(await otherProjects(page), ["Lab 1", "Test"]);

  await choose(page, "Lab 1");
  await projectButton(page, "Lab 1").waitFor();
  await choose(page, "Delete project");
  await projectButton(page, "Lab 2").waitFor();
  await choose(page, "Delete project");
  await projectButton(page, "Test").waitFor();
  await page.reload();
  await choose(page, "Recently deleted");
  await page.getByRole("button", { name: "Delete Lab 2 for good" }).click();
  await screenshot(page, "projects-deleted");
  await page.getByRole("button", { name: "Delete for good" }).click();
  await page.getByRole("dialog").getByText("Lab 2").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Restore Lab 1" }).click();
  await projectButton(page, "Lab 1").waitFor();
  const restored = await exported(page);
  assert.deepEqual([restored.files, restored.manifest.settings], [files, { args: "a b" }]);
});

test("what was deleted goes for good after 30 days, and not before", async () => {
  const page = await openIde({ files });
  await act(page, "notes.txt", "Delete");
  const after = async (days) => {
    await page.clock.setFixedTime(Date.now() + days * 24 * 3600 * 1000 + 60_000);
    await page.reload();
    await choose(page, "Recently deleted");
  };
  await after(29);
  await page.getByText("deleted 29 days ago").waitFor();
  await after(31);
  await page.getByText("Nothing is here.").waitFor();
});

test("Ctrl+S asks where once and then writes there, or downloads where a browser cannot", async () => {
  const page = await openIde({ files });
  await page.evaluate(`
    calls = [];
    showSaveFilePicker = async ({ suggestedName }) => {
      calls.push("ask " + suggestedName);
      return (await navigator.storage.getDirectory()).getFileHandle("hw.asm", { create: true });
    }; 0`);
  const onDisk =
    "navigator.storage.getDirectory().then((d) => d.getFileHandle('hw.asm')).then((h) => h.getFile()).then((f) => f.text())";
  await page.keyboard.press("Control+s");
  await notice(page, "Saved hw.asm").getByRole("button", { name: "Dismiss" }).click();
  assert.equal(await page.evaluate(onDisk), EXIT);
  await pickFiles(page, { "main.asm": "# second" });
  await notice(page, "Replaced").waitFor();
  await page.keyboard.press("Control+s");
  await notice(page, "Saved hw.asm").waitFor();
  assert.deepEqual([await page.evaluate(onDisk), await page.evaluate("calls")], ["# second", ["ask main.asm"]]);

  await act(page, "main.asm", "Delete");
  await pickFiles(page, { "main.asm": "# another file" });
  await seesOpen(page, "main.asm");
  await page.keyboard.press("Control+s");
  await page.waitForFunction(() => window.calls.length === 2);
  await choose(page, "Save the open file as");
  await page.waitForFunction(() => window.calls.length === 3);

  await page.evaluate("showSaveFilePicker = undefined");
  await row(page, "notes.txt").click();
  assert.equal(String((await downloaded(page, () => page.keyboard.press("Control+s"))).bytes), "notes");
});

test("of thousands of files only those in view are in the page", async () => {
  const page = await openIde({ files: Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`f${i}.txt`, ""])) });
  await page.getByRole("tree").press("End");
  await page.keyboard.press("Enter");
  await seesOpen(page, "f1999.txt");
  assert.ok((await page.getByRole("treeitem").count()) < 60);
});
