/** What the scripts that write packages share. They run in ide/. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

export function projectVersion(): string {
  const version = /project\(phobos VERSION (\S+)/.exec(readFileSync("../CMakeLists.txt", "utf8"))?.[1];
  if (!version) throw new Error("CMakeLists.txt gives no version");
  return version;
}

/** The licence of each npm package that the bundles hold code from. */
export function packageNotices(bundled: Metafile): string {
  const folders = Object.keys(bundled.inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<string, string>;
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${folder} has no licence file`);
    return `\n\n======== Notice of ${name} ${version} ========\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  return notices.join("");
}
