// The panes that show the machine: registers, memory, the stack, the heap and watches; and dumps.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../editors/support/project.mjs";
import { checkAccessible, openIde, press, screenshot, seesStatus, tablet } from "./support/ide.mjs";

const program = (name) => readFileSync(join(root, `tests/dap/programs/views/${name}.asm`), "utf8");
const lineOf = (source, name) => source.split("\n").findIndex((line) => line.endsWith(`@${name}`)) + 1;

const button = (page, name) => page.getByRole("button", { name, exact: true });
const showTab = (page, name) => page.getByRole("tab", { name }).click();
const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label"));

async function runToEnd(source, options = {}, status = "Finished") {
  const page = await openIde({ files: { "main.asm": source }, settings: { check: false }, ...options });
  await press(page, "Run");
  await seesStatus(page, status);
  return page;
}

async function chooseBase(page, from, to) {
  await button(page, from).click();
  await page.getByRole("menuitemcheckbox", { name: to, exact: true }).click();
}

/** The middle of the heap's node that holds `value` at `offset`. */
async function centreOf(page, value, offset = 0) {
  const field = page.getByRole("button", { name: new RegExp(`offset ${offset}: ${value}(,|$)`) });
  const { x, y, width, height } = await page.locator(".heap-node", { has: field }).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("registers fit, and are traced and edited by keyboard", async () => {
  const page = await runToEnd(program("data"));
  const registers = page.getByRole("group", { name: "Integer registers" });
  await button(page, "$t0: 0x10010014 → squares, changed").focus();
  assert.equal(await registers.evaluate((list) => list.scrollHeight - list.clientHeight), 0);
  assert.equal(await registers.locator("[tabindex='0']").count(), 1);

  await page.keyboard.press("ArrowRight");
  assert.equal(await focused(page), "$t8: 0");
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog", { name: "$t2" }).waitFor();
  await checkAccessible(page);
  await screenshot(page, "inspect-card");
  await page.keyboard.press("Enter");
  await seesStatus(page, "writes $t2");
  await button(page, "$t2: 0, changed").waitFor();

  await page.keyboard.type("4 + nothing\n");
  await page.getByText("There is no label called 'nothing'").waitFor();
  await page.getByLabel("New value of $t2").fill("41");
  await page.keyboard.press("Enter");
  await button(page, "$t2: 41, changed").waitFor();
  await press(page, "Step");
  await chooseBase(page, "Automatic", "Hex");
  await button(page, "$t2: 0x0000002a, changed").waitFor();
  await button(page, "Float").click();
  await button(page, "$f2: 0x3ff8000000000000").waitFor();
});

test("memory by label and as a grid", async () => {
  const page = await runToEnd(program("data"), { theme: "dark" });
  await showTab(page, "Memory");
  await button(page, "4 more").click();
  await button(page, "squares[11]: 121").waitFor();
  await button(page, '"Hello, world\\n"').click();
  await button(page, "message[1]: 'e'").waitFor();
  await checkAccessible(page);
  await screenshot(page, "inspect-labels");
  await button(page, "squares[1]: 1").click();
  await button(page, "Go back to where it was written").click();
  await page.getByRole("log", { name: "Notices" }).getByText("squares+4").waitFor();
  await button(page, "squares[2]: -7").click();
  await button(page, "Go back to where it was written").click();
  await seesStatus(page, "writes squares+8");

  await button(page, "Grid").click();
  await button(page, "Bytes").click();
  await button(page, "message, 0x10010000: 48").dblclick();
  await page.keyboard.type("'J'\n");
  await page.getByText("Jello, w").waitFor();
  await checkAccessible(page);
  await screenshot(page, "inspect-grid");

  const field = page.getByLabel("Go to a label");
  await field.fill("sqares");
  await field.press("Enter");
  await page.getByRole("alert").filter({ hasText: "did you mean 'squares'" }).waitFor();
  await field.fill("$sp");
  await field.press("Enter");
  await button(page, "$sp, 0x7fffeffc: 00").waitFor();
  await button(page, "Go to").click();
  await page.getByRole("menuitem", { name: "Heap" }).click();
  await button(page, "Lower addresses").click();
  await button(page, "0x1003ffff: 00").waitFor();
});

test("the last of very many labels can be reached", async () => {
  const labels = Array.from({ length: 3000 }, (_, index) => `v${index}: .word ${index}`);
  const page = await runToEnd(`.data\n${labels.join("\n")}\n.text\nmain: li $v0, 10\nsyscall\n`);
  await showTab(page, "Memory");
  await button(page, "v0: 0").waitFor();
  await page.getByRole("group", { name: "Labelled data" }).evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await button(page, "v2999: 2999").waitFor();
  assert.ok((await page.locator(".data-row").count()) < 50);
});

test("watches and data breakpoints last from run to run", async () => {
  const page = await runToEnd(program("data"));
  await showTab(page, "Watch");
  for (const expression of ["count", "$t1 * 2", "cuont"]) {
    await page.getByLabel("Expression to watch").fill(expression);
    await page.keyboard.press("Enter");
  }
  await button(page, "$t1 * 2: -14, changed").waitFor();
  await page.getByText("did you mean 'count'").waitFor();
  await button(page, "count: 1, changed").click();
  await button(page, "Stop when it is written").click();
  await page.keyboard.press("Escape");
  await checkAccessible(page);
  await screenshot(page, "inspect-watches");

  await press(page, "Run");
  await seesStatus(page, "count was written");
  await button(page, "Do not stop for count").click();
  await button(page, "Remove cuont").click();
  await press(page, "Reset");
  await button(page, "count: 3").waitFor();
  await press(page, "Run");
  await seesStatus(page, "Finished");
  await page.reload();
  await button(page, "Remove $t1 * 2").waitFor();
  assert.equal(await button(page, "Remove cuont").count(), 0);
});

test("frames name their saved registers and their callers", async () => {
  const source = program("tree");
  const page = await runToEnd(source, { viewport: tablet });
  await showTab(page, "Stack");
  await page.getByRole("button", { name: /^Heap/ }).tap();
  await page.getByRole("button", { name: /offset 0: 65/ }).tap();
  await button(page, "Go back to where it was written").tap();
  await seesStatus(page, "this line writes");
  await checkAccessible(page);
  await screenshot(page, "inspect-tree");
  await button(page, "Stack").tap();
  const frame = page.getByRole("group", { name: "insert, 4 calls deep" });
  const recurse = lineOf(source, "recurse");
  assert.match(
    await frame.textContent(),
    new RegExp(`from line ${recurse}.*saved \\$raback to line ${recurse + 1}.*saved \\$s0.*saved \\$s1`),
  );
  await checkAccessible(page);
  await screenshot(page, "inspect-frames");
});

test("a tree looks like a tree, and stays still while the program steps", async () => {
  const page = await runToEnd(program("tree"));
  await showTab(page, "Stack");
  await page.getByRole("button", { name: /^Heap/ }).click();
  await page.getByText("Tree: 50 (30 (20 (10, none), 40), 70 (60 (none, 65), 80))").waitFor();
  const at = {};
  for (const key of [10, 20, 30, 40, 50, 60, 65, 70, 80]) at[key] = await centreOf(page, key);
  for (const [parent, child] of [
    [50, 30],
    [50, 70],
    [30, 20],
    [30, 40],
    [20, 10],
    [70, 60],
    [70, 80],
    [60, 65],
  ]) {
    assert.ok(at[child].y > at[parent].y, `${child} is below ${parent}`);
    assert.equal(
      Math.sign(at[child].x - at[parent].x),
      Math.sign(child - parent),
      `${child} is on its side of ${parent}`,
    );
  }
  for (let steps = 0; steps < 12; steps++) await press(page, "Back");
  await page
    .getByRole("group", { name: /pointed to by .*\$s1/ })
    .first()
    .waitFor();
  for (const key of Object.keys(at)) assert.deepEqual(await centreOf(page, key), at[key]);
});

test("lists run in their own order, and no boxes overlap", async () => {
  const page = await runToEnd(program("shapes"), { theme: "dark" });
  await showTab(page, "Stack");
  await page.getByRole("button", { name: /^Heap/ }).click();
  for (const list of ['List: 10 "Ann", 20 "Bob", 30 "Ann"', "List: 1, 2, 3", "List: 1, 2, 3, 4, 5"]) {
    await page.getByText(list, { exact: true }).waitFor();
  }
  const [first, second, third] = [await centreOf(page, 10), await centreOf(page, 20), await centreOf(page, 30)];
  assert.ok(first.x < second.x && second.x < third.x && first.y === third.y);
  await page.getByRole("group", { name: /^block 7.*unreachable/ }).waitFor();
  const boxes = await page
    .locator(".heap-node")
    .evaluateAll((all) => all.map((node) => node.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.deepEqual([boxes.length, boxes.filter((a) => boxes.some((b) => overlap(a, b)))], [14, []]);
  await checkAccessible(page);
  await screenshot(page, "inspect-shapes");
});

test("a deep recursion and a large heap are summarised", async () => {
  const page = await runToEnd(program("deep").replace("j       up", "li $v0, 10\nsyscall"));
  await showTab(page, "Stack");
  await page.getByText("99,991 more calls").waitFor();
  await button(page, "Show more").click();
  await page.getByText("99,961 more calls").waitFor();
  await page.getByRole("button", { name: /^Heap/ }).click();
  await page.getByText("Showing 32 nodes of 400,000 blocks").waitFor();
  await button(page, "Show more").click();
  await page.getByRole("button", { name: /offset 0: 64/ }).waitFor();
});

test("the panes follow a program while it runs", async () => {
  const page = await runToEnd("main: addiu $t0, $t0, 1\nj main\n", {}, "Running");
  const counter = page.getByRole("button", { name: /^\$t0: .*changed$/ });
  const first = await counter.textContent();
  await counter.filter({ hasNotText: first }).click();
  await button(page, "Go back to where it was written").click();
  await seesStatus(page, "writes $t0");
});

test("a dump of a program that has not run", async () => {
  const page = await openIde({ files: { "main.asm": ".data\nx: .word 1, 2, 3\n.text\nmain: li $v0, 10\nsyscall\n" } });
  const saved = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
    return [download.suggestedFilename(), readFileSync(await download.path(), "latin1")];
  };
  const open = async () => {
    await button(page, "Test").click();
    await page.getByRole("menuitem", { name: "Export memory" }).click();
  };
  await open();
  await page.getByText("2 words from 0x00400000, as assembled.").waitFor();
  await checkAccessible(page);
  await screenshot(page, "inspect-dump");
  assert.deepEqual(await saved(), ["Test-text.txt", "2402000a\n0000000c\n"]);

  await open();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Memory" }).selectOption("A range of addresses");
  await dialog.getByRole("combobox", { name: "Format" }).selectOption("Binary");
  await dialog.getByLabel("From").fill("x+4");
  await dialog.getByLabel("Up to").fill("x");
  await page.getByText("The range must end after it starts").waitFor();
  await dialog.getByLabel("Up to").fill("x+12");
  assert.deepEqual(await saved(), ["Test-0x10010004.bin", "\x02\0\0\0\x03\0\0\0"]);
});
