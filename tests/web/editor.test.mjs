// Writing a program: typing, problems and their fixes, and names across files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, cursorIsOn, editing, exit, goToLine, holds, lineWith, openFile, shows } from "./support/editor.mjs";
import { checkAccessible, mishaps, screenshot } from "./support/ide.mjs";

const twoFiles = {
  "main.asm": `\t.include "lib.inc"\nmain:\tli $a0, SIZE\n\tli $a1, SIZE\n${exit}`,
  "lib.inc": "# How many there are\n.eqv SIZE 4\n",
};

const suggestion = (page, word) => page.getByRole("option", { selected: true }).getByText(word, { exact: true });

test("typing indents, Tab takes a suggestion and Enter never does", async () => {
  const page = await editing({ "a.asm": "" });
  await page.keyboard.type("main:\nsysc");
  await suggestion(page, "syscall").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("\nagain:\nli");
  await suggestion(page, "li").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("$t0, ");
  await page.locator(".editor-signature b").getByText("imm32").waitFor();
  await page.keyboard.type("1");
  await screenshot(page, "editor-signature");
  await page.keyboard.press("Escape");
  await page.locator(".editor-signature").waitFor({ state: "detached" });
  await page.keyboard.type("\nj ag");
  await page.getByRole("option").getByText("again", { exact: true }).waitFor();
  await page.keyboard.press("Enter");
  await holds(page, "a.asm", "main:\n\tsyscall\nagain:\n\tli\t$t0, 1\n\tj ag\n\t");
});

test("Tab keeps a label that is yet to be written, and takes another only if it is chosen", async () => {
  const page = await editing({ "a.asm": "" });
  await page.keyboard.type("loop2:\nj loop");
  await suggestion(page, "loop").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("#\nj l");
  await suggestion(page, "l").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Tab");
  await holds(page, "a.asm", "loop2:\n\tj loop\t#\n\tj loop2");
});

test("a file of spaces stays one, and Escape then Tab leaves the editor", async () => {
  const page = await editing({ "a.asm": "main:\n    nop" });
  await goToLine(page, 2, "End", "Tab", "#", "Enter", "Escape", "Tab");
  await page.locator(".cm-editor:not(.cm-focused)").waitFor();
  await holds(page, "a.asm", "main:\n    nop #\n    ");
});

test("colours stay while a word is typed", async () => {
  const page = await editing({ "a.asm": "main:\tli $t0, 1 # one" });
  await page.locator(".token-defaultLibrary").getByText("$t0").waitFor();
  await goToLine(page, 1, "End");
  await page.evaluate(`
    window.colourings = new Set();
    new MutationObserver(() => colourings.add(document.querySelector(".cm-line").lastChild.className))
      .observe(document.querySelector(".cm-content"), { subtree: true, childList: true, characterData: true })`);
  await page.keyboard.type(", two");
  assert.deepEqual(await page.evaluate("[...colourings]"), ["token-comment"]);
});

test("problems of every file are listed, explained and mended", async () => {
  const page = await editing(
    { "a.asm": `main:\tj lop\nloop:\nloop2:\n${exit}`, "b.asm": `main:\nx:\tnop\nx:\n${exit}` },
    { theme: "dark" },
  );
  await page.getByRole("tab", { name: "Problems" }).click();
  const list = page.getByRole("list", { name: "Problems" });
  await list.getByRole("button", { name: "b.asm:3" }).click();
  await shows(page, "b.asm");
  await page.getByRole("region", { name: "Problem", exact: true }).getByRole("button", { name: "line 2" }).click();
  await cursorIsOn(page, 2);

  await list.getByRole("button", { name: "a.asm:1" }).click();
  await page.getByRole("button", { name: "Change to 'loop'" }).waitFor();
  await checkAccessible(page);
  await screenshot(page, "editor-problem-dark");
  await page.getByRole("button", { name: "Change to 'loop'" }).click();
  await list.getByRole("button", { name: "a.asm:1" }).waitFor({ state: "detached" });
  await holds(page, "a.asm", `main:\tj loop\nloop:\nloop2:\n${exit}`);
});

