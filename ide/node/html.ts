/** html_list_tree of sim/classroom/download/html.h. */
import { type DefaultTreeAdapterMap, parse } from "parse5";
import type { Memory, Pointer } from "./memory";

type Node = DefaultTreeAdapterMap["childNode"];

/** Gumbo, the native parser, reads each of these as U+FFFD. parse5 would keep them. */
const unfitCharacter = /(?![\0\t\n\f\r])[\p{Control}\p{Noncharacter_Code_Point}]/gu;

function listNode(items: string[], node: Node, depthLeft: number): void {
  if ("value" in node) items.push(`"${node.value}\0`);
  if (!("tagName" in node) || node.tagName === "template") return;
  items.push(`<${node.tagName.toLowerCase()}\0`);
  if (depthLeft >= 0) {
    for (const child of node.childNodes) listNode(items, child, depthLeft - 1);
  }
  items.push(">\0");
}

export function htmlImports(memory: Memory) {
  return {
    node_list_html(out: Pointer, html: Pointer, size: number, mostDepth: number): void {
      const text = memory.copy(html, size).toString().replace(unfitCharacter, "\ufffd");
      const page = parse(text, { scriptingEnabled: false });
      const items: string[] = [];
      for (const node of page.childNodes) listNode(items, node, mostDepth);
      memory.append(out, Buffer.from(items.join("")));
    },
  };
}
