/** The imports that npm's libraries serve. Few commands call them, so they are a bundle of their own. */
import { htmlImports } from "./html";
import type { Memory } from "./memory";
import { zlibImports } from "./zlib";

export function libraryImports(memory: Memory): Record<string, (...values: number[]) => unknown> {
  return { ...zlibImports(memory), ...htmlImports(memory) };
}
