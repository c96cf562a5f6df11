import { signal } from "@preact/signals";
import { strFromU8, unzipSync } from "fflate";

export type Settings = Readonly<Record<string, boolean | string>>;

export const projectId = signal("");
export const projectName = signal("Project");
export const files = signal<ReadonlyMap<string, Uint8Array>>(new Map());
export const settings = signal<Settings>({});
export const openName = signal<string | undefined>(undefined);
export const edits = signal(0);

export function writeFromProgram(name: string, bytes: Uint8Array): void {
  files.value = new Map(files.value).set(name, bytes);
}

export function saveFile(name: string, bytes: Uint8Array): void {
  writeFromProgram(name, bytes);
  edits.value++;
}

export function saveSettings(chosen: Settings): void {
  settings.value = chosen;
  edits.value++;
}

export function start(): Promise<void> {
  if (location.hash) {
    const zip = atob(location.hash.slice(4).replaceAll("-", "+").replaceAll("_", "/"));
    const { "phobos.json": manifest, ...rest } = unzipSync(Uint8Array.from(zip, (byte) => byte.charCodeAt(0)));
    files.value = new Map(Object.entries(rest));
    if (manifest) settings.value = (JSON.parse(strFromU8(manifest)) as { settings: Settings }).settings;
    openName.value = Object.keys(rest)[0];
  }
  return Promise.resolve();
}
