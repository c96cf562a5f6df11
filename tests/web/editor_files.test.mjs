// Files are bytes: what the editor shows of them, and what an edit leaves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bytesOf, choose, editing, exit, goToLine, holds, lineWith, openFile } from "./support/editor.mjs";
import { checkAccessible, openIde, press, screenshot, seesStatus } from "./support/ide.mjs";

const spellings = {
  "crlf.asm": (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "cr-only.asm": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "marked.asm": (text) => Buffer.from(`\ufeff${text}`),
  "little.asm": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big.asm": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "windows.asm": (text) => Buffer.from(text.replace("€", "\x80"), "latin1"),
};

test("an edit keeps a file's encoding and line endings", async () => {
  const text = "# café €\nmain:\tnop";
  const page = await editing(Object.fromEntries(Object.entries(spellings).map(([name, spell]) => [name, spell(text)])));
  for (const [name, spell] of Object.entries(spellings)) {
    await openFile(page, name);
    await lineWith(page, "# café €").waitFor();
    await goToLine(page, 2, "End", "Enter");
    await page.keyboard.insertText("# ü");
    assert.deepEqual(await bytesOf(page, name), spell(`${text}\n\t# ü`), name);
  }
  await choose(page, "Convert to UTF-8");
  await holds(page, "windows.asm", `${text}\n\t# ü`);
});

test("mixed line endings last until an edit, which says so", async () => {
  const mixed = "main:\r\n\tnop\n";
  const page = await editing({ "a.asm": mixed });
  await goToLine(page, 2, "Control+b");
  await holds(page, "a.asm", mixed);
  await goToLine(page, 2, "#");
  await page.getByText("a mixture of line endings").waitFor();
  await holds(page, "a.asm", "main:\r\n\t#nop\r\n");
});

test("binary and huge files are described, and data is not taken for assembly", async () => {
  const page = await editing({
    "a.asm": `main:\n${exit}`,
    "input.txt": "not a program\n",
    "picture.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"),
    "huge.txt": "0123456789\n".repeat(300_000),
  });
  await openFile(page, "picture.png");
  await page.getByText("This file is a PNG picture").waitFor();
  await page.getByText("89 50 4e 47").waitFor();
  await checkAccessible(page);
  await screenshot(page, "editor-binary");
  await openFile(page, "huge.txt");
  await page.getByText("too large to edit").waitFor();
  await openFile(page, "input.txt");
  await lineWith(page, "not a program").waitFor();
  assert.equal(await page.getByRole("button", { name: "Machine code" }).count(), 0);
  await choose(page, "This file is assembly");
  await page.locator(".cm-lintRange-error").first().waitFor();
});

test("the editor follows what a program writes", async () => {
  const writer = `.data\nname: .asciiz "out.txt"\n.text\nmain: la $a0, name\nli $a1, 1\nli $v0, 13\nsyscall
move $a0, $v0\nla $a1, name\nli $a2, 3\nli $v0, 15\nsyscall\nli $v0, 16\nsyscall\n${exit}`;
  const page = await editing({ "a.asm": writer, "out.txt": "before" });
  await openFile(page, "out.txt");
  await openFile(page, "a.asm");
  await press(page, "Run");
  await seesStatus(page, "Finished");
  await openFile(page, "out.txt");
  await lineWith(page, /^out$/).waitFor();
});

test("the editor follows another tab", async () => {
  const first = await editing({ "a.asm": "main:\n" });
  await first.keyboard.type("# one\n");
  await first.getByText("Saved in this browser").waitFor();
  const second = await openIde({ context: first.context() });
  await lineWith(second, "# one").waitFor();
  await goToLine(second, 1, "End", "!");
  await lineWith(first, "# one!").waitFor();
});
