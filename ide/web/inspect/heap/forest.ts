/**
 * Finds the shapes in a graph of nodes. They come from the links alone, never from the order of allocation or from
 * the registers, so that a picture of them stays still while a program walks through it.
 */
import type { Field, HeapNode } from "../records";

export type Form = "list" | "tree" | "table" | "plain";

/** A node, and those that are drawn as hanging from it. */
export interface Branch {
  node: HeapNode;
  form: Form;
  children: { field: Field; branch: Branch }[];

  /** The offsets at which its kind of node links to its own kind, and the one at which it links back. */
  onward: number[];
  back?: number;
}

const mostTreeLinks = 4;

type Kind = Pick<Branch, "onward" | "back">;
type Nodes = ReadonlyMap<number | undefined, HeapNode>;

const byAddress = (a: HeapNode, b: HeapNode) => a.address - b.address;
const isNamed = (node: HeapNode) => node.roots.some(({ kind }) => kind === "label");
const linksOf = (node: HeapNode) => node.fields.filter(({ kind }) => kind === "link");

/** A field that is in the most pairs of mutual links is a `previous` or a `parent`. */
function backOffset(members: HeapNode[], nodes: Nodes): number | undefined {
  const votes = new Map<number, number>();
  for (const node of members) {
    for (const { offset, node: address } of linksOf(node)) {
      const other = nodes.get(address);
      const answers = (field: Field) => field.node === node.address && field.offset !== offset;
      if (other?.size === node.size && other !== node && other.fields.some(answers)) {
        votes.set(offset, (votes.get(offset) ?? 0) + 1);
      }
    }
  }
  // In a list the two directions are alike. Its head is the end that a label points to, or else the older one.
  const most = Math.max(...votes.values());
  const tied = [...votes.keys()].filter((offset) => votes.get(offset) === most).sort((a, b) => b - a);
  for (const node of [...members.filter(isNamed), ...members]) {
    const nulls = tied.filter((offset) =>
      node.fields.some((field) => field.offset === offset && field.kind === "null"),
    );
    if (nulls.length === 1) return nulls[0];
  }
  return tied[0];
}

function kindOf(members: HeapNode[], nodes: Nodes): Kind {
  const back = backOffset(members, nodes);
  const size = members[0]?.size;
  const isOwn = (field: Field) => field.offset !== back && nodes.get(field.node)?.size === size;
  const offsets = members.flatMap((node) =>
    linksOf(node)
      .filter(isOwn)
      .map(({ offset }) => offset),
  );
  return { back, onward: [...new Set(offsets)].sort((a, b) => a - b) };
}

/** Nodes of one size that are linked to each other are taken to be of one kind. */
function kindsOf(nodes: Nodes): Map<HeapNode, Kind> {
  const families = new Map([...nodes.values()].map((node) => [node, [node]]));
  for (const node of nodes.values()) {
    for (const field of linksOf(node)) {
      const other = nodes.get(field.node);
      const [ours, theirs] = [families.get(node), other && families.get(other)];
      if (!other || !ours || !theirs || ours === theirs || other.size !== node.size) continue;
      ours.push(...theirs);
      for (const member of theirs) families.set(member, ours);
    }
  }
  const kinds = new Map<HeapNode, Kind>();
  for (const family of new Set(families.values())) {
    const kind = kindOf(family.sort(byAddress), nodes);
    for (const member of family) kinds.set(member, kind);
  }
  return kinds;
}

function formOf(node: HeapNode, { onward }: Kind): Form {
  const links = linksOf(node).length;
  if (links > mostTreeLinks || onward.length > mostTreeLinks) return "table";
  if (onward.length > 1) return "tree";
  if (onward.length === 1) return "list";
  return links > 1 || (links > 0 && node.fields.length > mostTreeLinks) ? "table" : "plain";
}

/** Each node is in the result once. Shapes come in the order of their oldest nodes, and unreachable ones last. */
export function findShapes(all: readonly HeapNode[]): Branch[] {
  const sorted = [...all].sort(byAddress);
  const nodes: Nodes = new Map(sorted.map((node) => [node.address, node]));
  const kinds = kindsOf(nodes);
  const leadsOn = (node: HeapNode) =>
    linksOf(node).filter((field) => field.offset !== kinds.get(node)?.back && field.node !== node.address);
  const placed = new Set<HeapNode>();

  function branchOf(node: HeapNode): Branch {
    const kind = kinds.get(node) ?? { onward: [] };
    placed.add(node);
    return { node, form: formOf(node, kind), children: [], ...kind };
  }

  function grow(head: HeapNode): { branch: Branch; rank: number } {
    const queue = [branchOf(head)];
    for (const parent of queue) {
      for (const field of leadsOn(parent.node)) {
        const child = nodes.get(field.node);
        if (!child || placed.has(child)) continue;
        const branch = branchOf(child);
        parent.children.push({ field, branch });
        queue.push(branch);
      }
    }
    const oldest = Math.min(...queue.map(({ node }) => node.address));
    return { branch: queue[0] as Branch, rank: oldest + (head.unreachable ? 2 ** 32 : 0) };
  }

  // A shape begins at a node that nothing leads to. A ring has none, and begins at a label or at its oldest node.
  const live = sorted.filter((node) => !node.unreachable);
  const shapes = [];
  for (const group of [live, sorted]) {
    const led = new Set(group.flatMap((node) => leadsOn(node).map((field) => field.node)));
    const heads = group.filter(({ address }) => !led.has(address));
    const linked = group.filter((node) => leadsOn(node).length > 0);
    for (const head of [...heads.filter(isNamed), ...heads, ...linked.filter(isNamed), ...linked, ...group]) {
      if (!placed.has(head)) shapes.push(grow(head));
    }
  }
  return shapes.sort((a, b) => a.rank - b.rank).map(({ branch }) => branch);
}
