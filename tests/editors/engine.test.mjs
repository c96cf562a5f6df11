// ide/engine: the WebAssembly servers, on worker threads and over files of either kind.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { engine, Peer } from "./support/engine.mjs";
import { bundle, folderOf, load } from "./support/project.mjs";

const patience = { timeout: 120_000 };
const exit = "li $v0, 10\nsyscall\n";

async function launch(t, source, { folder = folderOf({ "main.asm": source }), ...attributes } = {}) {
  const peer = new Peer(t, "dap", folder);
  await peer.request("initialize", { adapterID: "phobos" });
  await peer.request("launch", { program: "main.asm", ...attributes });
  await peer.request("configurationDone");
  return peer;
}

/** What the program has printed when it exits normally. */
async function outputOf(peer) {
  assert.deepEqual(await peer.event("exited"), { exitCode: 0 });
  const printed = peer.heard.filter(({ body }) => body?.category === "stdout");
  return printed.map(({ body }) => body.output).join("");
}

const endless = {
  "an endless loop": "main: addiu $t0, $t0, 1\nj main",
  "main: jal main": "main: jal main",
  "endless output": "main: li $v0, 1\nsyscall\nj main",
  "a long sleep": "main: li $v0, 32\nli $a0, 1000000000\nsyscall",
};
for (const [name, source] of Object.entries(endless)) {
  test(`${name} can be paused`, patience, async (t) => {
    const peer = await launch(t, source);
    for (let round = 0; round < 3; round++) {
      await peer.request("threads");
      await peer.request("pause", { threadId: 1 });
      assert.equal((await peer.event("stopped")).reason, "pause");
      await peer.request("continue", { threadId: 1 });
    }
  });
}

test("main: jal main runs long without overflowing the thread's stack", patience, async (t) => {
  const peer = await launch(t, "main: jal main", { max_steps: 3_000_000, noDebug: true });
  assert.deepEqual(await peer.event("exited"), { exitCode: 124 });
});

test("deep recursion", patience, async (t) => {
  const source = `
    main:  li $a0, 300000
           jal depth
           move $a0, $v0
           li $v0, 1
           syscall
           ${exit}
    depth: li $v0, 0
           beqz $a0, done
           addi $sp, $sp, -4
           sw $ra, ($sp)
           addi $a0, $a0, -1
           jal depth
           addi $v0, $v0, 1
           lw $ra, ($sp)
           addi $sp, $sp, 4
    done:  jr $ra`;
  assert.equal(await outputOf(await launch(t, source)), "300000");
});

test("long straight code", patience, async (t) => {
  const source = `main:\n${"addiu $a0, $a0, 1\n".repeat(100_000)}li $v0, 1\nsyscall\n${exit}`;
  assert.equal(await outputOf(await launch(t, source)), "100000");
});

test("a sleeping program wakes by itself", patience, async (t) => {
  const source = `main: li $a0, 5\nli $v0, 32\nsyscall\nli $v0, 1\nsyscall\n${exit}`;
  assert.equal(await outputOf(await launch(t, source)), "5");
});

test("a program writes, appends and reads files, and cannot open a pipe or a folder", patience, async (t) => {
  const source = String.raw`
    .macro open(%name, %flags)
      .data
      name: .asciiz %name
      .text
      la $a0, name
      li $a1, %flags
      li $v0, 13
      syscall
      move $a0, $v0
    .end_macro
    .macro call(%service, %bytes, %size)
      la $a1, %bytes
      li $a2, %size
      li $v0, %service
      syscall
    .end_macro
    .data
    word: .ascii "abc"
    room: .space 9
    .text
    main: open("out.txt", 1)
          call(15, word, 3)
          call(16, word, 0)
          open("out.txt", 9)
          call(15, word, 2)
          call(16, word, 0)
          open("out.txt", 0)
          call(14, room, 2)
          call(14, room, 8)
          la $a0, room
          call(4, room, 0)
          open("pipe", 0)
          call(1, room, 0)
          open("pipe", 1)
          call(1, room, 0)
          open(".", 0)
          call(1, room, 0)
          ${exit}`;
  const folder = folderOf({ "main.asm": source, "out.txt": "what was here before" });
  execFileSync("mkfifo", [join(folder, "pipe")]);
  assert.equal(await outputOf(await launch(t, source, { folder })), "cab-1-1-1");
  assert.equal(readFileSync(join(folder, "out.txt"), "utf8"), "abcab");
});

test("the debug adapter ends without a failure when it is told to", patience, async (t) => {
  const peer = await launch(t, "main: j main");
  await peer.request("disconnect");
  assert.deepEqual(await peer.next(({ ended }) => ended), { ended: true, failure: undefined });
});

function openDocument(server, uri, text) {
  const send = (message) => server.receive({ jsonrpc: "2.0", ...message });
  send({ id: 1, method: "initialize", params: { processId: null, rootUri: null, capabilities: {} } });
  send({ method: "initialized", params: {} });
  send({ method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "mips", version: 1, text } } });
}

const hasDiagnostics = (message) => message.params?.diagnostics?.length > 0;

test("half of a surrogate pair does not cost a document its diagnostics", patience, async (t) => {
  const folder = folderOf();
  const peer = new Peer(t, "lsp", folder);
  openDocument(peer.server, pathToFileURL(join(folder, "a.asm")).href, "# \ud83d\nmain: j nowhere");
  const [{ range }] = (await peer.next(hasDiagnostics)).params.diagnostics;
  assert.deepEqual(range, { start: { line: 1, character: 8 }, end: { line: 1, character: 15 } });
});

const { LocalServer } = load(bundle("engine/server.ts"));

/** Opens C:\work\main.asm, which includes a file, and gives the first diagnostics or else the failure. */
function checkOnWindows(module, read) {
  const files = { folder: "C:\\work", windows: true, list: () => ["main.asm", "part.inc"], read };
  return new Promise((resolve) => {
    const client = { receive: (message) => hasDiagnostics(message) && resolve(message.params), ended: resolve };
    const server = new LocalServer(module, "lsp", { files, soon: setImmediate }, client);
    openDocument(server, "file:///c%3A/work/main.asm", '.include "part.inc"\nmain: nop');
  });
}

test("files may be in memory, under Windows paths", patience, async () => {
  const paths = new Set();
  const found = await checkOnWindows(engine, (path, offset, most) => {
    paths.add(path);
    return Buffer.from("j nowhere").subarray(offset, offset + most);
  });
  assert.deepEqual([...paths], ["c:/work/part.inc"]);
  assert.match(JSON.stringify(found.diagnostics), /nowhere/);
});

test("running out of memory ends the server with a message", patience, async () => {
  const moreThanFits = { length: 2 ** 32 - 2 ** 16 };
  assert.equal(await checkOnWindows(engine, () => moreThanFits), "phobos ran out of memory.");
});

test("a trap ends the server with a message", patience, async (t) => {
  const section = (id, ...bytes) => [id, bytes.length, ...bytes];
  const name = Buffer.from("_initialize");
  const trapsAtOnce = new Uint8Array([
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...section(1, 1, 0x60, 0, 0), // one type, of a function that takes and gives nothing
    ...section(3, 1, 0), // one such function
    ...section(7, 1, name.length, ...name, 0, 0), // exported
    ...section(10, 1, 3, 0, 0x00, 0x0b), // whose body is `unreachable`
  ]);
  const peer = new Peer(t, "dap", folderOf(), new WebAssembly.Module(trapsAtOnce));
  const { failure } = await peer.next(({ ended }) => ended);
  assert.equal(failure, "phobos stopped because of a fault of its own (RuntimeError: unreachable).");
});
