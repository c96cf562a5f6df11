/** What the thread of a ThreadServer runs. */
import { parentPort, workerData } from "node:worker_threads";
import { NodeFiles } from "./node_files";
import type { Orders, Report } from "./node_thread";
import { LocalServer } from "./server";

const { module, protocol, folder } = workerData as Orders;
const send = (report: Report) => parentPort?.postMessage(report);

const server = new LocalServer(
  module,
  protocol,
  { files: new NodeFiles(folder), soon: (task) => setImmediate(task) },
  { receive: (message) => send({ message }), ended: (failure) => send({ failure }) },
);
parentPort?.on("message", (message) => server.receive(message));
