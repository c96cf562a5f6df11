import * as embedded from "embedded";
import type { Contents } from "./contents";

export interface Example extends Contents {
  group: string;
  description: string;
}

export const examples: Example[] = embedded.examples.map(({ files, ...rest }) => ({
  ...rest,
  files: new Map(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)])),
}));

/** What a first visit opens on. */
export const welcome = examples[0] as Example;
