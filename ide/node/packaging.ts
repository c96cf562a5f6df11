/**
 * Writes the npm package. It runs in ide/, as
 *
 *     npm run tgz -- WASM-BUILD-FOLDER FOLDER
 */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { packageNotices, projectVersion } from "../packaging";
import manifest from "./manifest.json";

const [built, folder] = process.argv.slice(2);
if (!built || !folder) {
  console.error("usage: npm run tgz -- WASM-BUILD-FOLDER FOLDER");
  process.exit(64);
}

const stage = join(built, "npm");
rmSync(stage, { recursive: true, force: true });
const bundles = buildSync({
  entryPoints: ["node/main.ts", "node/program.ts", "node/libraries.ts"],
  bundle: true,
  platform: "node",
  target: "node18",
  outdir: stage,
  metafile: true,
});

const notices = readFileSync(join(built, "phobos-notices.txt"), "utf8") + packageNotices(bundles.metafile);
writeFileSync(join(stage, "NOTICES.txt"), notices);
writeFileSync(join(stage, "package.json"), JSON.stringify({ ...manifest, version: projectVersion() }, null, 2));
cpSync("node/README.md", join(stage, "README.md"));
for (const name of ["phobos.wasm", "phobos-source.tar.gz"]) cpSync(join(built, name), join(stage, name));
for (const name of ["LICENSE", "games", "examples", "docs"]) {
  const filter = (path: string) => !path.endsWith("__pycache__");
  cpSync(join("..", name), join(stage, name), { recursive: true, dereference: true, filter }); // npm drops links
}

mkdirSync(folder, { recursive: true });
execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(folder)], { cwd: stage, stdio: "inherit" });
