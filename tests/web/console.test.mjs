// The console, and the dialogs that a program opens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkAccessible, openIde, press, screenshot, seesStatus } from "./support/ide.mjs";
import { consoleOf, fieldOf, program, seesConsole } from "./support/time.mjs";

async function start(files, options) {
  const page = await openIde({ files, ...options });
  await press(page, "Run");
  return page;
}

const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

test("a line is typed where the program asks, and can be edited until Enter", async () => {
  const page = await start(program("double.asm"));
  await hasFocus(fieldOf(page));
  await checkAccessible(page);
  await screenshot(page, "console-waiting");
  await page.keyboard.type("219");
  for (const key of ["Backspace", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await seesConsole(page, "21\n42\n");
  await page.keyboard.insertText("1\n2\n3");
  await seesConsole(page, "21\n42\n1\n2\n2\n4\n");
  assert.equal(await fieldOf(page).inputValue(), "3");
  await page.keyboard.type("\n0\n");
  await consoleOf(page).getByText("The program finished after 44 instructions.").waitFor();
  await checkAccessible(page);
});

test("input can be typed ahead, and ended", async () => {
  const page = await openIde({ files: program("double.asm") });
  await press(page, "Reset");
  await fieldOf(page).fill("5\n6\n");
  await consoleOf(page).getByText("Typed ahead: 56").waitFor();
  await press(page, "Run");
  await seesConsole(page, "5\n10\n6\n12\n");
  await page.getByRole("button", { name: "End input" }).click();
  await consoleOf(page).getByText("The program was stopped by an error at line 3").waitFor();
});

test("read_char takes a key without Enter, and a composed one only when it is whole", async () => {
  const page = await start({ "main.asm": "main: li $v0, 12\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\nj main\n" });
  await hasFocus(page.getByPlaceholder("Press a key"));
  await page.keyboard.type("ab");
  await seesConsole(page, "a97b98");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "e", selectionStart: 1, selectionEnd: 1 });
  await devtools.send("Input.insertText", { text: "é" });
  await seesConsole(page, "a97b98é233");
});

test("text stays text, can be selected, and goes back with the run", async () => {
  const text = "<b>bold</b>\n\n  &amp; two\nlast";
  const page = await start(
    { "main.asm": `.data\nt: .asciiz ${JSON.stringify(text)}\n.text\nla $a0, t\nli $v0, 4\nsyscall\n` },
    { settings: { counts: true } },
  );
  await seesConsole(page, text);
  await consoleOf(page)
    .locator("pre")
    .filter({ hasText: /instructions/i })
    .waitFor();
  await consoleOf(page).press("Control+a");
  assert.equal((await page.evaluate("getSelection().toString()")).trimEnd(), text);
  await press(page, "Back");
  await seesConsole(page, "");
});

test("a file that cannot be opened is mentioned", async () => {
  const page = await start({
    "main.asm": '.data\nn: .asciiz "no.txt"\n.text\nla $a0, n\nli $a1, 0\nli $v0, 13\nsyscall\n',
  });
  await consoleOf(page).getByText("The program could not open “no.txt”").waitFor();
});

for (const [name, ending] of [
  ["lines", "\\n"],
  ["one line", ""],
]) {
  test(`a flood of ${name} can be paused and scrolled, and is not all read aloud`, async () => {
    const page = await start({
      "main.asm": `.data\nt: .asciiz "0123456789${ending}"\n.text\nla $a0, t\nli $v0, 4\nl: syscall\nj l\n`,
    });
    await page.getByRole("button", { name: "Save as much as was kept" }).waitFor({ state: "attached" });
    await press(page, "Pause");
    await seesStatus(page, "Paused");
    const scroller = await consoleOf(page).elementHandle();
    const isAtBottom = (element) => element.scrollHeight - element.clientHeight - element.scrollTop < 4;
    await page.waitForFunction(isAtBottom, scroller);
    assert.ok((await page.locator(".console-announcer").textContent()).length < 400);

    await scroller.hover();
    await page.mouse.wheel(0, -3000);
    await page.waitForFunction((element) => element.scrollHeight - element.scrollTop > 2500, scroller);
    const before = await page.locator(".console-text").textContent();
    await press(page, "Step");
    await press(page, "Step");
    await page.waitForFunction((old) => globalThis.document.querySelector(".console-text").textContent !== old, before);
    assert.equal(await scroller.evaluate(isAtBottom), false);
  });
}

test("dialogs have the buttons of MARS, and one can pause from them", async () => {
  const page = await start(program("dialogs.asm"));
  const dialog = page.getByRole("dialog");
  await hasFocus(dialog.getByRole("button", { name: "Yes" }));
  await checkAccessible(page);
  await screenshot(page, "dialog-confirm");
  await dialog.getByRole("button", { name: "Pause the program" }).click();
  await seesStatus(page, "Paused");
  await press(page, "Continue");
  await dialog.getByRole("button", { name: "No", exact: true }).click();
  await hasFocus(dialog.getByRole("textbox"));
  await checkAccessible(page);
  await page.keyboard.type("12\n");
  await seesConsole(page, "Which? [No]\nWhich? 12\n");
  assert.equal(await dialog.getByRole("textbox").inputValue(), "");
  await page.keyboard.press("Escape");
  await dialog.getByRole("heading", { name: "Your program warns" }).waitFor();
  await seesConsole(page, "Which? [No]\nWhich? 12\nWhich? [Cancel]\n");
});
