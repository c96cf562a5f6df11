/** What a Worker runs: one server, over a copy of the project's files. */
import { LocalServer } from "../../engine/server";
import { MemoryFiles } from "./memory_files";
import type { Order, Report } from "./messages";
import { enginePath } from "./paths";

const send = (report: Report) => postMessage(report);

/** Files that the program has changed go to the page whole, so large ones go less often. */
const unsent = new Set<string>();
const bytesSentPerMs = 10_000;
let restMs = 0;

function sendWrittenFiles(): void {
  restMs = 100;
  for (const name of unsent) {
    const bytes = files.read(enginePath(name), 0, Infinity).slice();
    restMs += bytes.length / bytesSentPerMs;
    send({ kind: "written", name, bytes });
  }
  unsent.clear();
}

const files = new MemoryFiles((name) => {
  if (unsent.size === 0) setTimeout(sendWrittenFiles, restMs);
  unsent.add(name);
});

/** The page has the program's files by the time that it hears of a stop. */
function forward(message: object): void {
  if (unsent.size > 0 && "event" in message && message.event === "stopped") sendWrittenFiles();
  send({ kind: "message", message });
}

/** A chain of timers would be held to one in 4 ms. */
function soon(task: () => void): void {
  tasks.push(task);
  channel.port2.postMessage(null);
}

const tasks: (() => void)[] = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => tasks.shift()?.();

let server: LocalServer | undefined;

onmessage = ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === "start") {
    server = new LocalServer(
      order.module,
      order.protocol,
      { files, soon },
      {
        receive: forward,
        ended: (failure) => send({ kind: "ended", failure }),
      },
    );
  } else if (order.kind === "files") {
    files.apply(order.changes);
  } else {
    server?.receive(order.message);
  }
};
