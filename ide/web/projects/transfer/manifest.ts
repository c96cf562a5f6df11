/** phobos.json, which carries what a project has besides its files: {version, name, settings, open}. */
import type { Contents, Settings } from "../contents";
import { MANIFEST } from "../names";
import { Refusal } from "./limits";

const VERSION = 1;
const MOST_BYTES = 100_000;
export const LONGEST_PROJECT_NAME = 80;

type Described = Partial<Omit<Contents, "files">>;

export function writeManifest({ name, settings, open }: Contents): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify({ version: VERSION, name, settings, open }, null, 2)}\n`);
}

/** The files matter more than their settings, so a bad manifest earns only a remark. */
export function readManifest(bytes: Uint8Array, remarks: string[]): Described {
  try {
    return parse(bytes);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    remarks.push(`The settings in ${MANIFEST} were not used: ${error.message}.`);
    return {};
  }
}

function parse(bytes: Uint8Array): Described {
  if (bytes.length > MOST_BYTES) throw new SyntaxError("it is too large");
  const manifest: unknown = JSON.parse(new TextDecoder().decode(bytes));
  if (!isObject(manifest)) throw new SyntaxError("it is not a JSON object");
  const { version, name, settings = {}, open } = manifest;
  if (typeof version === "number" && version > VERSION) {
    throw new Refusal("it was saved by a later version of phobos. Use a newer phobos.html.");
  }
  if (version !== VERSION) throw new SyntaxError(`it does not say "version": ${VERSION}`);

  const described: Described = { settings: parseSettings(settings) };
  if (typeof name === "string" && name.trim()) described.name = name.trim().slice(0, LONGEST_PROJECT_NAME);
  if (typeof open === "string") described.open = open;
  return described;
}

function parseSettings(settings: unknown): Settings {
  if (!isObject(settings)) throw new SyntaxError('"settings" is not an object');
  const entries = Object.entries(settings).map(([name, value]): [string, boolean | string] => {
    if (typeof value === "boolean" || typeof value === "string") return [name, value];
    if (typeof value === "number") return [name, String(value)];
    throw new SyntaxError(`"${name}" is not text, a number, true or false`);
  });
  return Object.fromEntries(entries);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
