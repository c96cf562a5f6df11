/**
 * Writes the extension. It runs in ide/, as
 *
 *     npm run vsix -- ENGINE.wasm ENGINE-NOTICES.txt FOLDER
 */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { allocated, Instance } from "../../engine/module";
import { NodeFiles } from "../../engine/node_files";
import { packageNotices, projectVersion } from "../../packaging";
import manifest from "../manifest.json";
import { vsix } from "./vsix";
import { webviewPage } from "./webview";

/** manifest.json, with the version and with the engine's own table of settings. */
function completeManifest(engine: Uint8Array<ArrayBuffer>) {
  const instance = new Instance(new WebAssembly.Module(engine), new NodeFiles("."));
  const schemas = JSON.parse(instance.take(allocated(instance.exports.settings_schemas()))) as object;
  const { configuration, debuggers } = manifest.contributes;
  Object.assign(configuration.properties["phobos.settings"].properties, schemas);
  for (const each of debuggers) Object.assign(each.configurationAttributes.launch.properties, schemas);
  return { ...manifest, version: projectVersion() };
}

const [enginePath, noticesPath, folder] = process.argv.slice(2);
if (!enginePath || !noticesPath || !folder) {
  console.error("usage: npm run vsix -- ENGINE.wasm ENGINE-NOTICES.txt FOLDER");
  process.exit(64);
}

const bundles = buildSync({
  entryPoints: { extension: "vscode/src/extension.ts", worker: "engine/node_worker.ts" },
  bundle: true,
  platform: "node",
  target: "node18",
  external: ["vscode"],
  outdir: ".",
  write: false,
  metafile: true,
});
const webview = webviewPage();
const bundled = { inputs: { ...bundles.metafile.inputs, ...webview.metafile.inputs }, outputs: {} };
const engine = readFileSync(enginePath);
const complete = completeManifest(engine);
const files: Record<string, Uint8Array> = {
  "package.json": Buffer.from(JSON.stringify(complete, null, 2)),
  "engine.wasm": engine,
  "devices.html": Buffer.from(webview.html),
  "assignment.schema.json": readFileSync("../docs/assignment.schema.json"),
  "LICENSE.txt": readFileSync("../LICENSE"),
  "NOTICES.txt": Buffer.from(readFileSync(noticesPath, "utf8") + packageNotices(bundled)),
};
for (const { path, contents } of bundles.outputFiles) files[basename(path)] = contents;
for (const name of ["README.md", "icon.png", "grammar.json", "language-configuration.json"]) {
  files[name] = readFileSync(join("vscode", name));
}

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, `phobos-${complete.version}.vsix`), vsix(complete, files));