test("a fix by the keyboard alone, under the project's settings", async () => {
  const page = await editing(
    { "a.asm": "main:\tadd $t0, $t1, t2\n\tmove $t0, $t1\n" },
    { settings: { no_pseudo: true, args: "1 2" } },
  );
  await lineWith(page, "move").locator(".cm-lintRange-error").waitFor();
  await page.keyboard.press("Control+.");
  await page.getByRole("option", { name: "$t2" }).waitFor();
  await page.keyboard.press("Enter");
  await lineWith(page, "$t1, $t2").waitFor();
});

test("definitions, uses and the outline reach across files", async () => {
  const page = await editing(twoFiles);
  await page.locator(".token-readonly").first().click();
  await page.locator(".editor-use").nth(1).waitFor();
  await page.keyboard.press("Control+d");
  await shows(page, "lib.inc");
  await cursorIsOn(page, 2);
  await page.locator(".token-comment").waitFor();

  await page.keyboard.press("Control+u");
  await page.getByRole("option", { name: "main.asm:3" }).waitFor();
  await checkAccessible(page);
  await screenshot(page, "editor-uses");
  await page.getByRole("option", { name: "main.asm:3" }).click();
  await cursorIsOn(page, 3);

  await choose(page, "Go to a label");
  await page.getByRole("option", { name: "main" }).click();
  await cursorIsOn(page, 2);
});

test("a rename reaches a closed file, and one Undo takes it back in both", async () => {
  const page = await editing(twoFiles);
  await page.locator(".token-readonly").first().click();
  await page.keyboard.press("F2");
  const field = page.getByLabel("New name for SIZE").getByRole("textbox");
  await field.fill("add");
  await field.press("Enter");
  await page.getByRole("alert").getByText("it is an instruction").waitFor();
  await field.fill("COUNT");
  await field.press("Enter");
  await page.getByText("in 2 files").waitFor();
  await holds(page, "lib.inc", twoFiles["lib.inc"].replace("SIZE", "COUNT"));
  await holds(page, "main.asm", twoFiles["main.asm"].replaceAll("SIZE", "COUNT"));

  await choose(page, "Undo");
  for (const [name, text] of Object.entries(twoFiles)) await holds(page, name, text);
  await choose(page, "Redo");
  await holds(page, "lib.inc", twoFiles["lib.inc"].replace("SIZE", "COUNT"));
});

test("a comment in a hover stays text", async () => {
  const comment = "``` <img src=x> ![a](b) [c](d)";
  const page = await editing({ "a.asm": `# ${comment}\nmain:\tj main\n` });
  await page.locator(".token-function").last().hover();
  await page.locator(".cm-tooltip").getByText(comment).waitFor();
  assert.equal(await page.locator(".cm-tooltip :is(img, a)").count(), 0);
});

test("tidying, commenting and replacing", async () => {
  const page = await editing({ "a.asm": "main: li $t0,1\nli $t0,2\n" });
  await choose(page, "Tidy into columns");
  await lineWith(page, "$t0, 2").waitFor();
  await goToLine(page, 2, "Control+/", "Control+f");
  await page.keyboard.type("$t0");
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("$t5");
  await checkAccessible(page);
  await screenshot(page, "editor-search");
  await page.getByRole("button", { name: "Replace all" }).click();
  await holds(page, "a.asm", "main:\tli\t$t5, 1\n\t# li\t$t5, 2\n");
});

test("each file keeps its history and its scroll", async () => {
  const long = `main:\n${"\tnop\n".repeat(400)}`;
  const page = await editing({ "a.asm": long, "b.asm": "# b\n" });
  await goToLine(page, 300, "#");
  await openFile(page, "b.asm");
  await lineWith(page, "# b").waitFor();
  await openFile(page, "a.asm");
  await lineWith(page, "#nop").waitFor();
  await choose(page, "Undo");
  await holds(page, "a.asm", long);
});

test("a server that dies is started again, with the text and the settings", async () => {
  const page = await editing({ "a.asm": "main:\tnop\n" }, { settings: { no_pseudo: true } });
  await page.locator(".token-keyword").waitFor();
  await page.workers()[0].evaluate("void setTimeout(() => { throw new Error('broken on purpose') })");
  await page.getByText("has been started again").waitFor();
  await goToLine(page, 2);
  await page.keyboard.type("move $t0, $t1 ");
  await lineWith(page, "move").locator(".cm-lintRange-error").waitFor();
  assert.deepEqual(
    mishaps.splice(0).filter((text) => !text.includes("broken on purpose")),
    [],
  );
});
