// phobos.html on a static site of its own, on loopback.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { built, load } from "../../editors/support/project.mjs";

export const pagePath = built("PHOBOS_HTML", "build/dist/phobos.html");

export const laptop = { width: 1366, height: 650 }; // what a browser leaves of 1366x768
export const tablet = { width: 820, height: 1100 };

export const chromiumFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

const html = readFileSync(pagePath);
const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
await once(server.listen(0, "127.0.0.1").unref(), "listening");

export const address = `http://127.0.0.1:${server.address().port}/`;

/** The fragment of a link to a project. `files` holds text or bytes, by name. */
export function linkTo(files, settings = {}) {
  const all = {
    ...files,
    "phobos.json": JSON.stringify({ version: 1, name: "Test", settings, open: Object.keys(files)[0] }),
  };
  const zip = load("fflate").zipSync(
    Object.fromEntries(Object.entries(all).map(([name, content]) => [name, Buffer.from(content)])),
  );
  return `#v1=${Buffer.from(zip).toString("base64url")}`;
}
