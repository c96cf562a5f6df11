// A handout as a project: opening it, running it plainly, and handing it in.
import assert from "node:assert/strict";
import { test } from "node:test";
import { copyOf, load } from "../editors/support/project.mjs";
import {
  choose,
  downloaded,
  exported,
  notice,
  openExample,
  otherProjects,
  pickFiles,
  pickFolder,
  projectButton,
  row,
  seesOpen,
  seesText,
  typeAtEnd,
  zipOf,
} from "./projects/actions.mjs";
import { button, handout, paneOf, runTests, seesScore } from "./support/handout.mjs";
import { address, checkAccessible, openIde, press, screenshot, seesStatus } from "./support/ide.mjs";
import { fieldOf, seesConsole } from "./support/time.mjs";

const NAME = "Lab 3: Numbers";

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [folder + name, bytes]));
const bareLink = (files) => `${address}#v1=${zipOf(files).toString("base64url")}`;

const ways = {
  "a ZIP": (page) => pickFiles(page, { "download.zip": zipOf(handout()) }),
  "a ZIP of its folder": (page) => pickFiles(page, { "download.zip": zipOf(within("lab3/", handout())) }),
  "a link": (page) => page.goto(bareLink(handout())),
  "a folder": (page) => pickFolder(page, copyOf("handout")),
};

for (const [way, open] of Object.entries(ways)) {
  test(`${way} opens on the starter, and its bytes reach the tests after a reload`, async () => {
    const page = await openIde();
    assert.equal(await page.getByRole("tab", { name: "Tests" }).count(), 0);
    await open(page);
    await projectButton(page, NAME).waitFor();
    await seesOpen(page, "numbers.asm");
    await seesScore(page, "5 tests, for 8 points. Not run yet.");
    await page.reload();
    await runTests(page);
    await paneOf(page).getByRole("button", { name: "Passed counts the bytes" }).waitFor();
    assert.equal((await exported(page)).files["tests/data.bin"], "a\r\n\0\xff\r\n");
  });
}

test("opening it again comes back to the student's work, and a new version stands beside that", async () => {
  const page = await openIde({ url: bareLink(handout()) });
  await typeAtEnd(page, "# mine");
  await openExample(page, "Recursion");
  await seesText(page, "factorial");
  assert.equal(await page.getByRole("tab", { name: "Tests" }).count(), 0);

  await ways["a ZIP of its folder"](page);
  await seesText(page, "# mine");
  assert.deepEqual(await otherProjects(page), []);
  await button(notice(page, "your work as you left it"), "Start a new copy").click();
  await projectButton(page, `${NAME} (2)`).waitFor();
  assert.equal((await exported(page)).files["numbers.asm"], String(handout()["numbers.asm"]));

  await page.goto(bareLink(handout({ "assignment.yaml": ["points: 3", "points: 13"] })));
  await seesScore(page, "18 points");
  await choose(page, /^Lab 3: Numbers$/);
  await seesText(page, "# mine");
});

test("its files, picked one by one, do not replace those of the open project", async () => {
  const page = await openIde({ files: { "numbers.asm": "# mine" } });
  const assignment = "name: Loose\ntests: [{name: quiet, stdout: ''}]\n";
  await pickFiles(page, { "assignment.yaml": assignment, "numbers.asm": "# the starter" });
  await projectButton(page, "Loose").waitFor();
  await choose(page, /^Test$/);
  await seesText(page, "# mine");
});

test("a plain run is of the student's program, even from a source of the tests", async () => {
  const page = await openIde({ files: handout() });
  await row(page, "tests/main.asm").click();
  await seesText(page, "The teacher's module");
  await press(page, "Run");
  await seesStatus(page, "Waiting for input");
  await fieldOf(page).fill("5\n");
  await seesConsole(page, "5\nTwice: 8");
  await page.getByRole("tab", { name: "Problems" }).click();
  await page.getByText("No problems.").waitFor();
});

test("the assignment's options hold for a plain run, the editor and the settings, unless the student overrides them", async () => {
  const files = {
    "a.asm": "main: j main\nnop\n",
    "b.asm": "main: li $t0, 1\n",
    "assignment.yaml": "name: A\noptions: {max_steps: 50, no_pseudo: true}\ntests: [{name: t, stdout: ''}]\n",
  };
  const page = await openIde({ files });
  await page.keyboard.press("F5");
  await seesStatus(page, "step limit");
  await page.getByRole("tab", { name: "Problems 1" }).waitFor();

  await button(page, "Settings").click();
  await page.getByRole("tab", { name: "Assembl" }).click();
  await page.getByRole("checkbox", { name: "Basic instructions only", checked: true }).click();
  await button(page, "Save").click();
  await page.getByRole("tab", { name: "Problems", exact: true }).waitFor();
  assert.deepEqual((await exported(page)).manifest.settings, { no_pseudo: false });
});

test("a link that was shared from a file of the teacher's opens on the starter", async () => {
  await seesOpen(await openIde({ files: { "assignment.yaml": "", ...handout() } }), "numbers.asm");
});

test("Hand in keeps a file that only shares its name with one of the tests'", async () => {
  const page = await openIde({ files: handout({ "main.asm": "# my own main" }) });
  await choose(page, "Hand in");
  await button(page, "Download main.asm").waitFor();
});

test("Hand in gives the student's files and no others", async () => {
  const page = await openIde({ files: handout({ "report.txt": "It works." }) });
  await typeAtEnd(page, "# mine");
  await button(page, "Hand in…").click();
  await checkAccessible(page);
  await screenshot(page, "tests-hand-in");
  const one = await downloaded(page, () => button(page, "Download numbers.asm").click());
  assert.deepEqual([one.name, String(one.bytes)], ["numbers.asm", `${handout()["numbers.asm"]}# mine`]);
  const all = await downloaded(page, () => button(page, "Download as a ZIP").click());
  assert.deepEqual(Object.keys(load("fflate").unzipSync(all.bytes)).sort(), ["numbers.asm", "report.txt"]);
});
