/** The path of each link, from the dot in its field to the box that it leads into. */
import type { Field } from "../records";
import { partHeight, type Box, type Part } from "./boxes";
import { listGap, margin } from "./layout";

type Point = [x: number, y: number];

export interface Arrow {
  key: string;
  field: Field;
  path: string;
  unreachable?: true;
}

const cornerRadius = 6;
const tagHeight = 19;

/** A doubly linked list has two lanes, this far from the middle of its boxes. */
const laneOffset = 5;

/** Straight lines with round corners. */
function through(...points: Point[]): string {
  const toward = ([x, y]: Point, [toX, toY]: Point) => {
    const share = Math.min(0.5, cornerRadius / (Math.hypot(toX - x, toY - y) || 1));
    return `${x + (toX - x) * share} ${y + (toY - y) * share}`;
  };
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.join(" ")}`;
    return `L${toward(point, before)}Q${point.join(" ")} ${toward(point, after)}`;
  });
  return steps.join("");
}

/** A curve that leaves and arrives upright, or level. */
function curve([x, y]: Point, [toX, toY]: Point, leaving: Point, arriving: Point): string {
  return `M${x} ${y}C${x + leaving[0]} ${y + leaving[1]} ${toX + arriving[0]} ${toY + arriving[1]} ${toX} ${toY}`;
}

/** How far below the middle of a list's box the link at `offset` runs. */
function laneOf({ branch: { form, back } }: Box, offset: number): number {
  if (form !== "list" || back === undefined) return 0;
  return offset === back ? laneOffset : -laneOffset;
}

function dotOf(box: Box, part: Part): Point {
  const middle = box.branch.form === "table" && part.height > partHeight ? partHeight - 1 : part.height / 2;
  return [box.x + part.x + part.width / 2, box.y + part.y + middle + laneOf(box, part.offset)];
}

/** The start of a path to the lane at `x` beside the box. It goes under any parts that are in the way. */
function leave(box: Box, part: Part, x: number): Point[] {
  const dot = dotOf(box, part);
  const atEdge = x > dot[0] ? part.x + part.width >= box.width - 1 : part.x === 0;
  const under = box.y + box.height + 9 + laneOf(box, part.offset) / 2;
  return atEdge ? [dot, [x, dot[1]]] : [dot, [dot[0], under], [x, under]];
}

/** Along a list, either way, between `earlier` and the box after it. */
function alongList(earlier: Box, later: Box, from: Box, part: Part): string {
  const forward = from === earlier;
  const lane = laneOf(from, part.offset);
  const aside = forward ? 0 : -laneOffset;
  const to = forward ? later : earlier;
  const end: Point = [forward ? to.x : to.x + to.width, to.y + partHeight / 2 + lane];
  const wrap = later.arrival?.lane;
  if (!wrap) {
    const x = end[0] + (forward ? -0.6 : 0.6) * listGap;
    return through(...leave(from, part, x), [x, end[1]], end);
  }
  const y = earlier.y + wrap.y + 18 + aside;
  const [right, left] = [earlier.x + wrap.x + 18 + aside, later.x - 13 + aside];
  const [near, far] = forward ? [right, left] : [left, right];
  return through(...leave(from, part, near), [near, y], [far, y], [far, end[1]], end);
}

/** Any other link: back to the start of a ring, to a shared node, or into the middle of one. */
function across(from: Box, part: Part, to: Box, offset: number): string {
  const dot = dotOf(from, part);
  const goal = to.parts.find((other) => offset < other.offset + other.size) ?? part;
  const x = to.x + goal.x + Math.min(goal.width / 2, 12);
  const under = Math.max(from.y + from.height, to.y + to.height) + 13;
  if (to.y === from.y) return through(dot, [dot[0], under], [x, under], [x, to.y + to.height]);
  if (to.y > from.y) return curve(dot, [x, to.y], [0, 40], [0, -40]);
  if (offset > 0 || to.x > margin) return curve(dot, [x, to.y + to.height], [x < dot[0] ? -30 : 30, -10], [0, 40]);
  const y = to.y + partHeight / 2 + laneOf(to, -1);
  return through(dot, [dot[0], under], [margin - 21, under], [margin - 21, y], [to.x, y]);
}

function pathOf(from: Box, part: Part, field: Field, to: Box | undefined): string {
  const dot = dotOf(from, part);
  if (!to)
    return through(dot, from.branch.form === "tree" ? [dot[0], dot[1] + 26] : [from.x + from.width + 18, dot[1]]);
  const offset = (field.target?.address ?? to.branch.node.address) - to.branch.node.address;
  const way = to.arrival?.field === field ? to.arrival.way : undefined;
  const returns = field.offset === from.branch.back && from.arrival?.from === to;
  if (offset > 0) return across(from, part, to, offset);
  if (way === "next" || way === "wrap") return alongList(from, to, from, part);
  if (way === "side") return curve(dot, [to.x, to.y + partHeight / 2], [20, 0], [-20, 0]);
  if (way === "down") return curve(dot, entryOf(to), [0, 18], [0, -18]);
  // A link to the parent only points up, since the arrow that comes down shows the way. A wrong one is drawn in full.
  if (returns && from.arrival?.way === "down") return through(dot, [dot[0], from.y - 7]);
  if (returns && from.arrival?.way !== "side") return alongList(to, from, from, part);
  return across(from, part, to, 0);
}

/** Where an arrow from above ends. A tree has no room for tags beside the arrow, so there it ends on top of them. */
function entryOf({ x, y, width, branch: { form, node } }: Box): Point {
  if (form !== "tree") return [x + 12, y];
  return [x + width / 2, node.roots.length > 0 || node.labelled ? y - tagHeight : y];
}

export function arrowsOf(boxes: readonly Box[]): Arrow[] {
  const byAddress = new Map<number | undefined, Box>(boxes.map((box) => [box.branch.node.address, box]));
  return boxes.flatMap((box) =>
    box.parts.flatMap((part) => {
      const { field } = part;
      const { address, unreachable } = box.branch.node;
      if (field?.kind !== "link") return [];
      return {
        key: `${address + part.offset}`,
        field,
        unreachable,
        path: pathOf(box, part, field, byAddress.get(field.node)),
      };
    }),
  );
}
