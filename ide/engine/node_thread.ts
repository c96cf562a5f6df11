/** A server on a worker thread of Node's, with the computer's own files. */
import { Worker } from "node:worker_threads";
import { failureOf, type Client, type Protocol, type Server } from "./server";

/** What the thread is started with. */
export interface Orders {
  module: WebAssembly.Module;
  protocol: Protocol;
  folder: string;
}

/** What it sends back. */
export type Report = { message: unknown } | { failure: string | undefined };

export class ThreadServer implements Server {
  private readonly worker: Worker;

  /** `script` is the path of node_worker.ts, bundled. */
  constructor(script: string, orders: Orders, client: Client) {
    const end = (failure?: string) => {
      this.stop();
      client.ended(failure);
    };
    this.worker = new Worker(script, { workerData: orders });
    this.worker.on("error", (error) => end(failureOf(error)));
    this.worker.on("message", (report: Report) => {
      if ("message" in report) client.receive(report.message);
      else end(report.failure);
    });
  }

  receive(message: unknown): void {
    this.worker.postMessage(message);
  }

  stop(): void {
    this.worker.removeAllListeners("message");
    void this.worker.terminate();
  }
}
