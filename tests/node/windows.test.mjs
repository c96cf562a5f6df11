// What the npm package does on Windows, as far as that can be tried elsewhere: `node --test` this file.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ide = fileURLToPath(new URL("../../ide/", import.meta.url));
const { buildSync } = createRequire(ide)("esbuild");

function load(name) {
  const options = { bundle: true, platform: "node", format: "esm", write: false };
  const [bundle] = buildSync({ entryPoints: [`${ide}node/${name}.ts`], ...options }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
}

const { Disk } = await load("disk");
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

test("a file that a stream is open on is known to be that file", (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "phobos-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  const [input, other] = ["in", "other"].map((name) => Buffer.from(path.join(folder, name)));
  for (const file of [input, other]) fs.writeFileSync(file, "1");
  const stream = fs.openSync(input);
  const disk = new Disk({ windows: true, toSystem: String, toProgram: String }, [stream]);
  const identity = ({ dev, ino }) => [dev, ino];
  const opened = identity(fs.fstatSync(stream, { bigint: true }));
  assert.deepEqual(identity(disk.stat(input, true)), opened);
  assert.notDeepEqual(identity(disk.stat(other, true)), opened);
  fs.closeSync(stream);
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
