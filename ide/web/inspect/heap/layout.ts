/** Where each box goes: a list runs to the right and wraps, a tree spreads downwards, and a table has rows beside it. */
import { boxOf, partHeight, type Box, type Rectangle } from "./boxes";
import type { Branch } from "./forest";

export const margin = 24;
export const listGap = 26;

/** Above each box there is room for the names of what points to it. */
const tagRoom = 22;
const levelGap = 40;
const siblingGap = 10;
const rowGap = 46;
const tableGap = 40;
const leastLoneWidth = 112;

/** Boxes that move together. The first is the one that the others hang from. */
type Cluster = [Box, ...Box[]];

function boundsOf(boxes: readonly Rectangle[]): { left: number; right: number; bottom: number } {
  return {
    left: Math.min(...boxes.map(({ x }) => x)),
    right: Math.max(...boxes.map(({ x, width }) => x + width)),
    bottom: Math.max(...boxes.map(({ y, height }) => y + height)),
  };
}

function shift(boxes: readonly Rectangle[], x: number, y: number): void {
  for (const box of boxes) {
    box.x += x;
    box.y += y;
  }
}

/** Puts a cluster's left edge at `x` and its top at `y`. */
function put(cluster: Cluster, x: number, y: number): void {
  shift(cluster, x - boundsOf(cluster).left, y - cluster[0].y);
}

/** How far right `boxes` must go to clear all those of `others` that are level with them. */
function clearance(boxes: readonly Rectangle[], others: readonly Rectangle[]): number {
  let needed = -Infinity;
  for (const a of boxes) {
    for (const b of others) {
      const level = a.y - levelGap < b.y + b.height && b.y - levelGap < a.y + a.height;
      if (level) needed = Math.max(needed, b.x + b.width + siblingGap - a.x);
    }
  }
  return needed;
}

/** A missing child of a tree keeps its place, so that a left child is to the left. */
function hangBelow(box: Box, children: Branch["children"], width: number): Cluster {
  const { form, onward } = box.branch;
  const offsets = new Set([...(form === "tree" ? onward : []), ...children.map(({ field }) => field.offset)]);
  const top = box.height + levelGap;
  const taken: Rectangle[] = [];
  const centres: number[] = [];
  const below: Box[] = [];
  for (const offset of [...offsets].sort((a, b) => a - b)) {
    const child = children.find(({ field }) => field.offset === offset);
    const cluster = child && arrange(child.branch, width - listGap);
    const shapes: [Rectangle, ...Rectangle[]] = cluster ?? [{ x: 0, y: 0, width: siblingGap, height: partHeight }];
    shift(shapes, 0, top);
    if (taken.length > 0) shift(shapes, clearance(shapes, taken), 0);
    taken.push(...shapes);
    centres.push(shapes[0].x + shapes[0].width / 2);
    if (!cluster) continue;
    cluster[0].arrival = { from: box, field: child.field, way: "down" };
    below.push(...cluster);
  }
  if (below.length === 0) return [box];
  const centred = box.width / 2 - (Math.min(...centres) + Math.max(...centres)) / 2;
  shift(below, form === "tree" ? centred : -boundsOf(below).left, 0);
  return [box, ...below];
}

function nextInList({ node, onward, children }: Branch): Branch["children"][number] | undefined {
  return children.find(({ field, branch }) => field.offset === onward[0] && branch.node.size === node.size);
}

function arrangeList(head: Branch, width: number): Cluster {
  const boxes: Box[] = [];
  let arrival: Box["arrival"];
  let [x, top, bottom] = [0, 0, 0];
  for (let branch: Branch | undefined = head; branch;) {
    const next = nextInList(branch);
    const item = hangBelow(
      boxOf(branch),
      branch.children.filter((child) => child !== next),
      width,
    );
    const { left, right } = boundsOf(item);
    if (arrival && x + right - left > width) {
      const { from } = arrival;
      arrival = { ...arrival, way: "wrap", lane: { x: x - listGap - from.x, y: bottom - from.y } };
      [x, top] = [0, bottom + rowGap];
    }
    put(item, x, top);
    item[0].arrival = arrival;
    boxes.push(...item);
    x += right - left + listGap;
    bottom = Math.max(bottom, boundsOf(item).bottom);
    arrival = next && { from: item[0], field: next.field, way: "next" };
    branch = next?.branch;
  }
  return boxes as Cluster;
}

/** The parts of the table grow, so that each link stays level with what it leads to. */
function arrangeTable(box: Box, width: number): Cluster {
  const cluster: Cluster = [box];
  let y = 0;
  for (const part of box.parts) {
    const child = box.branch.children.find(({ field }) => field === part.field);
    part.y = y;
    if (child) {
      const row = arrange(child.branch, width - box.width - tableGap);
      put(row, box.width + tableGap, y + tagRoom / 2);
      row[0].arrival = { from: box, field: child.field, way: "side" };
      part.height = boundsOf(row).bottom - y + tagRoom / 2;
      cluster.push(...row);
    }
    y += part.height;
  }
  box.height = y;
  return cluster;
}

function arrange(branch: Branch, width: number): Cluster {
  if (branch.form === "list") return arrangeList(branch, width);
  if (branch.form === "table") return arrangeTable(boxOf(branch), width);
  return hangBelow(boxOf(branch), branch.children, width);
}

export interface Layout {
  boxes: Box[];
  width: number;
  height: number;
}

/** Each shape has rows of its own, but lone nodes share them. The result is wider than `room` if a tree needs that. */
export function layOut(shapes: readonly Branch[], room: number): Layout {
  const width = room - 2 * margin;
  const boxes: Box[] = [];
  let [x, top, bottom] = [Infinity, 0, tagRoom + 2 * siblingGap - rowGap];
  for (const shape of shapes) {
    const cluster = arrange(shape, width);
    const { left, right } = boundsOf(cluster);
    const lone = cluster.length === 1;
    const needed = Math.max(right - left, leastLoneWidth);
    if (!lone || x + needed > width) [x, top] = [0, bottom + rowGap];

    // While it fits, the root of a tree stays in the middle however the tree grows.
    const root = cluster[0];
    const centred = width / 2 - (root.x + root.width / 2 - left);
    if (!lone && shape.form === "tree") x = Math.max(0, Math.min(centred, width - (right - left)));
    put(cluster, margin + x, top);
    boxes.push(...cluster);
    bottom = Math.max(bottom, boundsOf(cluster).bottom);
    x = lone ? x + needed + listGap : Infinity;
  }
  return { boxes, width: Math.max(room, boundsOf(boxes).right + margin), height: Math.max(0, bottom + margin) };
}
