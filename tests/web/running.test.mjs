// The run's buttons and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, projectButton } from "./projects/actions.mjs";
import { openIde, press, seesStatus } from "./support/ide.mjs";

const calling = `main:   li      $a0, 3
        jal     twice
        move    $s0, $v0
        move    $s1, $v0
        li      $v0, 10
        syscall
twice:  addu    $v0, $a0, $a0
        jr      $ra
`;

const warned = `main:   move    $a0, $t0
        move    $a1, $t1
        addu    $a0, $t2, $t3
        li      $v0, 1
        syscall
        beqz    $t4, end
end:    beqz    $t5, exit
exit:   li      $v0, 10
        syscall
`;

const printing = (text) =>
  `.data\ntext: .asciiz "${text}"\n.text\nmain: la $a0, text\nli $v0, 4\nsyscall\nli $v0, 10\nsyscall\n`;
const seesOutput = (page, text) => page.locator(".console-text", { hasText: text }).waitFor();
const openFile = (page, name) => page.getByRole("treeitem", { name }).click();

test("each button and each of MARS's keys makes its move", async () => {
  const page = await openIde({ files: { "main.asm": calling } });
  const moves = [
    ["Step", "F7", "Paused at line 1"],
    ["Step", "F7", "Paused at line 2"],
    ["Over", "F6", "Paused at line 3"],
    ["Back", "F8", "Paused at line 2"],
    ["Step", "F7", "Paused at line 7"],
    ["Out", "F4", "Paused at line 3"],
    ["Continue", "F5", "Finished"],
    ["Rewind", "Shift+F8", "At the start"],
    ["Run", "F5", "Finished"],
    ["Reset", "F12", "Paused at line 1"],
  ];
  for (const [button, , status] of moves) {
    await press(page, button);
    await seesStatus(page, status);
  }
  for (const [, key, status] of moves.slice(1)) {
    await page.keyboard.press(key);
    await seesStatus(page, status);
  }
});

test("no quick press of Step is lost, even while the program is being assembled", async () => {
  const page = await openIde({ files: { "main.asm": "nop\n".repeat(20) } });
  await page.evaluate(() => {
    for (let presses = 0; presses < 9; presses++) dispatchEvent(new KeyboardEvent("keydown", { key: "F7" }));
  });
  await seesStatus(page, "Paused at line 9");
});

test("a launch that is never answered ends with its project, and holds up no other", async () => {
  const page = await openIde({ files: { "main.asm": printing("ran") } });
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (order) {
      if (order.message?.command === "launch") Worker.prototype.postMessage = postMessage;
      else postMessage.call(this, order);
    };
  });
  await press(page, "Run");
  await choose(page, "Duplicate project");
  await projectButton(page, "Test copy").waitFor();
  await press(page, "Run");
  await seesOutput(page, "ran");
});

test("after an edit, Run starts the new program", async () => {
  const page = await openIde({ files: { "main.asm": "main: j main\n" } });
  await press(page, "Run");
  await seesStatus(page, "Running");
  await page.getByRole("textbox", { name: "main.asm" }).press("Delete");
  await page.keyboard.insertText(`${printing("new")}#`);
  await seesStatus(page, "Changed");
  await press(page, "Run");
  await seesOutput(page, "new");
});

test("Back works while the program waits for input", async () => {
  const page = await openIde({ files: { "main.asm": "main: li $t0, 1\nli $v0, 5\nsyscall\n" } });
  await press(page, "Run");
  await seesStatus(page, "Waiting for input");
  await press(page, "Back");
  await seesStatus(page, "Paused at line 2");
});

test("Run takes the open file's program, and the latest one while data is open", async () => {
  const page = await openIde({
    files: { "a.asm": printing("first"), "b.asm": printing("second"), "notes.txt": "not code" },
  });
  await press(page, "Reset");
  await seesStatus(page, "Paused");
  await openFile(page, "b.asm");
  await press(page, "Run");
  await seesOutput(page, "second");
  await openFile(page, "notes.txt");
  await press(page, "Reset");
  await seesStatus(page, "Paused at line 4");
  await press(page, "Run");
  await seesOutput(page, "second");
});

test("a program that does not assemble shows its problems", async () => {
  const page = await openIde({ files: { "main.asm": "main: adx $t0, $t0, $t0\n" } });
  await press(page, "Run");
  await page
    .getByRole("tabpanel", { name: /Problems/ })
    .getByText("adx")
    .first()
    .waitFor();
  await seesStatus(page, "Not run");
});

test("warnings pause the run until the user has had enough of them", async () => {
  const page = await openIde({ files: { "main.asm": warned } });
  await press(page, "Run");
  await seesStatus(page, "Paused by a warning");
  await press(page, "Continue");
  await page.getByRole("status").filter({ hasText: "warning at line 6" }).waitFor();
  await page.getByRole("button", { name: /Ignore warnings/ }).click();
  await seesStatus(page, "Finished");
});

test("the step limit is no warning, and is not ignored with them", async () => {
  const source = "main: beqz $t4, loop\nloop: addiu $s0, $s0, 1\nj loop\n";
  const page = await openIde({ files: { "main.asm": source }, settings: { max_steps: "1000" } });
  await press(page, "Run");
  await page.getByRole("button", { name: /Ignore warnings/ }).click();
  await seesStatus(page, "Paused by the step limit");
});

const open = (name, mode) =>
  `.data\nname: .asciiz "${name}"\n.text\nmain: la $a0, name\nli $a1, ${mode}\nli $v0, 13\nsyscall\n`;
const printResult = "move $a0, $v0\nli $v0, 1\nsyscall\n";

test("a program reaches no file outside the project, and cannot fill it", async () => {
  const endless = `move $s0, $v0
more: move $a0, $s0\nla $a1, name\nli $a2, 100000\nli $v0, 15\nsyscall\nbgtz $v0, more\n`;
  for (const source of [
    open("../out.txt", 1),
    open("/etc/passwd", 0),
    open("nowhere/out.txt", 1),
    open("x".repeat(256), 1),
    open("big.bin", 1) + endless,
  ]) {
    const page = await openIde({ files: { "main.asm": source + printResult }, settings: { check: false } });
    await press(page, "Run");
    await seesStatus(page, "Finished");
    assert.equal(await page.locator(".console-text").innerText(), "-1");
  }
});

test("the status names the run's file when another is open, and a refusal names a file as the project does", async () => {
  const page = await openIde({ files: { "a.asm": calling, "b.asm": "" } });
  await press(page, "Step");
  await seesStatus(page, /^Paused at line 1$/);
  await page.getByRole("treeitem", { name: "b.asm" }).click();
  await seesStatus(page, "Paused at line 1 in a.asm");
  await press(page, "Reset");
  await seesStatus(page, /^Not run$/);
  await page.getByText(/^b.asm: this file is empty/).waitFor();
});
