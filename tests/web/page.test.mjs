// The page as a whole: its size, its policy, and each state in each theme and size.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import {
  address,
  checkAccessible,
  laptop,
  mishaps,
  openIde,
  pagePath,
  press,
  screenshot,
  seesStatus,
  tablet,
} from "./support/ide.mjs";

const indexing = `        .data
prompt: .asciiz "A number: "
        .text
main:   la      $a0, prompt
        li      $v0, 4
        syscall
        li      $v0, 5
        syscall
        la      $t0, prompt
        addu    $t0, $t0, $v0
        lw      $a0, 0($t0)
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
`;

test("the file is under 3 MB", () => {
  assert.ok(statSync(pagePath).size < 3_000_000);
});

test("the policy refuses other scripts, styles and every request", async () => {
  const page = await openIde();
  const refused = await page.evaluate(async (address) => {
    const directives = new Set();
    const all = new Promise((resolve) => {
      addEventListener(
        "securitypolicyviolation",
        (event) => directives.add(event.effectiveDirective).size === 4 && resolve(),
      );
    });
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    document.body.insertAdjacentHTML("beforeend", `<p style="color: red"><img src="${address}picture">`);
    await Promise.all([all, fetch(address).catch(() => {})]);
    return window.ran ? [] : [...directives].sort();
  }, address);
  assert.deepEqual(refused, ["connect-src", "img-src", "script-src-elem", "style-src-attr"]);
  await page.close();
  mishaps.length = 0;
});

test("the licences are in the page", async () => {
  const page = await openIde();
  await page.getByRole("button", { name: "View" }).click();
  await page.getByRole("menuitem", { name: "About phobos" }).click();
  await page.getByText("Licences", { exact: true }).click();
  const text = await page.getByRole("dialog").innerText();
  for (const name of ["jansson", "@codemirror/view", "preact", "@fontsource-variable/inter"])
    assert.ok(text.includes(name), name);
});

test("an upright tablet gives the editor all its width, and turning it keeps the run", async () => {
  const page = await openIde({ files: { "main.asm": indexing }, viewport: tablet });
  assert.equal((await page.locator(".cm-editor").boundingBox()).width, tablet.width);
  await press(page, "Run");
  await seesStatus(page, "Waiting for input");
  await page.setViewportSize({ width: tablet.height, height: tablet.width });
  await page.getByRole("separator", { name: "Resize program and side" }).waitFor();
  await page.getByRole("textbox", { name: "Input for the program" }).fill("4");
  await page.keyboard.press("Enter");
  await seesStatus(page, "Finished");
});

for (const [size, viewport] of Object.entries({ laptop, tablet })) {
  for (const theme of ["light", "dark"]) {
    test(`every state is accessible and fits, on a ${size} in the ${theme} theme`, async () => {
      const page = await openIde({ files: { "main.asm": indexing }, theme, viewport });

      async function look(state, status) {
        await seesStatus(page, status);
        await checkAccessible(page);
        await screenshot(page, `page-${size}-${theme}-${state}`);
        const cut = await page
          .locator("header button:visible, footer :visible")
          .evaluateAll((all) =>
            all
              .filter((element) => element.getBoundingClientRect().right > innerWidth)
              .map((element) => element.outerHTML),
          );
        assert.deepEqual(cut, []);
      }

      async function answer(text) {
        await page.getByRole("textbox", { name: "Input for the program" }).fill(text);
        await page.keyboard.press("Enter");
      }

      await look("empty", "Ready");
      await press(page, "Run");
      await look("waiting", "Waiting for input");
      await answer("4");
      await look("ended", "Finished");
      await press(page, "Back");
      await look("paused", "Paused");
      await press(page, "Reset");
      await seesStatus(page, "Paused at line 4");
      await press(page, "Run");
      await seesStatus(page, "Waiting for input");
      await answer("1");
      await look("faulted", "error at line 11");
      await page.getByRole("textbox", { name: "main.asm" }).press("Control+End");
      await page.keyboard.insertText("        adu     $t0, $t0, $v0\n        la      $t0, promt\n");
      await press(page, "Run");
      await page.getByText("'promt'").first().waitFor();
      await look("errors", "Not run");
    });
  }
}
