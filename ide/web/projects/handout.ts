/** Whose each file of a handout is: the student's, or the teacher's. */
import { assignmentFile } from "../../engine/tests";
import { sameBytes } from "./contents";
import { baseName, firstToOpen, isSource, isWithin } from "./names";

/** It holds what the tests need, which is no part of the student's own program. */
const TESTS_FOLDER = "tests";

type Files = ReadonlyMap<string, Uint8Array>;

export function isHandout(files: Files): boolean {
  return files.has(assignmentFile);
}

export function isForTests(name: string, files: Files): boolean {
  return isHandout(files) && isWithin(name, TESTS_FOLDER);
}

/** The names of the student's files. An unchanged copy of a file that the tests have is the teacher's too. */
export function studentsFiles(files: Files): string[] {
  const teachers = [...files].filter(([name]) => isForTests(name, files));
  const isCopy = (name: string) =>
    teachers.some(([other, bytes]) => baseName(other) === baseName(name) && sameBytes(bytes, files.get(name)));
  return [...files.keys()].filter((name) => name !== assignmentFile && !isForTests(name, files) && !isCopy(name));
}

/** The source that the student is to work on, if the handout has one. */
export function starterOf(files: Files, project = ""): string | undefined {
  return firstToOpen(studentsFiles(files).filter(isSource), project);
}

/** The file that any project opens on. In a handout it is never a source of the teacher's. */
export function firstToShow(files: Files, project: string): string | undefined {
  return isHandout(files) ? (starterOf(files, project) ?? assignmentFile) : firstToOpen(files.keys(), project);
}
