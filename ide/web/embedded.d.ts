/** What packaging.ts puts into the page. */
declare module "embedded" {
  export const version: string;
  export const notices: string;

  /** engine.wasm, as gzip in base64. */
  export const engine: string;

  /** The script that a Worker runs. */
  export const worker: string;

  export const examples: ReturnType<typeof import("./projects/packaging").gatherExamples>;
}

declare module "*.css";
