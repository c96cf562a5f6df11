// Breakpoints, the current line, the card of a finding or a fault, and machine code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, projectButton } from "./projects/actions.mjs";
import { cursorIsOn, editing, exit, goToLine, holds, lineWith, shows } from "./support/editor.mjs";
import { checkAccessible, press, screenshot, seesStatus, tablet } from "./support/ide.mjs";

const counting = `main:\tli $t0, 0\nloop:\taddi $t0, $t0, 1\n\tblt $t0, 9, loop\n${exit}`;
const misaligned = `\t.data\ntext:\t.asciiz "hi"\narray:\t.space 8\n\t.text\nmain:\tla $a0, array\n\tlw $t0, 0($a0)\n${exit}`;

const card = (page) => page.getByRole("region", { name: "Why the run stopped" });
const currentLine = (page, text) => page.locator(".editor-current").filter({ hasText: text }).waitFor();

async function setCondition(page, line, condition) {
  await goToLine(page, line, "Control+Shift+B");
  await page
    .getByRole("dialog", { name: `Stop at line ${line}` })
    .getByRole("textbox")
    .fill(condition);
  await page.keyboard.press("Enter");
}

test("a breakpoint moves with its line, and goes with it", async () => {
  const page = await editing({ "a.asm": counting });
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await goToLine(page, 4, "Enter", "Enter");
  await goToLine(page, 2, "Control+b");
  await page.locator(".margin-breakpoint").nth(1).waitFor();
  await goToLine(page, 1, "Enter");
  await press(page, "Run");
  await seesStatus(page, "line 3");
  await goToLine(page, 3, "Control+b");
  await press(page, "Continue");
  await seesStatus(page, "line 7");
  await currentLine(page, "li $v0, 10");
  await goToLine(page, 6, "Alt+ArrowDown");
  await press(page, "Run");
  await seesStatus(page, "line 6");
  await goToLine(page, 6, "Control+Shift+K");
  await page.locator(".margin-breakpoint").waitFor({ state: "detached" });
});

test("breakpoints outlast a reload and a look at another project, which does not get them", async () => {
  const page = await editing({ "main.asm": counting });
  await setCondition(page, 3, "$t0 == 5");
  await page.reload();
  await lineWith(page, "blt").getByText("stops if $t0 == 5").waitFor();
  await choose(page, "Duplicate project");
  await projectButton(page, "Test copy").waitFor();
  await press(page, "Run");
  await seesStatus(page, "Finished");
  await choose(page, /^Test$/);
  await projectButton(page, "Test").waitFor();
  await press(page, "Run");
  await seesStatus(page, "line 3");
});

test("conditions, good and bad, and values under the pointer", async () => {
  const page = await editing({ "a.asm": counting });
  await setCondition(page, 2, "$t0 ==");
  await setCondition(page, 3, "$t0 == 5");
  await press(page, "Run");
  await currentLine(page, "blt");
  await lineWith(page, "addi").getByText("not set").waitFor();
  await page.getByRole("log", { name: "Notices" }).getByText("A breakpoint is not set").waitFor();
  await lineWith(page, "blt").getByText("$t0", { exact: true }).hover();
  await page.locator(".editor-value").getByText("$t0 = 5").waitFor();
  await screenshot(page, "editor-conditions");
});

test("a step into another file opens it, and leaves the focus alone", async () => {
  const page = await editing({
    "a.asm": `.globl main\nmain:\tjal far\n${exit}`,
    "b.asm": `.globl far\n${"\n".repeat(200)}far:\tjr $ra\n`,
  });
  await press(page, "Step");
  await currentLine(page, "jal far");
  await press(page, "Step");
  await shows(page, "b.asm");
  await currentLine(page, "jr $ra");
  assert.equal(await page.evaluate("document.activeElement.textContent"), "Step");
});

for (const [theme, viewport] of [["light"], ["dark", tablet]]) {
  test(`a fault's card leads to its cause and to Help (${theme})`, async () => {
    const page = await editing({ "a.asm": misaligned }, { theme, viewport });
    await press(page, "Run");
    await card(page).getByText("not a multiple of 4").waitFor();
    await checkAccessible(page);
    await screenshot(page, `editor-fault-${theme}`);
    await card(page).getByRole("button", { name: "More about misaligned" }).click();
    await page.getByRole("heading", { name: "misaligned" }).waitFor();

    await card(page).getByRole("button", { name: "line 3" }).click();
    await cursorIsOn(page, 3);
    await page.keyboard.type(".align 2\n");
    await card(page).getByRole("button", { name: "line 4 array" }).waitFor();
    await card(page).getByRole("button", { name: "Close" }).click();
    await lineWith(page, "lw $t0").getByRole("button").click();
    await card(page).getByText("before your edit").waitFor();
    await press(page, "Run");
    await seesStatus(page, "Finished");
    await card(page).waitFor({ state: "detached" });
  });
}

// @codemirror/view 6.44.3 and 6.44.5 fail this: they join the lines on either side of the card.
test("dictated lines change no others while a card is open", async () => {
  const page = await editing({ "a.asm": misaligned });
  await press(page, "Run");
  await card(page).waitFor();
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText("# one\n# two\n");
  await lineWith(page, "# two").waitFor();
  await holds(page, "a.asm", `${misaligned}# one\n# two\n`);
});

test("an enlarged console makes room for a card", async () => {
  const page = await editing({ "a.asm": misaligned });
  await page.getByRole("button", { name: "Enlarge the console" }).click();
  await page.getByRole("button", { name: "Shrink the console" }).waitFor();
  await press(page, "Run");
  await card(page).waitFor();
  await page.getByRole("button", { name: "Enlarge the console" }).waitFor();
});

test("a run goes on from a warning's card", async () => {
  const page = await editing({
    "a.asm": `main:\tadd $a0, $t1, 1\n\tli $v0, 1\n\tsyscall\n\tbeqz $t2, end\n\tbeqz $t3, end\nend:\tbeqz $t4, out\nout:\n${exit}`,
  });
  await press(page, "Run");
  await card(page).getByText("$t1").first().waitFor();
  await screenshot(page, "editor-warning");
  await card(page).getByRole("button", { name: "Continue" }).click();
  await card(page).getByText("$t2").first().waitFor();
  await card(page).getByRole("button", { name: "Ignore warnings" }).click();
  await seesStatus(page, "Finished");
});

test("machine code follows the text and the pc, into macros too", async () => {
  const page = await editing({ "a.asm": `.macro big\n\tli $t0, 0x12345678\n.end_macro\nmain:\tbig\n${exit}` });
  const rows = (text) => page.locator(".machine-row").filter({ hasText: text });
  await page.getByRole("button", { name: "Machine code" }).click();
  await rows("00400004 34285678").waitFor();
  await goToLine(page, 4, "End");
  await page.keyboard.type("\nnop");
  await rows("00400008 00000000").waitFor();

  await press(page, "Step");
  await rows("00400000").and(page.locator("[data-kind=current]")).nth(1).waitFor();
  await press(page, "Step");
  await rows("00400004").and(page.locator("[data-kind=current]")).nth(1).waitFor();
  await checkAccessible(page);
  await screenshot(page, "editor-machine-code");
});
