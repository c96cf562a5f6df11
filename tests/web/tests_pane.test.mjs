// Running an assignment's tests, reading their feedback, and debugging one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { built, folderOf, root } from "../editors/support/project.mjs";
import { notice, openExample, pickFolder, typeAtEnd } from "./projects/actions.mjs";
import { cursorIsOn, goToLine, shows } from "./support/editor.mjs";
import { bannerOf, button, handout, paneOf, rowOf, runTests, seesScore } from "./support/handout.mjs";
import { checkAccessible, laptop, openIde, press, screenshot, seesStatus, tablet } from "./support/ide.mjs";
import { fieldOf, seesConsole } from "./support/time.mjs";

const sees = (within, text) => within.getByText(text).first().waitFor();
const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

async function mendTwice(page) {
  await goToLine(page, 7, "Shift+End", "Delete");
  await page.keyboard.insertText("twice:  add     $v0, $a0, $a0");
}

/** Each test as feedback begins it, such as "FAIL 0/1 twice four". */
function shownResults(page) {
  return page.locator(".test-title").evaluateAll((titles) =>
    titles.map((title) => {
      const word = title.querySelector("[role=img]").ariaLabel === "Failed" ? "FAIL" : "PASS";
      const points = title.querySelector(".test-points").textContent.replace(" of ", "/").replace(", extra", "");
      return `${word}  ${points}  ${title.querySelector(".test-name").textContent}`;
    }),
  );
}

const phobos = (...args) => spawnSync(built("PHOBOS", "build/phobos"), args, { encoding: "utf8" }).stdout;

/** The handout of one of examples/, with a sample submission in place of its starter. */
function workOn(example, sample) {
  const folder = join(folderOf(), example);
  phobos("grade", "handout", join(root, "examples", example, "assignment.yaml"), "-o", folder);
  const [starter] = readdirSync(folder).filter((name) => name.endsWith(".asm"));
  const work = join(root, "examples", example, "submissions", sample);
  cpSync(work, sample.endsWith(".asm") ? join(folder, starter) : folder, { recursive: true });
  return folder;
}

async function openFolder(page, folder) {
  await pickFolder(page, folder);
  await seesScore(page, "Not run yet");
}

for (const example of ["functions", "guess", "list", "queue"]) {
  test(`the page gives the samples of examples/${example} the results that phobos test does`, async () => {
    const page = await openIde();
    const samples = readdirSync(join(root, "examples", example, "submissions"));
    assert.ok(samples.length > 1);
    for (const sample of samples) {
      const folder = workOn(example, sample);
      const feedback = phobos("test", folder);
      await openFolder(page, folder);
      await runTests(page, /^\d+ of \d+ tests passed.*points\./m.exec(feedback)[0]);
      if (feedback.includes("Nothing could be graded")) await sees(paneOf(page), "Nothing could be tested");
      else
        assert.deepEqual(await shownResults(page), feedback.match(/^(PASS|FAIL) .*?(?= \(extra credit\)|$)/gm), sample);
      for (const summary of await page.locator(".test-summary > p").allTextContents())
        assert.ok(feedback.includes(summary), summary);
    }
  });
}

test("a chain of calls is described, and debugged from the call that failed", async () => {
  const page = await openIde();
  await openFolder(page, workOn("queue", "forgets-the-size"));
  await sees(paneOf(page), "Grading also has 1 hidden test, for 2 points.");
  await page.getByRole("button", { name: "Not run a full queue refuses" }).click();
  await sees(paneOf(page), "enqueue returns 0 or -1 if there is no room");

  await press(page, "Run");
  await button(page, "run the tests").click();
  await button(page, "Debug a new queue is empty").click();
  await sees(bannerOf(page), "not 0 queue_size($q)");
  await sees(page.locator(".editor-current"), "SIZE");
  await seesStatus(page, "Paused at line 19");
});

