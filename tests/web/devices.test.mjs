// The Bitmap Display, the keyboard and Digital Lab Sim, as a student meets them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../editors/support/project.mjs";
import { browser, checkAccessible, laptop, openIde, press, screenshot, seesStatus, tablet } from "./support/ide.mjs";

const source = (name) => readFileSync(join(root, `tests/dap/programs/${name}.asm`), "utf8");

const [black, red, blue] = ["0,0,0", "255,0,0", "0,0,255"];

const pane = (page) => page.getByRole("region", { name: "Devices" });
const picture = (page) => pane(page).getByRole("application");
const tool = (page, name) => pane(page).getByRole("button", { name, exact: true });
const says = (page, text) => pane(page).getByText(text).waitFor();

async function play(name, options) {
  const page = await openIde({ files: { "main.asm": source(name) }, ...options });
  await press(page, "Run");
  await pane(page).waitFor();
  return page;
}

function seesColour(page, column, row, colour) {
  return page.waitForFunction(
    ([column, row, colour]) => {
      const canvas = document.querySelector(".screen canvas:not([hidden])");
      return canvas?.getContext("2d").getImageData(column, row, 1, 1).data.slice(0, 3).join() === colour;
    },
    [column, row, colour],
  );
}

/** The middle of a unit of dot.asm's display. */
async function unit(page, column, row) {
  const { width, height } = await picture(page).boundingBox();
  return { position: { x: ((column + 0.5) * width) / 16, y: ((row + 0.5) * height) / 8 } };
}

/** The size of a PNG, and the colours of one of its rows. */
function rowOf(page, png, row) {
  return page.evaluate(
    async ([bytes, row]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, Math.floor(row * image.height), image.width, 1);
      const colours = Array.from({ length: image.width }, (_, x) => data.slice(4 * x, 4 * x + 3).join());
      return { width: image.width, height: image.height, colours };
    },
    [[...png], row],
  );
}

test("a game opens its pane and takes the keys, and a click on a unit finds what drew it", async () => {
  const page = await play("dot");
  await says(page, "Keys go to the program");
  await page.keyboard.press("d");
  await seesColour(page, 4, 2, red);
  await seesColour(page, 3, 2, black);
  await page.keyboard.press("ArrowLeft");
  await says(page, "only keys that type a character");
  await checkAccessible(page);

  await page.keyboard.press("Tab");
  await says(page, "Click here to send keys");
  await picture(page).click(await unit(page, 4, 2));
  await pane(page).locator("input:focus").waitFor();
  await page.keyboard.press("q");
  await seesStatus(page, "Finished");

  await picture(page).hover(await unit(page, 4, 2));
  await says(page, "Column 4, row 2 0x10008090 #ff0000");
  await screenshot(page, "devices-unit");
  await picture(page).click(await unit(page, 4, 2));
  await seesStatus(page, "Origin");
  await seesColour(page, 4, 2, black);

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await says(page, "Column 4, row 0 0x10008010 #0000ff");
  await page.keyboard.press("Enter");
  await seesColour(page, 4, 0, black);
  await seesColour(page, 3, 0, blue);
  await checkAccessible(page);
});

test("a key that is pressed while paused is there when the program goes on", async () => {
  const page = await play("dot", { theme: "dark" });
  await says(page, "Keys go to the program");
  await press(page, "Pause");
  await pane(page).getByRole("textbox").click();
  await says(page, "Press a key, then step");
  await page.keyboard.press("a");
  await pane(page).locator("kbd", { hasText: "a" }).waitFor();
  await checkAccessible(page);
  await page.keyboard.press("F5");
  await seesColour(page, 2, 2, red);
});

test("on a tablet, keys come as text, and a tap points before it goes back", async () => {
  const page = await play("dot", { viewport: tablet });
  await says(page, "Keys go to the program");
  await page.keyboard.insertText("q");
  await seesStatus(page, "Finished");
  await picture(page).tap(await unit(page, 3, 2));
  await says(page, "Column 3, row 2");
  await screenshot(page, "devices-tablet");
  await seesStatus(page, "Finished");
  await tool(page, "What drew it?").tap();
  await seesColour(page, 3, 2, black);
});

