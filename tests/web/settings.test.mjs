// The form of settings, and the look of the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAccessible, openIde, press, seesStatus } from "./support/ide.mjs";

const delayed = "main: li $a0, 1\nj print\nli $a0, 2\nprint: li $v0, 1\nsyscall\nli $v0, 10\nsyscall\n";
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function output(page) {
  await press(page, "Run");
  await seesStatus(page, "Finished");
  return page.locator(".console-text").innerText();
}

async function choose(page, item) {
  await button(page, "View").click();
  await page.getByRole("menu").getByText(item, { exact: true }).click();
}

test("a setting changes the run, and stays with the project", async () => {
  const page = await openIde({ files: { "main.asm": delayed } });
  assert.equal(await output(page), "1");
  await button(page, "Settings").click();
  await page.getByRole("tab", { name: "Assembler" }).click();
  await page.getByLabel("Delayed branching").check();
  await button(page, "Save").click();
  await seesStatus(page, "Changed");
  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  assert.equal(await output(page), "2");
});

test("a wrong value is shown and not saved", async () => {
  const page = await openIde({ files: { "main.asm": delayed } });
  await button(page, "Settings").click();
  await page.getByLabel("Step limit").fill("many");
  await page.getByRole("tab", { name: "Checks" }).click();
  await checkAccessible(page);
  await button(page, "Save").click();
  await page.getByText("This needs a whole number.").waitFor();
  await checkAccessible(page);
  await page.keyboard.press("Escape");
  assert.equal(await output(page), "1");
});

test("arguments reach the program", async () => {
  const page = await openIde({ files: { "main.asm": "main: li $v0, 1\nsyscall\nli $v0, 10\nsyscall\n" } });
  await button(page, "Settings").click();
  await page.getByLabel("Arguments").fill(" one  two three");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await output(page), "3");
});

test("the console can be enlarged, and shrinks back to its size", async () => {
  const page = await openIde();
  const height = () => page.evaluate(() => Math.round(document.getElementById("output").offsetHeight / 10));
  const before = await height();
  await button(page, "Enlarge the console").click();
  await page.waitForFunction(() => document.getElementById("output").offsetHeight > innerHeight / 2);
  await button(page, "Shrink the console").click();
  await page.waitForFunction(() => document.getElementById("output").offsetHeight < innerHeight / 2);
  assert.equal(await height(), before);
});

test("the theme, the size of text and the panes' sizes are remembered", async () => {
  const page = await openIde();
  const look = () =>
    page.evaluate(() => ({
      colour: getComputedStyle(document.body).backgroundColor,
      text: getComputedStyle(document.querySelector(".cm-content")).fontSize,
      side: Math.round(document.getElementById("side").getBoundingClientRect().width / 10),
    }));
  const before = await look();
  await choose(page, "Dark");
  await choose(page, "Larger");
  await page.getByRole("separator", { name: "Resize program and side" }).press("ArrowLeft");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const chosen = await look();
  for (const part of Object.keys(chosen)) assert.notEqual(chosen[part], before[part], part);
  await page.reload();
  await page.locator(".cm-content").waitFor();
  assert.deepEqual(await look(), chosen);
});

test("at every size of text the bar's buttons keep apart, and every tab shows", async () => {
  const page = await openIde();
  for (let turn = 0; turn < 5; turn++) {
    await choose(page, "Larger");
    const covered = await page.locator("header button, [role=tab]").evaluateAll((all) =>
      all
        .filter((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          return [left + 4, right - 4].some((x) => !element.contains(document.elementFromPoint(x, (top + bottom) / 2)));
        })
        .map((element) => element.outerHTML),
    );
    assert.deepEqual(covered, []);
  }
});

test("a check can be left out", async () => {
  const page = await openIde({ files: { "main.asm": "main: li $v0, 1\nsyscall\nli $v0, 10\nsyscall\n" } });
  await button(page, "Settings").click();
  await page.getByRole("tab", { name: "Checks" }).click();
  await page.getByText("None chosen").last().click();
  await page
    .getByRole("group", { name: "Checks to leave out" })
    .getByLabel(/uninit-register.*never set/)
    .check();
  await checkAccessible(page);
  await button(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await output(page), "0");
});