test("feedback links to its lines, also after an edit has made it stale", async () => {
  const page = await openIde({ files: handout() });
  await page.keyboard.press("Control+Shift+Enter");
  await seesScore(page, "2 of 5 tests passed, for 2 of 8 points. 1 rule broken.");
  await page.getByRole("tab", { name: "Tests 3" }).waitFor();
  await page.getByRole("heading", { name: "Functions 2 of 4 points" }).waitFor();
  await sees(rowOf(page, "twice four"), "Call: twice(4)");
  await sees(paneOf(page), "numbers.asm:7 uses addi (costs 1 point)");
  await button(page, "numbers.asm:7").first().click();
  await cursorIsOn(page, 7);

  await page.getByRole("button", { name: "Failed doubles its input" }).click();
  await sees(rowOf(page, "doubles its input"), "Twice: 42");
  await button(page, "main.asm:8").click();
  await shows(page, "main.asm");
  await button(rowOf(page, "doubles its input"), "See it in assignment.yaml").click();
  await shows(page, "assignment.yaml");
  await cursorIsOn(page, 14);

  await button(page, "numbers.asm:19").click();
  await mendTwice(page);
  await page.keyboard.insertText("\n\n");
  await seesScore(page, "You have changed the code since");
  await button(page, "numbers.asm:19").click();
  await cursorIsOn(page, 21);
  await runTests(page, /^4 of 5 tests passed, for 7 of 8 points\.\s*$/);
  assert.equal(await page.getByText("Broken rule").count(), 0);
});

test("a dealbreaker voids tests that had passed", async () => {
  const page = await openIde({ files: handout({ "assignment.yaml": ["deduct: 1", "dealbreaker: true"] }) });
  await runTests(page, "0 of 5 tests passed, for 0 of 8 points");
  await sees(paneOf(page), "uses addi (no points)");
  await sees(rowOf(page, "twice three"), "No addi");
});

test("the assembler's errors are shown once, with nothing to debug", async () => {
  const page = await openIde({ files: handout({ "numbers.asm": ["second: lw", "second: lww"] }) });
  await runTests(page, "0 of 5");
  await page.getByRole("heading", { name: "Your program does not assemble" }).waitFor();
  assert.equal(await page.getByRole("button", { name: /^Debug/ }).count(), 0);
  await button(page, "numbers.asm:10:9").click();
  await cursorIsOn(page, 10);
  await checkAccessible(page);
  await screenshot(page, "tests-assembly-error");
});

test("a mistake in the assignment links to its line, and goes when it is mended", async () => {
  const page = await openIde({
    files: handout({ "assignment.yaml": ["max_steps: 5000}", "max_steps: 5000}\nnmae: x"] }),
  });
  await sees(paneOf(page).getByRole("alert"), "'nmae'");
  await checkAccessible(page);
  await screenshot(page, "tests-mistake");
  await button(page, "assignment.yaml:3").click();
  await cursorIsOn(page, 3);
  await page.keyboard.type("# ");
  await seesScore(page, "5 tests");
});

test("one click debugs a failure, which is repeated until the student leaves it", async () => {
  const page = await openIde({ files: handout() });
  await runTests(page);
  await button(page, "Debug twice four").click();
  await seesStatus(page, "Paused at line 7");
  await sees(bannerOf(page), "It fails: the result is 7, not 8 twice(4)");
  await page.getByRole("tabpanel", { name: "Registers" }).waitFor();
  await page.keyboard.press("F7");
  await seesStatus(page, "Paused at line 8");
  await press(page, "Reset");
  await seesStatus(page, "Paused at line 7");

  await mendTwice(page);
  await sees(bannerOf(page), "You have changed the code");
  await button(page, "Restart").click();
  await sees(bannerOf(page), "Your code passes it.");
  await button(page, "Stop debugging").click();
  await hasFocus(page.getByRole("button", { name: "Failed twice four" }));
  assert.equal(await bannerOf(page).count(), 0);
  await press(page, "Run");
  await seesStatus(page, "Waiting for input");
});