test("every unit covers the same whole number of the screen's pixels", async () => {
  const checks =
    "li $t1, 0xffffff\nli $t0, 0\nnext: add $t2, $gp, $t0\nsw $t1, ($t2)\naddi $t0, $t0, 8\nblt $t0, 8192, next\n";
  for (const deviceScaleFactor of [1, 1.25, 1.5, 2]) {
    const context = await browser.newContext({ viewport: laptop, deviceScaleFactor });
    const settings = { bitmap: "512x256", bitmap_unit: "8", bitmap_base: "gp" };
    const page = await openIde({ context, files: { "main.asm": checks }, settings, theme: "dark" });
    await press(page, "Run");
    await seesColour(page, 62, 31, "255,255,255");
    const box = await picture(page).boundingBox();
    const { colours } = await rowOf(page, await page.screenshot({ clip: box }), 0.5);
    const side = Math.round((box.width * deviceScaleFactor) / 64);
    const stripes = colours.map((colour) => ({ [black]: ".", "255,255,255": "#" })[colour] ?? "?").join("");
    assert.ok(
      side > 1 && stripes.includes(`${".".repeat(side)}${"#".repeat(side)}`.repeat(31)),
      `${deviceScaleFactor}: ${stripes}`,
    );
  }
});

test("the picture is saved at the display's size, and can fill the window", async () => {
  const page = await play("dot");
  await seesColour(page, 3, 2, red);
  const [saved] = await Promise.all([page.waitForEvent("download"), tool(page, "Save as PNG").click()]);
  const { width, height, colours } = await rowOf(page, readFileSync(await saved.path()), 0.3);
  assert.deepEqual([width, height, colours.indexOf(red), colours.lastIndexOf(red)], [128, 64, 24, 31]);

  await tool(page, "Fill the window").click();
  await page.waitForFunction(() => document.querySelector(".screen-picture").clientWidth > 1000);
  await says(page, "Keys go to the program");
  await page.keyboard.press("Escape");
  await tool(page, "Fill the window").waitFor();
});

test("a program with no comment gets a guess, and the form changes the display in the same run", async () => {
  const page = await play("stripes");
  await says(page, "This is a guess");
  await says(page, "64 × 16 units");
  await seesStatus(page, "Finished");
  await checkAccessible(page);
  await screenshot(page, "devices-guess");

  await page.getByLabel("Display width in pixels").selectOption("256");
  await says(page, "32 × 16 units");
  await seesColour(page, 10, 1, "255,255,0");
  await tool(page, "Done").click();
  await press(page, "Run");
  await seesColour(page, 10, 1, "255,255,0");
  await tool(page, "Set up the display").click();
  await says(page, "These are kept for later runs");
  await tool(page, "Forget").click();
  await says(page, "64 × 16 units");
});

test("the pane waits for the first pixel, stays between runs, and can be closed", async () => {
  const asks = source("dot").replace("main:", "main: li $v0, 5\nsyscall\n");
  const page = await openIde({ files: { "main.asm": asks } });
  const answer = async () => {
    await page.getByRole("tabpanel", { name: "Console" }).locator(":focus").waitFor();
    await page.keyboard.type("1\n");
    await seesColour(page, 3, 2, red);
  };
  await press(page, "Run");
  await seesStatus(page, "Waiting");
  assert.equal(await pane(page).count(), 0);
  await answer();
  await says(page, "Keys go to the program");
  await page.keyboard.press("q");
  await seesStatus(page, "Finished");

  const shown = await pane(page).elementHandle();
  await press(page, "Run");
  await seesStatus(page, "Waiting");
  await answer();
  assert.ok(await shown.evaluate((element) => element.isConnected));
  await tool(page, "Close the devices").click();
  await pane(page).waitFor({ state: "detached" });
});

test("the display can be opened and connected by hand, and follows the timeline", async () => {
  const page = await openIde({ files: { "main.asm": "li $t0, 0xff0000\nsw $t0, 0x10010004\nli $v0, 10\nsyscall\n" } });
  await page.getByRole("button", { name: "View" }).click();
  await page.getByRole("menuitem", { name: "Bitmap Display" }).click();
  await says(page, "Choose the settings that you would in MARS");
  await screenshot(page, "devices-by-hand");
  await tool(page, "Connect").click();
  await seesColour(page, 1, 0, black);
  await press(page, "Run");
  await seesColour(page, 1, 0, red);
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await seesColour(page, 1, 0, black);
  await page.keyboard.press("End");
  await seesColour(page, 1, 0, red);
});

for (const theme of ["light", "dark"]) {
  test(`Digital Lab Sim takes clicks and keys, in the ${theme} theme`, async () => {
    const page = await play("lab", { theme });
    const digit = (name) => pane(page).getByRole("img", { name, exact: true }).waitFor();
    await digit("Left digit: b c point");
    await says(page, "Keys go to the program");
    await page.keyboard.press("f");
    await digit("Right digit: d point");
    await tool(page, "6").click();
    await digit("Right digit: b g");
    assert.equal(await pane(page).getByRole("button", { pressed: true }).textContent(), "6");
    await checkAccessible(page);
    await screenshot(page, `devices-lab-${theme}`);
    await page.keyboard.press("Enter");
    await digit("Right digit: dark");
  });
}
