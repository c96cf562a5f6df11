/** A link holds a project in its fragment, which a browser sends to no server: #v1= and a ZIP in base64url. */
import { fromBase64, toBase64 } from "../../engine/base64";
import type { Contents } from "../contents";
import { gather, type Gathered } from "./gather";
import { Refusal } from "./limits";
import { DamagedZip, entriesOf, readZip, writeZip } from "./zip";

/** Browsers refuse an address that is much longer. */
export const LONGEST_LINK = 1_000_000;

const FRAGMENT = /#v(\d+)=([\w-]*)/;
const CUT_SHORT = "it was cut short or changed on its way. Copy all of it, or ask for the project as a ZIP.";

export function holdsProject(link: string): boolean {
  return FRAGMENT.test(link);
}

/** Undefined if the project is too large for a link. */
export async function writeLink(contents: Contents): Promise<string | undefined> {
  const archive = await writeZip(entriesOf(contents));
  if (archive.length > LONGEST_LINK) return undefined;
  const packed = toBase64(archive).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${location.href.split("#")[0]}#v1=${packed}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

export async function readLink(link: string): Promise<Gathered> {
  // Mail programs break long lines, and a browser escapes the spaces that they leave.
  const [, version, packed = ""] = FRAGMENT.exec(link.replace(/\s|%20|%0[AD]/gi, "")) ?? [];
  if (!version) throw new Refusal("it holds no project. A link from Share has #v1= in it.");
  if (version !== "1") throw new Refusal("it was made by a later version of phobos. Use a newer phobos.html.");
  // One character over is no whole byte. Whether any are missing is for the ZIP to tell.
  const whole = packed.length % 4 === 1 ? packed.slice(0, -1) : packed;
  const archive = fromBase64(whole.replaceAll("-", "+").replaceAll("_", "/"));
  try {
    return gather("Shared project", await readZip(archive));
  } catch (error) {
    throw error instanceof DamagedZip ? new Refusal(CUT_SHORT) : error;
  }
}