test("a debugged test supplies the input, and stops at breakpoints", async () => {
  const page = await openIde({ files: handout() });
  await goToLine(page, 19, "Control+b");
  await runTests(page);
  await button(page, "Debug doubles its input").click();
  await seesStatus(page, "Paused at line 3");
  await page.keyboard.press("F5");
  await seesStatus(page, "Paused at line 19");
  await seesConsole(page, "21\nTwice: ");
  await press(page, "Rewind");
  await seesConsole(page, "");
  assert.equal(await fieldOf(page).count(), 0);
  assert.equal(await page.getByRole("button", { name: "Take over" }).count(), 0);

  await openExample(page, "Recursion");
  await bannerOf(page).waitFor({ state: "detached" });
  await page.keyboard.press("Control+Shift+Enter");
  await notice(page, "This project has no tests").waitFor();
});

test("the list is one tab stop, and works by keys alone", async () => {
  const page = await openIde({ files: handout() });
  const title = (name) => page.getByRole("button", { name });
  await runTests(page);
  await hasFocus(button(page, "Run tests"));
  await button(page, "numbers.asm:7").first().press("Tab");
  await hasFocus(title("Failed twice four"));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await sees(rowOf(page, "second word"), "an offset counts bytes");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await seesStatus(page, "Paused at line 10");
  await hasFocus(bannerOf(page));
});

test("a run that would never end can be stopped", async () => {
  const tests = "tests: [{name: endless, max_steps: 1000000000000, stdout: ''}]";
  const page = await openIde({
    files: { "a.asm": "main: addiu $t0, $t0, 1\nj main\n", "assignment.yaml": `name: A\n${tests}` },
  });
  await runTests(page, "Running 1 test");
  await typeAtEnd(page, "# the page still answers");
  await button(paneOf(page), "Stop").click();
  await seesScore(page, "Stopped after 0 of 1 test.");
});

test("of a thousand tests, the failures can be shown alone", async () => {
  const tests = Array.from({ length: 1000 }, (_, i) => `- {name: t${i}, call: f, args: [${i}], returns: ${i % 998}}`);
  const files = { "a.asm": "f: move $v0, $a0\njr $ra\n", "assignment.yaml": `name: A\ntests:\n${tests.join("\n")}` };
  const page = await openIde({ files });
  await runTests(page, "998 of 1000 tests passed");
  await page.locator("[aria-label='Show only the failures']").click();
  await page.locator(".test").nth(2).waitFor({ state: "detached" });
  assert.deepEqual(await shownResults(page), ["FAIL  0/1  t998", "FAIL  0/1  t999"]);
});

test("names and output stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const tests = [{ name: markup, stdout: `<b>${markup}` }];
  const rules = [{ name: markup, forbid: ["nop"], deduct: 1 }];
  const assignment = JSON.stringify({ name: markup, sections: [{ name: markup, tests }], rules });
  const page = await openIde({ files: { "my <i> file.asm": "nop\n", "assignment.yaml": assignment } });
  await runTests(page);
  await sees(page.locator(".feedback"), `<b>${markup}`);
  await button(page, "my <i> file.asm:1").first().waitFor();
  await button(page, `Debug ${markup}`).click();
  await button(bannerOf(page), markup).click();
  await paneOf(page).waitFor();
  assert.equal(await page.locator(":is(.tests, .test-banner) :is(img, b, i)").count(), 0);
});

for (const [size, viewport] of Object.entries({ laptop, tablet })) {
  for (const theme of ["light", "dark"]) {
    test(`every state of the tests is accessible and fits, on a ${size} in the ${theme} theme`, async () => {
      const page = await openIde({ files: handout(), theme, viewport });

      async function look(state) {
        await checkAccessible(page);
        await screenshot(page, `tests-${size}-${theme}-${state}`);
        const cut = await page
          .locator(".tests-header, .tests-findings, .test-banner")
          .evaluateAll((all) =>
            all.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className),
          );
        assert.deepEqual(cut, []);
      }

      await seesScore(page, "Not run yet");
      await look("listed");
      await runTests(page);
      await page.getByRole("button", { name: "Failed second word" }).click();
      await look("failed");
      await button(page, "Debug second word").click();
      await seesStatus(page, "Paused");
      await look("debugged");
      await typeAtEnd(page, "# more");
      await button(page, "Stop debugging").click();
      await seesScore(page, "You have changed the code");
      await look("stale");
    });
  }
}
