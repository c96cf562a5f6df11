/** Opening what comes from outside: links, ZIPs, folders and files. None of it replaces a project, or runs. */
import { signal } from "@preact/signals";
import { assignmentFile, listTests } from "../../engine/tests";
import { connect } from "../engine/connect";
import { projectFolder } from "../engine/paths";
import { notify } from "../ui/notices";
import { whileBusy } from "./busy";
import { addFiles } from "./changes";
import type { Contents } from "./contents";
import { isExample } from "./current";
import { isHandout, studentsFiles } from "./handout";
import { openContents, openHandout } from "./library";
import { baseName, firstToOpen, isSource, MANIFEST, withoutExtension } from "./names";
import { type DiskFile, pick, readFiles, walk } from "./transfer/disk";
import { gather, gatherEach, type Gathered } from "./transfer/gather";
import { Refusal } from "./transfer/limits";
import { readLink } from "./transfer/link";
import { LONGEST_PROJECT_NAME } from "./transfer/manifest";
import { readZip } from "./transfer/zip";

let dismissTrouble = () => {};

export function openLink(link: string): Promise<void> {
  return attempt("the link", async () => openGathered([await readLink(link)]));
}

export async function pickFiles(): Promise<void> {
  await openFiles(await pick("files"));
}

export async function pickFolder(): Promise<void> {
  const chosen = (await pick("folder")).map((file) => ({ path: file.webkitRelativePath, file }));
  await openFolder(chosen[0]?.path.split("/")[0] ?? "the folder", chosen);
}

/** Call it during the drop event, after which the browser takes the items away. */
export function openDropped({ items, files }: DataTransfer): Promise<void> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = entries.find((entry) => entry.isDirectory);
  return folder
    ? openFolder(entries.length === 1 ? folder.name : "Dropped files", walk(entries))
    : openFiles([...files]);
}

function openFolder(name: string, found: Iterable<DiskFile> | AsyncIterable<DiskFile>): Promise<void> {
  return attempt(name, async () => openGathered(gatherEach(name, await readFiles(found))));
}

/** Each ZIP becomes a project. Other files join the one that is open. */
async function openFiles(chosen: File[]): Promise<void> {
  const isArchive = ({ name }: File) => /\.(zip|7z|rar|tar|tgz|gz)$/i.test(name);
  for (const archive of chosen.filter(isArchive)) await attempt(archive.name, () => openArchive(archive));
  const loose = chosen.filter((file) => !isArchive(file));
  if (loose.length > 0)
    await attempt(loose.length === 1 && loose[0] ? loose[0].name : "this choice of files", () => openLoose(loose));
}

async function openArchive(file: File): Promise<void> {
  if (!/\.zip$/i.test(file.name))
    throw new Refusal("phobos reads only ZIP archives. Unpack it first, and open the folder.");
  const [archive] = await readFiles([{ path: "archive", file }]);
  await openGathered(gatherEach(withoutExtension(file.name), await readZip(archive?.bytes ?? new Uint8Array())));
}

/** A student's program has no place in an example that they have not touched, so it starts a project. So does a handout. */
async function openLoose(loose: File[]): Promise<void> {
  const names = loose.map(({ name }) => name);
  const name = withoutExtension(baseName(firstToOpen(names) ?? ""));
  const gathered = gather(name, await readFiles(loose.map((file) => ({ path: file.name, file }))));
  const standsApart = names.some(isSource) && (isExample() || names.includes(assignmentFile));
  if (names.includes(MANIFEST) || standsApart) return openGathered([gathered]);
  addFiles([...gathered.contents.files].map(([name, bytes]) => ({ name, bytes })));
}

/** The first is left open. */
async function openGathered(all: Gathered[]): Promise<void> {
  for (const { contents, named } of all.toReversed()) {
    if (!isHandout(contents.files)) await openContents(contents);
    else await openHandout(onOwnFile(named ? contents : await namedAfterAssignment(contents)));
  }
  if (all.length > 1) notify(`Opened ${all.length} projects. Switch between them in the project menu.`);
  const remarks = all.flatMap((gathered) => gathered.remarks);
  if (remarks.length > 0) dismissTrouble = notify(remarks.join(" "), { kind: "error" });
}

/** A teacher may have shared the handout while looking at its tests. */
function onOwnFile(contents: Contents): Contents {
  return studentsFiles(contents.files).includes(contents.open ?? "") ? contents : { ...contents, open: undefined };
}

/** If the assignment has a mistake, the name stays, and the Tests pane says what is wrong. */
async function namedAfterAssignment(contents: Contents): Promise<Contents> {
  const listed = listTests((client) => connect("dap", client, signal(contents.files)), projectFolder);
  const name = (await listed.catch(() => undefined))?.name.trim().slice(0, LONGEST_PROJECT_NAME);
  return name ? { ...contents, name } : contents;
}

async function attempt(what: string, open: () => Promise<void>): Promise<void> {
  dismissTrouble();
  try {
    await whileBusy(`Opening ${what}…`, open());
  } catch (error) {
    dismissTrouble = notify(`Cannot open ${what}: ${error instanceof Error ? error.message : String(error)}`, {
      kind: "error",
    });
  }
}
