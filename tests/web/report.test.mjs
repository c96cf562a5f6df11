// The report.html that `phobos grade` writes, opened from disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, folderOf, installed, load, root } from "../editors/support/project.mjs";

const ASSIGNMENT = `name: Echo
sections:
  - {name: Small, tests: [{name: one, stdin: "1", stdout: "1"}, {name: two, stdin: "2", stdout: "2"}]}
  - {name: Large, hidden: true, tests: [{name: nine, points: 8, stdin: "9", stdout: "9"}]}
rules: [{name: No mult, forbid: mult, deduct: 1}]
`;
const echo = (middle) => `li $v0, 5\nsyscall\n${middle}\nli $v0, 1\nsyscall\n`;
const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>";
const CROWD = 120;

const folder = folderOf({ "a.yaml": ASSIGNMENT, "marks.csv": "id,points,comment\nJosé,2,<b>Bonus</b>\n" });
mkdirSync(join(folder, "class"));
const handIn = (id, source) => writeFileSync(join(folder, "class", `${id}.asm`), source);
const grade = (...options) =>
  execFileSync(built("PHOBOS", "build/phobos"), ["grade", "a.yaml", "class", "-o", "out", ...options], { cwd: folder });

for (let i = 1; i <= CROWD; i++) handIn(`s${i}`, echo("move $a0, $v0"));
handIn("José", echo("move $a0, $v0"));
handIn("masked", `${"# padding\n".repeat(200)}mult $t0, $t0\n${echo("andi $a0, $v0, 7")}`);
handIn("<img src=x>", `# ${MARKUP}\n${MARKUP}\n`);
grade();
grade("--adjust", "marks.csv");

const browser = await load("playwright-core").chromium.launch({
  executablePath: installed("CHROMIUM", "chromium"),
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
});
const mishaps = [];
afterEach(() => assert.deepEqual(mishaps.splice(0), []));
after(() => browser.close());

async function openReport(options = {}, fragment = "") {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || mishaps.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "out/report.html")).href + fragment);
  return page;
}

const ids = (page) => page.locator(".wide tbody td:first-child").allTextContents();
const sortBy = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("sorting, by a section's subtotal too", async () => {
  const page = await openReport();
  assert.deepEqual((await ids(page)).slice(1, 6), ["José", "masked", "s1", "s2", "s3"]);
  await sortBy(page, "Score");
  assert.deepEqual((await ids(page)).slice(0, 2), ["<img src=x>", "masked"]);
  assert.deepEqual((await page.locator(".wide tbody tr").nth(1).locator(".n").allTextContents()).slice(0, 3), ["1", "2", "0"]);
  await sortBy(page, "Score");
  assert.equal((await ids(page))[0], "José");
  await sortBy(page, "Large");
  await sortBy(page, "Large");
  await page.getByRole("button", { name: "Show the other 23" }).click();
  assert.deepEqual((await ids(page)).slice(-2), ["<img src=x>", "masked"]);
});

test("filtering", async () => {
  const page = await openReport();
  await page.getByRole("searchbox").fill("jose BONUS");
  assert.deepEqual(await ids(page), ["José"]);
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Failed test").selectOption("Failed nine (hidden test 1)");
  assert.deepEqual(await ids(page), ["<img src=x>", "masked"]);
  await page.getByLabel("Show", { exact: true }).selectOption("Broke a rule");
  assert.deepEqual(await ids(page), ["masked"]);
  assert.equal(await page.getByRole("status").textContent(), `1 of ${CROWD + 3}`);
});

test("a student's source opens at its marked lines", async () => {
  const page = await openReport();
  await page.getByLabel("Show", { exact: true }).selectOption("Below full marks");
  await page.locator(".wide").getByRole("link", { name: "masked" }).click();
  await page.getByRole("dialog").waitFor();
  assert.deepEqual(await page.locator(".marked").allTextContents(), ["mult $t0, $t0", "syscall"]);
  assert.match((await page.locator(".note").allTextContents()).join("|"), /'No mult'\|.*nine \(hidden test 1\)/);
  assert.ok((await page.locator(".marked").first().boundingBox()).y < 768);
  assert.ok(await page.getByRole("button", { name: "Next" }).isDisabled());
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("dialog", { name: "<img src=x>" }).waitFor();
  await page.keyboard.press("Escape");
  await page.waitForURL(/#s$/);
  await page.locator(".wide").getByRole("link", { name: "masked" }).click();
  await page.getByRole("link", { name: "Feedback" }).click();
  await page.getByText("FAIL  0/8  hidden test 1").waitFor();
});

test("what students write stays text", async () => {
  const page = await openReport({}, "#s0");
  assert.deepEqual(await page.locator(".line").allTextContents(), [`# ${MARKUP}`, MARKUP]);
  assert.equal(await page.locator("img").count(), 0);
});

test("with no script there is still a table", async () => {
  const page = await openReport({ javaScriptEnabled: false });
  assert.equal(await page.getByRole("row").count(), CROWD + 4);
});

for (const colorScheme of ["light", "dark"]) {
  test(`it is accessible in the ${colorScheme} scheme`, async () => {
    const page = await openReport({ colorScheme });
    await page.evaluate(load("axe-core").source);
    await page.getByLabel("Show", { exact: true }).selectOption("Below full marks");
    for (const view of ["class", "student"]) {
      if (view === "student") await page.locator(".wide").getByRole("link", { name: "masked" }).click();
      await page.locator(view === "student" ? "dialog[open]" : "main").waitFor();
      const { violations } = await page.evaluate("axe.run()");
      assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)), []);
      const screenshots = process.env.PHOBOS_SCREENSHOTS ?? join(root, "build/screenshots");
      await page.screenshot({ path: join(screenshots, `report-${view}-${colorScheme}.png`), caret: "initial" });
    }
  });
}
