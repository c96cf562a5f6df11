// The kernels in the page, beside MARS and beside @specy/mips in the same browser. All are timed by the clock.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratch } from "../../editors/support/project.mjs";
import { browser, openIde } from "../../web/support/chromium.mjs";
import { geometricMean, judge, median } from "./figures.mjs";

const folder = join(root, "tests/bench/kernels");
// Each takes over half a minute here, so these stand for the rest.
const names = ["crc.asm", "fib.asm", "mandelbrot.asm", "matmul.asm", "sieve.asm", "sort.asm"];

// A system runs a program, and gives the milliseconds that it took and what it printed.

const inPage = (check) => async (source) => {
  const page = await openIde({ files: { "kernel.asm": source }, settings: { check } });
  const start = performance.now();
  await page.keyboard.press("F5");
  await page.waitForFunction(() => document.querySelector(".status").textContent === "Finished");
  const result = { ms: performance.now() - start, output: await page.locator(".console-text").innerText() };
  await page.context().close();
  return result;
};

const inMars = (jar) => (source) => {
  const file = join(scratch, "kernel.asm");
  writeFileSync(file, source);
  const start = performance.now();
  const output = execFileSync("java", ["-jar", jar, "nc", file], { encoding: "utf8" });
  return { ms: performance.now() - start, output };
};

/** With its undo off, which is its fastest. */
async function inSpecy(packageFolder) {
  const page = await browser.newPage();
  await page.addScriptTag({
    content: `var module = {};\n${readFileSync(join(packageFolder, "dist/index.js"), "utf8")}`,
  });
  return (source) =>
    page.evaluate((source) => {
      let output = "";
      const mips = window.module.exports.MIPS.makeMipsFromSource(source);
      mips.assemble();
      mips.setUndoEnabled(false);
      mips.initialize(true);
      mips.registerHandler("printInt", (value) => void (output += value));
      const start = performance.now();
      mips.simulateWithBreakpoints([]);
      return { ms: performance.now() - start, output };
    }, source);
}

/** Finds how many rounds take `budgetMs`, and gives a function that times one round without the start-up. */
async function trial(system, kernel, budgetMs) {
  const run = (rounds) => system(kernel.replace(/li\s+\$v0, 5\s+syscall/, () => `li $v0, ${rounds}`));
  const base = Math.min((await run(1)).ms, (await run(1)).ms);
  let rounds = 2;
  let result;
  while ((result = await run(rounds)).ms - base < budgetMs) {
    rounds = Math.ceil(rounds * Math.min(16, (1.3 * budgetMs) / Math.max(result.ms - base, 1)));
  }
  return { run, rounds, output: result.output, roundMs: async () => ((await run(rounds)).ms - base) / (rounds - 1) };
}

export async function kernels({ mars, specy }) {
  const peers = { "@specy/mips": await inSpecy(specy), ...(mars && { MARS: inMars(mars) }) };
  const ratios = {};
  for (const name of names) {
    const kernel = readFileSync(join(folder, name), "utf8");
    const own = { off: await trial(inPage(false), kernel, 1000), on: await trial(inPage(true), kernel, 1000) };
    const row = [];
    for (const [peerName, system] of Object.entries(peers)) {
      const peer = await trial(system, kernel, 2000);
      assert.equal(parseInt((await own.off.run(peer.rounds)).output), parseInt(peer.output), `${name} in ${peerName}`);
      const turns = [];
      for (let turn = 0; turn < 3; turn++) {
        turns.push({ peer: await peer.roundMs(), off: await own.off.roundMs(), on: await own.on.roundMs() });
      }
      for (const checks of ["off", "on"]) {
        const ratio = median(turns.map((turn) => turn.peer / turn[checks]));
        (ratios[`Kernels, checks ${checks}, beside ${peerName}`] ??= []).push(ratio);
        row.push(`${ratio.toFixed(1).padStart(8)}x ${peerName} (${checks})`);
      }
    }
    console.log(`  ${name.padEnd(15)}${row.join("")}`);
  }
  const targets = { "Kernels, checks off, beside MARS": 25, "Kernels, checks off, beside @specy/mips": 100 };
  return Object.entries(ratios).map(([work, all]) =>
    judge(work, geometricMean(all), "x as fast", { least: targets[work] }),
  );
}
