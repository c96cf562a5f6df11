/** A thread that runs phobos.wasm: from its start, or as a copy of one that is running. */
import { createRequire } from "node:module";
import path from "node:path";
import { workerData } from "node:worker_threads";
import { Descriptors } from "./descriptors";
import { Disk } from "./disk";
import { childImports, fileImports, processImports, terminalImports } from "./imports";
import type * as Libraries from "./libraries";
import { type Copy, type Ends, Link } from "./link";
import { type Exports, Memory } from "./memory";
import { Paths } from "./paths";
import { waitingCalls } from "./waiting";
import { descriptorCalls, Exit, pathCalls, processCalls } from "./wasi";

const link = new Link(workerData as Ends);
const start = link.ask("begin");
const memory = new Memory();
const descriptors = new Descriptors(link, start.terminals);
const disk = new Disk(new Paths(path));

/** Each of them loads libraries.js if that has not been done. */
function libraryImports(): WebAssembly.ModuleImports {
  let loaded: ReturnType<typeof Libraries.libraryImports> | undefined;
  const load = () => (createRequire(__filename)("./libraries.js") as typeof Libraries).libraryImports(memory);
  const names = WebAssembly.Module.imports(start.module).filter((item) => item.module === "env");
  const lazily = (name: string) => (...values: number[]) => (loaded ??= load())[name]!(...values);
  return Object.fromEntries(names.map(({ name }) => [name, lazily(name)]));
}

function instantiate(): Exports {
  const waiting = waitingCalls(memory, descriptors, link);
  const instance = new WebAssembly.Instance(start.module, {
    wasi_snapshot_preview1: {
      ...processCalls(memory, start.arguments),
      ...descriptorCalls(memory, descriptors, disk),
      ...pathCalls(memory, descriptors, disk),
      ...waiting.wasi,
    },
    phobos: {
      ...processImports(memory, disk),
      ...fileImports(memory, descriptors, disk),
      ...terminalImports(memory, descriptors, link),
      ...childImports(memory, descriptors, link),
      ...waiting.own,
    },
    env: libraryImports(),
  });
  return instance.exports as unknown as Exports;
}

function runCopy(copy: Copy): number {
  descriptors.inherit(copy.files, copy.socket);
  memory.become(copy.memory);
  memory.exports.__stack_pointer.value = copy.stackPointer;
  return memory.exports.child_enter(copy.work, copy.context, copy.socket) ? 0 : 1;
}

function run(): number {
  try {
    if (start.copy) return runCopy(start.copy);
    memory.exports._initialize();
    return memory.exports.__main_void();
  } catch (error) {
    if (error instanceof Exit) return error.status;
    throw error;
  }
}

memory.exports = instantiate();
link.tell("exit", run());
