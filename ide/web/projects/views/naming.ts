/** Asking for the name of a file, a folder or a project. */
import { reveal } from "../../editor/reveal";
import { obstacleTo, renamePath, saveFile } from "../changes";
import { fileNames, files, projectName } from "../current";
import { createProject, freeName, projects, renameProject } from "../library";
import { baseName, extensionOf, Names, tidyName, withoutExtension } from "../names";
import { LONGEST_PROJECT_NAME } from "../transfer/manifest";
import { ask } from "./question";

const FIRST_FILE = "main.asm";

/** `folder` is empty, or ends in "/". */
export function askForNewFile(folder = ""): void {
  const value = new Names(fileNames.peek()).claim(folder + (fileNames.peek().length > 0 ? "untitled.asm" : FIRST_FILE));
  const complete = (typed: string) => tidyName(extensionOf(typed) ? typed : `${typed}.asm`);
  ask({
    title: "New file",
    label: "Name",
    verb: "Create",
    hint: "To put it in a folder, write the folder's name first, as in lib/print.asm.",
    value,
    selected: stemOf(value),
    check: (typed) => mistakeIn(typed) ?? obstacleTo(complete(typed)),
    answer(typed) {
      saveFile(complete(typed), new Uint8Array());
      reveal(complete(typed), 1);
    },
  });
}

export function askToRename(path: string, renamed: (path: string) => void): void {
  const isFile = files.peek().has(path);
  ask({
    title: isFile ? "Rename file" : "Rename folder",
    label: "Name",
    verb: "Rename",
    hint: `To move it, write a folder's name first, as in lib/${baseName(path)}.`,
    value: path,
    selected: stemOf(path),
    check: (typed) => mistakeIn(typed) ?? obstacleTo(tidyName(typed), path),
    answer(typed) {
      if (tidyName(typed) !== path) renamePath(path, tidyName(typed));
      renamed(tidyName(typed));
    },
  });
}

export function askForNewProject(): void {
  ask({
    title: "New project",
    label: "Name",
    verb: "Create",
    value: freeName("My project"),
    longest: LONGEST_PROJECT_NAME,
    check: projectTaken,
    answer(name) {
      void createProject({ name, settings: {}, files: new Map([[FIRST_FILE, new Uint8Array()]]) });
      reveal(FIRST_FILE, 1);
    },
  });
}

export function askToRenameProject(): void {
  ask({
    title: "Rename project",
    label: "Name",
    verb: "Rename",
    value: projectName.peek(),
    longest: LONGEST_PROJECT_NAME,
    check: (name) => (name === projectName.peek() ? undefined : projectTaken(name)),
    answer: (name) => void renameProject(name),
  });
}

function projectTaken(name: string): string | undefined {
  return projects.peek().some((project) => project.name === name)
    ? `There is already a project called ${name}.`
    : undefined;
}

function mistakeIn(typed: string): string | undefined {
  const parts = typed.split(/[/\\]/);
  if (parts.includes("..")) return "A name cannot lead out of the project with two dots.";
  if (parts.at(-1) === "" || parts.at(-1) === ".") return "Write a name after the folder's.";
  return undefined;
}

/** Where the name lies between its folder and its extension. */
function stemOf(path: string): [number, number] {
  return [path.length - baseName(path).length, withoutExtension(path).length];
}
