// What the tests need of the project: its packages, its TypeScript, what it has built, and folders to work in.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

/** Loads a package that ide/package.json names, or a bundle. */
export const load = createRequire(join(root, "ide/"));

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), "phobos-editors-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files in it. Its name has a space and an accent, as a student's may. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(scratch, "my café "));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** A new folder that starts as a copy of one in tests/editors. */
export function copyOf(name) {
  const folder = join(folderOf(), name);
  cpSync(join(root, "tests/editors", name), folder, { recursive: true });
  return folder;
}

/** Compiles a TypeScript file of ide/, and gives the path of the result. */
export function bundle(source) {
  const outfile = join(scratch, `${basename(source, ".ts")}.cjs`);
  load("esbuild").buildSync({ entryPoints: [join(root, "ide", source)], bundle: true, platform: "node", outfile });
  return outfile;
}

/** The file that an environment variable names, or else the usual one. */
export function built(variable, usual) {
  const path = resolve(process.env[variable] ?? join(root, usual));
  assert.ok(existsSync(path), `there is no ${path}; build it, or set ${variable}`);
  return path;
}

/** The program that an environment variable names, or else the one on PATH. */
export function installed(variable, name) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? places.find((place) => existsSync(place));
  assert.ok(path, `${name} is not on PATH; install it, or set ${variable}`);
  return path;
}

export const version = /project\(phobos VERSION (\S+)/.exec(readFileSync(join(root, "CMakeLists.txt"), "utf8"))[1];
