// The Help pane.
import { test } from "node:test";
import { editing } from "./support/editor.mjs";
import { checkAccessible, screenshot } from "./support/ide.mjs";

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("F1 explains the word at the cursor", async () => {
  const page = await editing({ "a.asm": "blt $t3, $t1, main\n" }, { theme: "dark" });
  await page.keyboard.press("F1");
  await heading(page, "blt");
  await page.getByRole("figure", { name: "Becomes" }).getByText("slt $at").first().waitFor();
  await checkAccessible(page);
  await screenshot(page, "help-topic-dark");
  await page.locator(".token-defaultLibrary").first().click();
  await page.keyboard.press("F1");
  await heading(page, "$t0-$t7 ($8-$15)");
});

test("browsing and searching, by the keyboard too", async () => {
  const page = await editing({ "a.asm": "" });
  await page.getByRole("tab", { name: "Help" }).click();
  await page.getByRole("button", { name: "Syscalls" }).waitFor();
  await screenshot(page, "help-contents");
  await page.getByRole("button", { name: "Syscalls" }).press("Enter");
  await heading(page, "Syscalls");
  await checkAccessible(page);
  for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await heading(page, "2 print_float");

  const field = page.getByRole("searchbox", { name: "Search Help" });
  await field.fill("print string");
  await screenshot(page, "help-search");
  await field.press("Enter");
  await heading(page, "4 print_string");
  for (const [words, title] of Object.entries({ subtract: "sub", modulo: "rem", "read a number": "5 read_int" })) {
    await field.fill(words);
    await field.press("Enter");
    await heading(page, title);
  }
  await field.fill("breakpoint");
  await page.getByText("Ctrl+B", { exact: true }).waitFor();
  await field.fill("frobnicate");
  await page.getByText("Nothing matches").waitFor();

  await page.getByRole("button", { name: "Back in Help" }).click();
  await page.getByRole("button", { name: "Back in Help" }).click();
  await page.getByRole("button", { name: /^Keys/ }).click();
  await page.getByRole("region", { name: "Keys" }).getByText("F5", { exact: true }).waitFor();
  await page.getByRole("region", { name: "Keys" }).getByText("Ctrl+B", { exact: true }).waitFor();
  await checkAccessible(page);
  await screenshot(page, "help-keys");
});
