// The picture's bytes as they leave ide/engine, by a clock that gains a millisecond whenever it is read.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine } from "./support/engine.mjs";
import { bundle, folderOf, load, root } from "./support/project.mjs";

const { LocalServer } = load(bundle("engine/server.ts"));
const { NodeFiles } = load(bundle("engine/node_files.ts"));

const flashes = readFileSync(join(root, "tests/dap/programs/flashes.asm"), "utf8");

/** The different shades of blue in each picture that a client which keeps up is sent. */
function shadesOf(t, source) {
  let now = 0;
  t.mock.method(Date, "now", () => now++);
  const surroundings = { files: new NodeFiles(folderOf({ "main.asm": source })), soon: setImmediate };
  return new Promise((resolve, reject) => {
    const frames = [];
    const ask = (command, args) => server.receive({ seq: 1, type: "request", command, arguments: args });
    const receive = ({ event, body }) => {
      if (event === "exited") resolve(frames);
      if (event !== "phobos/devices") return;
      ask("phobos/devicesSeen", { serial: body.serial });
      if (body.picture) frames.push([...new Set(body.picture.pixels.filter((_, index) => index % 4 === 2))]);
    };
    const server = new LocalServer(engine, "dap", surroundings, { receive, ended: reject });
    t.after(() => server.stop());
    ask("initialize", { adapterID: "phobos" });
    ask("launch", { program: "main.asm", devices: "client" });
    ask("configurationDone");
  });
}

test("a program that sleeps between frames shows each of them, whole", async (t) => {
  assert.deepEqual(
    await shadesOf(t, flashes),
    Array.from({ length: 31 }, (_, frame) => [frame]),
  );
});

test("a program that never sleeps is shown as it draws", async (t) => {
  const frames = await shadesOf(t, flashes.replace("syscall", "nop"));
  assert.ok(frames.some((shades) => shades.length === 2));
  assert.deepEqual(frames.at(-1), [30]);
});
