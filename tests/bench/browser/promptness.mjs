// How soon the page answers: opening, stepping and animating.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { browser, laptop, openIde, pagePath, seesStatus } from "../../web/support/chromium.mjs";
import { judge, median, percentile } from "./figures.mjs";

const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** From the start of navigation, in a new profile, until a frame has been drawn with the editor in focus. */
export async function opening() {
  const times = [];
  for (let turn = 0; turn < 9; turn++) {
    const page = await browser.newPage({ viewport: laptop });
    await page.addInitScript(() => {
      window.ready = new Promise(function look(resolve) {
        if (document.activeElement?.matches(".cm-content")) setTimeout(() => resolve(performance.now()));
        else requestAnimationFrame(() => look(resolve));
      });
    });
    await page.goto(pathToFileURL(pagePath).href);
    times.push(await page.evaluate("ready"));
    await page.close();
  }
  return [judge("From opening the file to typing", median(times), " ms", { most: 1000 })];
}

/** From a key until the frame after the page's last change, which a quiet spell of 200 ms tells. */
function timeKey(page, key) {
  return page.evaluate(async (key) => {
    let shown;
    const observer = new MutationObserver(() =>
      requestAnimationFrame(() => setTimeout(() => (shown = performance.now()))),
    );
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (!shown || performance.now() - shown < 200) await new Promise((resolve) => setTimeout(resolve, 100));
    observer.disconnect();
    return shown - start;
  }, key);
}

export async function stepping() {
  const endless = beside("../kernels/sort.asm").replace(/li\s+\$v0, 5\s+syscall/, () => "li $v0, 1000000");
  const met = [];
  for (const check of [true, false]) {
    const page = await openIde({ files: { "sort.asm": endless }, settings: { check, max_steps: "100000000" } });
    await page.keyboard.press("F5");
    await seesStatus(page, /limit/);
    for (const [work, key] of [
      ["A step back", "F8"],
      ["A step", "F7"],
    ]) {
      const times = [];
      while (times.length < (key === "F8" ? 41 : 40)) times.push(await timeKey(page, key));
      const title = `${work} at 100 million, checks ${check ? "on" : "off"}`;
      console.log(`  median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`);
      met.push(judge(`${title}, 95th percentile`, percentile(times, 0.95), " ms", { most: 50 }));
    }
    await page.context().close();
  }
  return met;
}

/** Counts the screen's frames in which the picture was new. The screen has 60 a second. */
async function framesPerSecond(rows, check) {
  const page = await openIde({
    files: { "main.asm": `.eqv ROWS ${rows}\n${beside("animation.asm")}` },
    settings: { check },
  });
  await page.keyboard.press("F5");
  await page.locator("canvas").first().waitFor();
  await page.waitForTimeout(1000);
  const rate = await page.evaluate(async () => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const { putImageData } = CanvasRenderingContext2D.prototype;
    let painted = false;
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
      painted = true;
      putImageData.apply(this, given);
    };
    await nextFrame(); // only from the second on does the page paint before this looks
    const start = await nextFrame();
    let frames = 0;
    let now = start;
    while (now - start < 5000) {
      painted = false;
      now = await nextFrame();
      frames += Number(painted);
    }
    return (1000 * frames) / (now - start);
  });
  await page.context().close();
  return Math.round(rate);
}

export async function animating() {
  return [
    judge("512x256, every pixel repainted, checks off", await framesPerSecond(256, false), " a second", { least: 60 }),
    judge("512x256, 4,096 pixels repainted, checks on", await framesPerSecond(8, true), " a second", { least: 60 }),
    judge("512x256, every pixel repainted, checks on", await framesPerSecond(256, true), " a second"),
  ];
}
