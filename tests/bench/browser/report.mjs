// Times report.html in Chromium for a class of 2,000, each with 30 tests and about 400 lines of source.
// usage: node report.mjs [FOLDER], which keeps the class and its results there.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { built, installed, load, root, scratch } from "../../editors/support/project.mjs";
import { judge, median } from "./figures.mjs";

const STUDENTS = 2000;
const RUNS = 5;
const folder = resolve(process.argv[2] ?? scratch);

// The work is ten lines long. Real code, turned into comments so that it assembles, makes up the bulk.
const bulk = readFileSync(join(root, "games/dots/search.asm"), "utf8").replace(/^/gm, "# ");
const MISTAKES = ["addiu $a0, $a0, 1", "andi $a0, $a0, 15", "lw $a0, ($a0)", "mult $a0, $a0", "ad $a0, $a0, $a0"];
const source = (student) =>
  `${bulk}\nmain:\tli $v0, 5\n\tsyscall\n\taddu $a0, $v0, $v0\n\t${MISTAKES[student % 12] ?? "nop"}\n` +
  `\tli $v0, 1\n\tsyscall\n${bulk.split("\n").slice(0, 60).join("\n")}\n`;

function gradeClass() {
  const test = (n) => ({ name: `twice ${n}`, stdin: `${n}`, stdout: `${2 * n}`, hidden: n % 3 === 0 });
  const sections = ["Small", "Medium", "Large"].map((name, i) => ({
    name,
    tests: Array.from({ length: 10 }, (_, n) => test(10 * i + n)),
  }));
  mkdirSync(join(folder, "class"), { recursive: true });
  writeFileSync(join(folder, "a.yaml"), JSON.stringify({ name: "Twice", sections, rules: [{ forbid: "mult", deduct: 2 }] }));
  let marks = "id,points,comment\n";
  for (let student = 1; student <= STUDENTS; student++) {
    writeFileSync(join(folder, "class", `sample${student}x_${student + 1000}_${student + 9000}_hw.asm`), source(student));
    if (student % 3 === 0) marks += `${student + 1000},-${1 + (student % 4)},Say what each register holds\n`;
  }
  writeFileSync(join(folder, "marks.csv"), marks);
  for (const options of [[], ["--adjust", "marks.csv"]])
    execFileSync(built("PHOBOS", "build/phobos"), ["grade", "a.yaml", "class", "-o", "results", ...options], { cwd: folder });
  return join(folder, "results/report.html");
}

/** The milliseconds from an action in the page until the frame that shows it has been drawn. */
function timeOf(page, action) {
  return page.evaluate(`(async () => {
    const start = performance.now();
    const choose = (element, value, event) => Object.assign(element, { value }).dispatchEvent(new Event(event));
    await (${action});
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
  })()`);
}

const ACTIONS = {
  "Sorting by score": `document.querySelectorAll("th button")[2].click()`,
  "Sorting by name": `document.querySelectorAll("th button")[1].click()`,
  Searching: `choose(document.querySelector("input"), "sample1", "input")`,
  "Filtering by a failed test": `choose(document.querySelectorAll("select")[1], 20, "change")`,
  "Opening a student": `new Promise((done) => { onhashchange = done; location.hash = "s2"; })`,
};

const report = gradeClass();
const browser = await load("playwright-core").chromium.launch({
  executablePath: installed("CHROMIUM", "chromium"),
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
});
const samples = { "Loading it whole": [] };
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(pathToFileURL(report).href);
  await timeOf(page, "0");
  samples["Loading it whole"].push(await page.evaluate(() => performance.getEntriesByType("navigation")[0].loadEventEnd));
  for (const [name, action] of Object.entries(ACTIONS)) (samples[name] ??= []).push(await timeOf(page, action));
  await page.close();
}
await browser.close();

judge(`The report of ${STUDENTS} students`, statSync(report).size / 1e6, " MB");
const met = Object.entries(samples).map(([name, times]) =>
  judge(name, median(times), " ms", { most: name in ACTIONS ? 200 : 3000 }),
);
process.exitCode = met.every(Boolean) ? 0 : 1;
