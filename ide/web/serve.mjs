// Serves one page on loopback: node serve.mjs PAGE [PORT]. A browser keeps projects by the port, so that is fixed.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const [page, port = "8642"] = process.argv.slice(2);

const server = createServer((request, response) => {
  response.setHeader("Content-Type", "text/html; charset=utf-8").end(readFileSync(page));
});
server.on("error", (error) => {
  console.error(`cannot serve on port ${port} (${error.code}); name another, as in ./dev web 8643`);
  process.exit(1);
});
server.listen(Number(port), "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
