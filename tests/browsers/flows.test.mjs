// The main flows of phobos.html in Firefox and in Chromium, from disk and from a site.
// Playwright cannot drive Debian's Firefox, so these use Puppeteer.
import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { installed, load, scratch } from "../editors/support/project.mjs";
import { handout } from "../web/support/handout.mjs";
import { address, chromiumFlags, laptop, linkTo, pagePath } from "../web/support/site.mjs";

const firefox = {
  browser: "firefox",
  executablePath: installed("FIREFOX", "firefox-esr"),
  extraPrefsFirefox: { "network.dns.disabled": true, "media.autoplay.default": 0 },
};
const chromium = {
  executablePath: installed("CHROMIUM", "chromium"),
  args: process.getuid() === 0 ? [...chromiumFlags, "--no-sandbox"] : chromiumFlags,
};
const onDisk = pathToFileURL(pagePath).href;

const painter = `# Bitmap display 64x64, unit size 8, base address $gp
main:   lw      $t0, 0xffff0000
        beqz    $t0, main
        lw      $t0, 0xffff0004
        sw      $t0, 0($gp)
        li      $a0, 60
        li      $a1, 10
        li      $a2, 0
        li      $a3, 100
        li      $v0, 33
        syscall
        li      $v0, 10
        syscall
`;

function flows(title, launchOptions, url) {
  describe(title, () => {
    const userDataDir = mkdtempSync(join(scratch, "profile "));
    const launch = () => load("puppeteer-core").launch({ ...launchOptions, userDataDir, defaultViewport: laptop });
    let browser, page, mishaps;

    async function open(fragment = "") {
      page = await browser.newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => mishaps.push(error.message));
      await page.goto(url + fragment);
      await page.waitForSelector(".cm-content:focus");
    }

    const sees = (selector, text) =>
      page.waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent.includes(text),
        {},
        selector,
        text,
      );

    before(async () => (browser = await launch()));
    after(() => browser.close());
    beforeEach(() => (mishaps = []));
    afterEach(async () => {
      await page.close();
      assert.deepEqual(mishaps, []);
    });

    test("the first program runs, reads a number, and goes back", async () => {
      await open();
      await page.click(".controls-main");
      await sees(".status", "Waiting for input");
      await page.waitForSelector("textarea:focus");
      await page.keyboard.type("2\n");
      await sees(".console-text", "2\n1\nLift-off!");
      await sees(".status", "Finished");
      await page.keyboard.press("F8");
      await sees(".status", "Paused at line");
    });

    test("a mistake is underlined, and a fault is explained at its line", async () => {
      await open(linkTo({ "main.asm": "li $t0, 1\nlw $t1, 0($t0)\n" }));
      await page.keyboard.press("F5");
      await sees(".status", "error at line 2");
      await sees(".cm-editor", "0x00000001");
      await page.focus(".cm-content");
      await page.keyboard.type("adx $t0, $t0, $t0\n");
      await page.waitForSelector(".cm-lintRange-error");
    });

    test("a key reaches a game, which draws and sounds", async () => {
      await open(linkTo({ "main.asm": painter }));
      await page.keyboard.press("F5");
      await page.waitForSelector('[aria-label="Devices"] :focus');
      await page.keyboard.press("z");
      await sees(".status", "Finished");
      const corner = () =>
        document.querySelector("canvas")?.getContext("2d").getImageData(0, 0, 1, 1).data.join() === "0,0,122,255";
      await page.waitForFunction(corner);
    });

    test("a handout's tests run, and one that fails is debugged", async () => {
      await open(linkTo(handout()));
      await page.click(".tests-run");
      await sees(".tests-score", "2 of 5 tests passed");
      await page.click("[aria-label='Debug twice four']");
      await sees(".test-banner", "the result is 7, not 8");
      await sees(".status", "Paused at line 7");
    });

    test("an endless loop can be paused", async () => {
      await open(linkTo({ "main.asm": "main: addiu $t0, $t0, 1\nj main\n" }, { check: false }));
      await page.keyboard.press("F5");
      await sees(".status", "Running");
      await page.keyboard.press("F9");
      await sees(".status", "Paused");
    });

    test("endless recursion ends with a message", async () => {
      await open(linkTo({ "main.asm": "main: addiu $sp, $sp, -4\nsw $ra, 0($sp)\njal main\n" }, { check: false }));
      await page.keyboard.press("F5");
      await sees(".status", "error at line 2");
      await sees(".cm-editor", "stack");
    });

    test("what is typed is there after a reload, and after the browser has been closed", async () => {
      await open(linkTo({ "main.asm": "nop\n" }));
      await page.keyboard.type("# mine");
      await page.reload();
      await sees(".cm-content", "# mine");
      await browser.close();
      browser = await launch();
      await open();
      await sees(".cm-content", "# mine");
    });
  });
}

flows("Firefox, from a site", firefox, address);
flows("Firefox, from disk", firefox, onDisk);
flows("Chromium, from disk", chromium, onDisk);
