/** Starts the language server or the debug adapter, each time in a Worker of its own. */
import type { ReadonlySignal } from "@preact/signals";
import * as embedded from "embedded";
import { failureOf, type Client, type Protocol, type Server } from "../../engine/server";
import { files, writeFromProgram } from "../projects/project";
import { fromBase64 } from "./base64";
import type { FileChange, Order, Report } from "./messages";

type Contents = ReadonlyMap<string, Uint8Array>;

async function compileEngine(): Promise<WebAssembly.Module> {
  const unpacked = new Blob([fromBase64(embedded.engine)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const engine = compileEngine();
const script = URL.createObjectURL(new Blob([embedded.worker], { type: "text/javascript" }));

/** The language server sees the project's files as they change. A run has them as they were at its start. */
export function connect(protocol: Protocol, client: Client, contents: ReadonlySignal<Contents> = files): Server {
  const worker = new Worker(script);
  let stopped = false;
  let sent: Contents = new Map();

  function stop(): void {
    stopped = true;
    worker.terminate();
  }

  function end(failure?: string): void {
    if (stopped) return;
    stop();
    client.ended(failure);
  }

  /** Orders wait for the engine, and stay in their order. */
  function post(order: Order): void {
    void started.then(() => worker.postMessage(order));
  }

  function sendFiles(): void {
    const now = contents.peek();
    if (now !== sent) post({ kind: "files", changes: changesBetween(sent, now) });
    sent = now;
  }

  const started = engine
    .then((module) => worker.postMessage({ kind: "start", module, protocol } satisfies Order))
    .catch((error: unknown) => end(failureOf(error)));
  worker.onerror = (event) => end(failureOf(event.message));
  worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
    if (stopped) return;
    if (report.kind === "message") client.receive(report.message);
    else if (report.kind === "written") writeFromProgram(report.name, report.bytes);
    else end(report.failure);
  };
  sendFiles();

  return {
    receive(message) {
      if (protocol === "lsp") sendFiles();
      post({ kind: "message", message });
    },
    stop,
  };
}

function changesBetween(before: Contents, after: Contents): FileChange[] {
  const changed: FileChange[] = [...after].filter(([name, bytes]) => before.get(name) !== bytes);
  const gone = [...before.keys()].filter((name) => !after.has(name));
  return changed.concat(gone.map((name) => [name]));
}
