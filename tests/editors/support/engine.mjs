// A client of ide/engine's servers, each on a worker thread as in the extension.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { built, bundle, load } from "./project.mjs";

const { ThreadServer } = load(bundle("engine/node_thread.ts"));
const workerScript = bundle("engine/node_worker.ts");

export const engine = new WebAssembly.Module(readFileSync(built("PHOBOS_ENGINE", "build-wasm/engine.wasm")));

export class Peer {
  /** Every message so far. At the server's end it gets {ended: true, failure}. */
  heard = [];
  #taken = new Set();
  #wake = () => {};
  #serial = 0;

  constructor(t, protocol, folder, module = engine) {
    const hear = (message) => {
      this.heard.push(message);
      this.#wake();
    };
    const client = { receive: hear, ended: (failure) => hear({ ended: true, failure }) };
    this.server = new ThreadServer(workerScript, { module, protocol, folder }, client);
    t.after(() => this.server.stop());
  }

  /** The first message that fits, and that no earlier call has given. */
  async next(fits) {
    for (let index = 0; ; index++) {
      while (index === this.heard.length) await new Promise((wake) => (this.#wake = wake));
      const message = this.heard[index];
      if (!this.#taken.has(message) && fits(message)) {
        this.#taken.add(message);
        return message;
      }
      assert.ok(!message.ended, `the server ended: ${message.failure}`);
    }
  }

  /** The body of the debug adapter's response, which must be a success. */
  async request(command, args = {}) {
    const seq = ++this.#serial;
    this.server.receive({ seq, type: "request", command, arguments: args });
    const response = await this.next((message) => message.request_seq === seq);
    assert.ok(response.success, response.message);
    return response.body;
  }

  async event(name) {
    return (await this.next((message) => message.event === name)).body;
  }
}
