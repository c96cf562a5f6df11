#!/usr/bin/env node
/**
 * The `phobos` command. The C program blocks, so it runs in a thread of its own (program.ts). This
 * thread stands in for an operating system: it alone gets signals, has the terminal and starts children.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Signals } from "./signals";
import { Terminal } from "./terminal";
import { Thread } from "./thread";

const exitFault = 70;
const exitCannotRead = 74;

// Node cannot start a thread without a working folder.
try {
  process.cwd();
} catch {
  console.error("phobos: the working folder is gone or cannot be read; change to another");
  process.exit(exitCannotRead);
}

const thread = new Thread();
// A command uses few of the functions. From Node 20 on, each is compiled at its first call anyway.
if (parseInt(process.versions.node) < 20) setFlagsFromString("--wasm-lazy-compilation");
const module = new WebAssembly.Module(readFileSync(join(__dirname, "phobos.wasm")));
const signals = new Signals(thread.mailbox, () => terminal.giveBackKeys());
const terminal: Terminal = new Terminal(thread.mailbox, signals);

void thread.run({ module, arguments: process.argv.slice(2) }, terminal, signals).then((ending) => {
  terminal.giveBackKeys();
  if (ending instanceof Error) {
    console.error(`phobos: internal error: ${ending.message}`);
    process.exit(exitFault);
  }
  process.exit(ending);
});
