/** How much may come in at once from a ZIP, a link, a folder or a choice of files. */
import { countOf } from "../contents";

export const MOST_FILES = 5000;
export const MOST_MEGABYTES = 64;

/** Its message tells the user why something was not opened. It reads on from "Cannot open NAME: ". */
export class Refusal extends Error {}

/** Adds files up as they are found, so that too much is refused before any of it is read. */
export class Tally {
  private files = 0;
  private bytes = 0;

  add(size: number): void {
    this.files++;
    this.bytes += size;
    if (this.files > MOST_FILES)
      throw new Refusal(`it holds more than ${countOf(MOST_FILES, "file")}, which is the limit.`);
    if (this.bytes > MOST_MEGABYTES * 2 ** 20)
      throw new Refusal(`it holds more than ${MOST_MEGABYTES} MB, which is the limit.`);
  }
}
