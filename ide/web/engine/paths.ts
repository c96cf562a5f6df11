/** Where the engine finds the project's files. */
export const projectFolder = "/project";

export function enginePath(name: string): string {
  return `${projectFolder}/${name}`;
}

/** The name within the project, or undefined for a path outside it. */
export function nameOfEnginePath(path: string): string | undefined {
  return path.startsWith(`${projectFolder}/`) ? path.slice(projectFolder.length + 1) : undefined;
}

/** A message of the engine's, with files named as the user knows them. */
export function withProjectNames(message: string): string {
  return message.replace(new RegExp(`(?<![\\w./])${projectFolder}/`, "g"), "");
}
