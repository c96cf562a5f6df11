// The similarity.html that `phobos similar` writes, opened from disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, folderOf } from "../editors/support/project.mjs";
import { browser, checkAccessible, laptop, mishaps, screenshot } from "./support/chromium.mjs";

const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>";

const routine = (seed) =>
  `f${seed}:\n` +
  [1, 2, 3, 4, 5].map((n) => `\tlw $t0, ${4 * n}($a0)\n\txori $t0, $t0, ${seed * 10 + n}\n\tsw $t0, ${seed * 4}($a1)\n`).join("") +
  "\tjr $ra\n";
const routines = (...seeds) => seeds.map(routine).join("\n".repeat(40));

const folder = folderOf();
mkdirSync(join(folder, "class"));
const handIn = (name, source) => writeFileSync(join(folder, "class", name), source);
handIn(
  "muñozjosé_4711_9001_josé_hw.asm",
  `.text\n# Pepe from the back row\n${routines(1, 2, 3, 4)}# Partner: Ximena Q\n# ask Munoz, or pepe@example.edu\n` +
    `# Name - Lolo\n# By: Nacho\n# Author：Tito\n.data\n.asciiz "paco@example.edu 12345678"\n# ${MARKUP}\n`,
);
handIn("xorisjane_4712_9002_hw.asm", `.data\n.asciiz "by Jane"\n.text\n${routines(4, 3, 2, 1)}# ${MARKUP}\n`);
handIn("<img src=x>_4713_9003_<b>.asm", `${routines(5)}${MARKUP}\n`);
for (let i = 6; i < 14; i++) handIn(`other_${5000 + i}_${9000 + i}_hw.asm`, routines(i));
writeFileSync(join(folder, "given_by_smith.asm"), routines(20));
const starter = ["--starter", "given_by_smith.asm"];
execFileSync(built("PHOBOS", "build/phobos"), ["similar", "class", ...starter, "-o", "out"], { cwd: folder });

afterEach(() => assert.deepEqual(mishaps.splice(0), []));
after(() => browser.close());

async function open(fragment = "", colorScheme = "light") {
  const page = await browser.newPage({ viewport: laptop, colorScheme });
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  await page.goto(pathToFileURL(join(folder, "out/similarity.html")).href + fragment);
  return page;
}

const shownText = (page) => page.evaluate(() => document.body.textContent.slice(document.body.textContent.lastIndexOf("Similarity")));

test("the pairs are ranked, come in portions, and can be searched", async () => {
  const page = await open();
  const rows = page.locator("tbody tr");
  assert.match(await rows.first().innerText(), /muñozjosé \(4711\)\s+xorisjane \(4712\).*cluster 1/s);
  assert.equal(await rows.count(), 20);
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await rows.count(), 55);
  await page.getByRole("searchbox").fill("<img");
  assert.equal(await rows.count(), 10);
  assert.equal(await page.locator("img, b:not(:empty)").count(), 0);
});

test("a passage is brought into view on both sides, by key and by click", async () => {
  const page = await open();
  await page.getByRole("link", { name: "Compare" }).first().click();
  const current = () =>
    page.locator(".code").evaluateAll((panes) =>
      panes.map((pane) => {
        const line = [...pane.querySelectorAll(".current")].find((each) => each.textContent.includes("xori"));
        const offset = line.offsetTop - pane.scrollTop;
        return offset >= 0 && offset < pane.clientHeight ? line.textContent.trim() : "out of view";
      }),
    );
  await page.locator(".passages button").first().click();
  assert.deepEqual(await current(), Array(2).fill("xori $t0, $t0, 11"));
  await page.keyboard.press("n");
  assert.deepEqual(await current(), Array(2).fill("xori $t0, $t0, 21"));
  await page.locator(".code").last().getByText("xori $t0, $t0, 42").click();
  assert.deepEqual(await current(), Array(2).fill("xori $t0, $t0, 41"));
  assert.deepEqual(await page.locator("mark").allTextContents(), Array(2).fill(`# ${MARKUP}`));
  await page.goBack();
  await page.getByText("Clusters").waitFor();
});

test("names can be hidden", async () => {
  const page = await open("#pair-1");
  const names = ["osé", "Munoz", "Pepe", "pepe@", "Ximena", "Jane", "xorisjane", "4711", "4713", "hw.asm", "<b>"];
  names.push("Lolo", "Nacho", "Tito", "paco@", "12345678", "given_by_smith");
  const showing = async () => {
    const text = await shownText(page);
    return names.filter((name) => text.includes(name));
  };
  assert.deepEqual(await showing(), names);
  await page.getByLabel("Hide names").check();
  assert.deepEqual(await showing(), []);
  assert.match(await shownText(page), /Student 1.*xori \$t0, \$t0, 11.*Student 2.*xori \$t0, \$t0, 11/s);
});

for (const scheme of ["light", "dark"]) {
  test(`both views are accessible when ${scheme}`, async () => {
    for (const [name, fragment] of [["class", ""], ["pair", "#pair-1"]]) {
      const page = await open(fragment, scheme);
      await checkAccessible(page);
      await screenshot(page, `similarity-${name}-${scheme}`);
    }
  });
}
