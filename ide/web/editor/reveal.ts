import { openName } from "../projects/project";

export function reveal(name: string, line: number): void {
  if (line > 0) openName.value = name;
}
