// Times build/dist/phobos.html in Chromium. The exit status is 1 if a target is missed.
//
//     node main.mjs --specy FOLDER-OF-@specy/mips [--mars JAR] [opening] [stepping] [animating] [kernels]
import { parseArgs } from "node:util";
import { browser } from "../../web/support/chromium.mjs";
import { kernels } from "./kernels.mjs";
import { animating, opening, stepping } from "./promptness.mjs";

const parts = { opening, stepping, animating, kernels };
const { values, positionals } = parseArgs({
  options: { mars: { type: "string" }, specy: { type: "string" } },
  allowPositionals: true,
});

const met = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) met.push(...(await parts[name](values)));
await browser.close();
process.exitCode = met.every(Boolean) ? 0 : 1;
