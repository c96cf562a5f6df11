// The timeline, replays, and the speed slider.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAccessible, openIde, press, screenshot, seesStatus } from "./support/ide.mjs";
import { fieldOf, program, seesConsole } from "./support/time.mjs";

const timelineOf = (page) => page.getByRole("slider", { name: "Timeline" });
const seesStep = (page, step) =>
  timelineOf(page)
    .and(page.locator(`[aria-valuenow="${step}"]`))
    .waitFor();
const seesReplay = (page, text) => page.getByRole("status", { name: "Replay" }).filter({ hasText: text }).waitFor();

async function pointAt(page, fraction) {
  const { x, y, width, height } = await timelineOf(page).boundingBox();
  await page.mouse.move(x + fraction * width, y + height / 2, { steps: 5 });
}

function seesDots(page, least, most) {
  return page.waitForFunction(
    ([least, most]) => {
      const { length } = globalThis.document.querySelector(".console-text").textContent;
      return length >= least && length <= most;
    },
    [least, most],
  );
}

test("the console follows a drag both ways, before the button is let go", async () => {
  const page = await openIde({ files: program("count.asm") });
  await press(page, "Run");
  await seesStatus(page, "Finished");
  await pointAt(page, 0.25);
  await page.mouse.down();
  await seesDots(page, 24_000, 26_000);
  await pointAt(page, 0.75);
  await seesDots(page, 74_000, 76_000);
  await screenshot(page, "timeline-dragging");
  await pointAt(page, 1.02);
  await seesStatus(page, "Finished");
  await page.mouse.up();
  await checkAccessible(page);
});

test("it can be grabbed while the program runs, and moved by keys", async () => {
  const page = await openIde({ files: { "main.asm": "main: addiu $t0, $zero, 1\nj main\n" } });
  await press(page, "Run");
  await timelineOf(page).click();
  await seesStatus(page, "Paused");
  await page.keyboard.press("Home");
  for (let count = 0; count < 3; count++) await page.keyboard.press("Shift+ArrowRight");
  await seesStep(page, 3);
  await seesStatus(page, "Paused at line 2");
});

test("old input is replayed, and said to be, until the user takes over", async () => {
  const page = await openIde({ files: program("double.asm") });
  await press(page, "Run");
  await fieldOf(page).fill("4\n5\n0\n");
  await seesStatus(page, "Finished");
  await timelineOf(page).press("Home");
  await seesReplay(page, "Going forward replays what you typed.");
  await press(page, "Run");
  await seesStatus(page, "Finished");
  await seesConsole(page, "4\n8\n5\n10\n0\n");

  for (const key of ["Home", "PageUp", "PageUp", "PageUp", "PageUp"]) await timelineOf(page).press(key);
  await seesConsole(page, "4\n8\n");
  await fieldOf(page).press("9");
  await seesReplay(page, "Take over to type something else.");
  await checkAccessible(page);
  await screenshot(page, "timeline-replay");
  await page.getByRole("button", { name: "Take over from here" }).click();
  await page.getByPlaceholder("Type here").and(page.locator(":focus")).waitFor();
  await page.keyboard.type("7\n0\n");
  await seesConsole(page, "4\n8\n7\n14\n0\n");
});

test("a slow run can be hurried", async () => {
  const page = await openIde({ files: program("count.asm") });
  const slider = page.getByRole("slider", { name: "Speed" });
  await slider.press("Home");
  assert.equal(await slider.getAttribute("aria-valuetext"), "1 instruction a second");
  await press(page, "Run");
  await seesConsole(page, ".");
  await slider.press("End");
  await seesStatus(page, "Finished with status 3");
});
