/**
 * Writes the extension. It runs in ide/, as
 *
 *     npm run vsix -- ENGINE.wasm ENGINE-NOTICES.txt FOLDER
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync, type Metafile } from "esbuild";
import { allocated, Instance } from "../../engine/module";
import { NodeFiles } from "../../engine/node_files";
import manifest from "../manifest.json";
import { vsix } from "./vsix";

function projectVersion(): string {
  const version = /project\(phobos VERSION (\S+)/.exec(readFileSync("../CMakeLists.txt", "utf8"))?.[1];
  if (!version) throw new Error("CMakeLists.txt gives no version");
  return version;
}

/** manifest.json, with the version and with the engine's own table of settings. */
function completeManifest(engine: Uint8Array<ArrayBuffer>) {
  const instance = new Instance(new WebAssembly.Module(engine), new NodeFiles("."));
  const schemas = JSON.parse(instance.take(allocated(instance.exports.settings_schemas()))) as object;
  const { configuration, debuggers } = manifest.contributes;
  Object.assign(configuration.properties["phobos.settings"].properties, schemas);
  for (const each of debuggers) Object.assign(each.configurationAttributes.launch.properties, schemas);
  return { ...manifest, version: projectVersion() };
}

/** The licence of each npm package that the bundles hold code from. */
function packageNotices(bundled: Metafile): string {
  const packageFolder = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
  const folders = Object.keys(bundled.inputs).flatMap((file) => packageFolder.exec(file)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<string, string>;
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${folder} has no licence file`);
    return `\n\n======== Notice of ${name} ${version} ========\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  return notices.join("");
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
const engine = readFileSync(enginePath);
const complete = completeManifest(engine);
const files: Record<string, Uint8Array> = {
  "package.json": Buffer.from(JSON.stringify(complete, null, 2)),
  "engine.wasm": engine,
  "LICENSE.txt": readFileSync("../LICENSE"),
  "NOTICES.txt": Buffer.from(readFileSync(noticesPath, "utf8") + packageNotices(bundles.metafile)),
};
for (const { path, contents } of bundles.outputFiles) files[basename(path)] = contents;
for (const name of ["README.md", "icon.png", "grammar.json", "language-configuration.json"]) {
  files[name] = readFileSync(join("vscode", name));
}

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, `phobos-${complete.version}.vsix`), vsix(complete, files));
