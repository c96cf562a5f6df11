// A handout in a real VS Code: its tests in the test explorer. The tests share one window, and leave screenshots.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { built, copyOf, folderOf, load, version } from "./support/project.mjs";
import { tell } from "./support/vscode.mjs";

const row = ".test-explorer .monaco-list-row";
const dimmed = `${row}[aria-label^="twice four"] .retired`;
const peek = ".test-output-peek";
const terminal = ".xterm-rows";

const seesItem = (window, label) => window.sees(`${row}[aria-label^="${label}"]`);
const seesNoItem = (window, label) => window.seesNo(`${row}[aria-label^="${label}"]`);
const showTests = (window) => window.command("Testing: Focus on Test Explorer View");

async function pressOn(window, name, button) {
  await showTests(window);
  await window.find(row, name).hover();
  await window.find(row, name).locator(`[aria-label^="${button}"]`).click();
}

function unfold(window, name) {
  return window
    .find(row, name)
    .locator(".monaco-tl-twistie")
    .click({ modifiers: ["Alt"] });
}

function change(folder, name, from, to) {
  const path = join(folder, name);
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(from, () => to),
  );
}

const story = {
  async "the assignment's tests are found, and another tool's file is not"(window) {
    await window.find('.activitybar [aria-label^="Testing"]').click();
    await seesItem(window, "Lab 3: Numbers (8 points)");
    await unfold(window, "Lab 3");
    await seesItem(window, "counts the bytes");
    assert.deepEqual(await window.page.locator(`${row} .label`).allInnerTexts(), [
      "Lab 3: Numbers (8 points)",
      "Functions",
      "twice three",
      "twice four",
      "second word",
      "Program",
      "doubles its input",
      "counts the bytes",
    ]);
  },

  async "they run, with a score and the broken rule"(window) {
    await window.command("Test: Run All Tests");
    await seesItem(window, "Lab 3: Numbers (2 of 8 points) (Failed)");
    await seesItem(window, "counts the bytes (Passed)");
    await seesItem(window, "twice four (Failed)");
    await seesItem(window, "Rule: No addi (Failed)");
  },

  async "a failure is shown at the student's line, and output as a difference"(window) {
    await window.find(row, "second word").dblclick();
    await window.sees(`.monaco-editor[data-uri$="/numbers.asm"] ${peek}`, /an\soffset\scounts\sbytes/);
    await window.sees(".statusbar", "Ln 10,");
    await window.find(row, "doubles its input").dblclick();
    await window.sees(`${peek} .editor.original`, /Twice:\s42/);
    await window.sees(`${peek} .editor.modified`, /Twice:\s24/);
    await window.sees(".statusbar", "Ln 19,");
    await window.screenshot("test-failure");
    await window.keyboard.press("Escape");
  },

  async "Debug on a section stops at the start of its first failure, and Restart repeats that"(window) {
    await pressOn(window, "Functions", "Debug Test");
    await window.seesStopAt("numbers.asm", 7);
    await window.seesVariable("$a0", "4");
    await window.sees(terminal, "twice four: wrong-answer: the result is 7, not 8");
    await window.screenshot("test-debugged");
    await window.press("Step Over");
    await window.seesStopAt("numbers.asm", 8);
    await window.press("Restart");
    await window.seesStopAt("numbers.asm", 7);
    await window.seesVariable("$a0", "4");
    await window.seesNo(".terminal-tabs-entry"); // there is a list of terminals only if there are two
    await window.press("Stop");
    await window.seesTheEnd();
  },

  async "an unsaved cure is tested, and the rule passes"(window) {
    await window.clickOn("addi");
    await window.keyboard.press("Home");
    await window.keyboard.press("Shift+End");
    await window.keyboard.insertText("twice:  add $v0, $a0, $a0");
    await showTests(window);
    await window.sees(dimmed);
    await pressOn(window, "twice four", "Run Test");
    await seesItem(window, "twice four (Passed)");
    await seesItem(window, "Rule: No addi (Passed)");
    await seesItem(window, "Lab 3: Numbers (7 of 8 points)");
    await window.seesNo(dimmed);
  },

  async "an error of the assembler's is shown at its line"(window, folder) {
    change(folder, "handout/numbers.asm", "second: lw", "second: lww");
    await pressOn(window, "twice three", "Run Test");
    await seesItem(window, "twice three (Errored)");
    await window.find(row, "twice three").dblclick();
    await window.sees(`.monaco-editor[data-uri$="/numbers.asm"] ${peek}`, /did\syou\smean/);
    await window.sees(".statusbar", "Ln 10,");
    await window.keyboard.press("Escape");
    change(folder, "handout/numbers.asm", "second: lww", "second: lw");
  },

  async "a mistake in the assignment is a problem at its line"(window, folder) {
    change(folder, "handout/assignment.yaml", "returns: 8", "retruns: 8");
    await window.sees(row, "assignment.yaml:10: 'retruns'");
    await window.command("Problems: Focus on Problems View");
    await window.sees(".markers-panel .monaco-list-row", /'retruns'.*Ln 10/);
    await window.screenshot("test-mistake");
    change(folder, "handout/assignment.yaml", "retruns: 8", "returns: 8");
    await window.seesNo(".markers-panel .monaco-list-row", "retruns");
  },

  async "a folder that comes is found, and a test's name is never a variable"(window, folder) {
    const tests = [
      { name: "${file} $(bug)", call: "f", returns: 1 },
      { name: "endless", max_steps: 1e12, stdout: "" },
    ];
    const assignment = JSON.stringify({ name: "Lab 4", options: { max_steps: 50 }, tests });
    const code = "main: addiu $t0, $zero, 1\nj main\nf: jr $ra\n";
    cpSync(folderOf({ "assignment.yaml": assignment, "spin.asm": code }), join(folder, "lab4"), { recursive: true });
    await seesItem(window, "Lab 4");
    await unfold(window, "Lab 4");
    await pressOn(window, "${file} $(bug)", "Debug Test");
    await window.seesStopAt("spin.asm", 3);
    await window.press("Stop");
    await window.seesTheEnd();
  },

  async "F5 has the assignment's options"(window) {
    await window.clickOn("jr");
    await window.keyboard.press("F5");
    await window.sees(".exception-widget", "50");
    await window.press("Stop");
    await window.seesTheEnd();
  },

  async "a run that would never end can be cancelled"(window) {
    await pressOn(window, "endless", "Run Test");
    await window.sees(`${row} .codicon-testing-queued-icon`);
    await window.command("Test: Cancel Test Run");
    await window.seesNo(`${row} .codicon-testing-queued-icon`);
  },

  async "a folder that goes takes its tests along"(window, folder) {
    rmSync(join(folder, "lab4"), { recursive: true });
    await seesNoItem(window, "Lab 4");
    await seesItem(window, "Lab 3");
  },
};

test("the extension holds the schema that it offers for assignment.yaml", () => {
  const files = load("fflate").unzipSync(readFileSync(built("PHOBOS_VSIX", `build/dist/phobos-${version}.vsix`)));
  const read = (name) => JSON.parse(Buffer.from(files[join("extension", name)]));
  const [{ fileMatch, url }] = read("package.json").contributes.yamlValidation;
  assert.deepEqual([fileMatch, read(url).title], ["assignment.yaml", "A phobos assignment"]);
});

test("the test explorer", (t) => {
  const folder = join(copyOf("handout"), "..");
  mkdirSync(join(folder, "essay"));
  writeFileSync(join(folder, "essay/assignment.yaml"), "title: An essay\nwords: 2000\n");
  return tell(t, story, folder);
});
