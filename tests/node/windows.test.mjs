// What the npm package does on Windows, as far as that can be tried elsewhere: `node --test` this file.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ide = fileURLToPath(new URL("../../ide/", import.meta.url));
const { buildSync } = createRequire(ide)("esbuild");

function load(name) {
  const [bundle] = buildSync({ entryPoints: [`${ide}node/${name}.ts`], format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
}

const { Paths } = await load("paths");
const { typedKeys, typedLines } = await load("typing");
const windows = new Paths(path.win32);
const posix = new Paths(path.posix);

test("paths reach the program with slashes, and go back as they came", () => {
  for (const [native, inner] of [
    ["c:\\a\\é 漢.asm", "c:/a/é 漢.asm"],
    ["\\\\server\\share\\a", "//server/share/a"],
    ["..\\a", "../a"],
  ]) {
    assert.equal(windows.toProgram(native), inner);
    assert.equal(windows.toSystem(Buffer.from(inner)), native);
    assert.equal(posix.toProgram(native), native);
  }
  assert.equal(windows.toProgram("C:\\A"), "c:/A");
  assert.equal(windows.toProgram("\\\\?\\D:\\a"), "d:/a");
  assert.equal(windows.toProgram("\\\\?\\UNC\\server\\share"), "//server/share");
});

test("a MIPS program's own arguments are left alone", () => {
  const run = windows.toProgramArguments(["run", "a\\b", "--trace=C:\\t", "--", "a\\b"]);
  assert.deepEqual(run, ["run", "a/b", "--trace=c:/t", "--", "a\\b"]);
  assert.deepEqual(windows.toProgramArguments(["mars", "a\\b", "PA", "a\\b"]), ["mars", "a/b", "PA", "a\\b"]);
});

test("no file is made under a name that Windows forbids", () => {
  for (const name of ["out/aux.txt", "COM1", "a:b/c:d", "what?", "end.", "end ", "a\tb"]) {
    assert.equal(windows.mayCreate(Buffer.from(name)), false, name);
    assert.equal(posix.mayCreate(Buffer.from(name)), true, name);
  }
  for (const name of ["c:/out/auxiliary.txt", "_aux~1.txt", "é😀.txt", "NUL", "/dev/null", ".draft-1"]) {
    assert.equal(windows.mayCreate(Buffer.from(name)), true, name);
  }
});

test("a console's lines and keys read as a terminal's do", () => {
  assert.equal(typedLines(Buffer.from("é1\r\n"), true).toString(), "é1\n");
  assert.equal(typedLines(Buffer.from("1\r\n"), false).toString(), "1\r\n");
  assert.equal(typedLines(Buffer.from("\x1a\r\n"), true), "end");
  assert.equal(typedKeys(Buffer.from("a\r"), true).bytes.toString(), "a\n");
  assert.equal(typedKeys(Buffer.from("\x03"), true).signal, "SIGINT");
  assert.equal(typedKeys(Buffer.from("\x1a"), true).signal, undefined);
});
