// Neovim, set up with exactly the lines that docs/editors.md gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { built, folderOf, installed, root } from "./support/project.mjs";

const report = `
vim.api.nvim_create_autocmd("DiagnosticChanged", { callback = function(event)
  if #event.data.diagnostics > 0 then
    io.stdout:write(vim.json.encode(event.data.diagnostics))
    vim.schedule(function() vim.cmd("qall") end)
  end
end })`;

for (const name of ["a.asm", "a.s", "a.mips"]) {
  test(`Neovim marks the mistake in ${name}`, () => {
    const [, setUp] = /```lua\n(.*?)```/s.exec(readFileSync(join(root, "docs/editors.md"), "utf8"));
    const line = `greeting: .asciiz "é😀" oops`;
    const home = folderOf({ "init.lua": setUp + report, [name]: `.data\n${line}\n.text\nmain: nop\n` });
    symlinkSync(built("PHOBOS", "build/phobos"), join(home, "phobos"));

    const printed = execFileSync(installed("NVIM", "nvim"), ["--headless", "-u", "init.lua", name], {
      cwd: home,
      env: { HOME: home, PATH: home + delimiter + process.env.PATH },
      timeout: 120_000,
    });

    const [mistake, ...others] = JSON.parse(printed);
    assert.deepEqual(others, []);
    assert.equal(mistake.lnum, 1);
    assert.equal(Buffer.from(line).subarray(mistake.col, mistake.end_col).toString(), "oops");
    assert.match(mistake.message, /oops/);
  });
}
