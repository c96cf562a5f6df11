/** Whose each file of a handout is: the student's, or the teacher's. */
import { assignmentFile } from "../../engine/tests";
import { baseName, firstToOpen, isSource, isWithin } from "./names";

/** It holds what the tests need, which is no part of the student's own program. */
const TESTS_FOLDER = "tests";

type Files = ReadonlyMap<string, unknown>;

export function isHandout(files: Files): boolean {
  return files.has(assignmentFile);
}

export function isForTests(name: string, files: Files): boolean {
  return isHandout(files) && isWithin(name, TESTS_FOLDER);
}

/** The names of the student's files. The copy of a file that the tests have is the teacher's too. */
export function studentsFiles(files: Files): string[] {
  const names = [...files.keys()];
  const teachers = new Set(names.filter((name) => isForTests(name, files)).map(baseName));
  return names.filter((name) => name !== assignmentFile && !teachers.has(baseName(name)));
}

/** The source that the student is to work on. Undefined for a project that is no handout. */
export function starterOf(files: Files, project = ""): string | undefined {
  return isHandout(files) ? firstToOpen(studentsFiles(files).filter(isSource), project) : undefined;
}
