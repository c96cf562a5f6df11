/**
 * Writes phobos.html, which holds all that it needs. It runs in ide/, as
 *
 *     npm run html -- ENGINE.wasm ENGINE-NOTICES.txt FOLDER
 */
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { packageNotices, projectVersion } from "../packaging";
import { gatherExamples } from "./projects/packaging";

const options = {
  bundle: true,
  minify: true,
  legalComments: "none", // the page shows every licence whole
  target: ["chrome123", "firefox128", "safari17.5"],
  loader: { ".woff2": "dataurl", ".svg": "dataurl" },
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
  outdir: ".",
  write: false,
  metafile: true,
} satisfies BuildOptions;

/** Makes `values` the module that embedded.d.ts declares. */
function embed(values: object): Plugin {
  return {
    name: "embedded",
    setup(bundler) {
      bundler.onResolve({ filter: /^embedded$/ }, ({ path }) => ({ path, namespace: "embedded" }));
      bundler.onLoad({ filter: /^/, namespace: "embedded" }, () => ({
        contents: JSON.stringify(values),
        loader: "json",
      }));
    },
  };
}

async function bundle(engine: Uint8Array, engineNotices: string) {
  const worker = await build({ ...options, entryPoints: ["web/engine/worker.ts"] });
  const embedded = {
    version: projectVersion(),
    notices: "",
    engine: gzipSync(engine).toString("base64"),
    worker: worker.outputFiles[0]?.text,
    examples: gatherExamples(),
  };
  const page = () => build({ ...options, entryPoints: ["web/main.tsx"], format: "esm", plugins: [embed(embedded)] });

  // Only a first pass tells whose code the page holds.
  embedded.notices = `${readFileSync("../LICENSE", "utf8")}\n${engineNotices}${packageNotices((await page()).metafile)}`;
  const { outputFiles } = await page();
  const output = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";

  // In a script element "<!--" changes how the HTML parser finds the end. esbuild escapes only "</script".
  return { script: output(".js").replaceAll("<!--", "\\x3c!--"), style: output(".css") };
}

const hashOf = (text: string) => createHash("sha256").update(text).digest("base64");

/** Only the page's own script runs, and nothing at all comes from the network or goes to it. */
function policy(script: string, nonce: string): string {
  return [
    "default-src 'none'",
    `script-src 'sha256-${hashOf(script)}' 'wasm-unsafe-eval'`,
    `style-src 'nonce-${nonce}'`,
    "worker-src blob:",
    "img-src data: blob:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

async function main([enginePath, noticesPath, folder]: string[]): Promise<void> {
  if (!enginePath || !noticesPath || !folder) {
    console.error("usage: npm run html -- ENGINE.wasm ENGINE-NOTICES.txt FOLDER");
    process.exit(64);
  }
  const { script, style } = await bundle(readFileSync(enginePath), readFileSync(noticesPath, "utf8"));
  const nonce = hashOf(style);
  const icon = `data:image/svg+xml;base64,${readFileSync("vscode/icon.svg", "base64")}`;
  const parts: Record<string, string> = { script, style, nonce, icon, policy: policy(script, nonce) };
  const page = readFileSync("web/page.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "phobos.html"), page);
}

void main(process.argv.slice(2));
