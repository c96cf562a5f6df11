import "./picture.css";
import { Layers, Workflow } from "lucide-preact";
import type { VNode } from "preact";
import { useId, useMemo, useRef } from "preact/hooks";
import { Empty } from "../../ui/empty";
import { ArrowKeys } from "../arrow_keys";
import { useRoom } from "../measure";
import { showInGrid } from "../memory_place";
import { StopLink } from "../pane";
import type { Field, Heap, HeapNode, Root } from "../records";
import { Value } from "../value";
import { counted, hex } from "../wording";
import { arrowsOf, type Arrow } from "./arrows";
import { textOf, unitsInEm, type Box, type Part, type Rectangle } from "./boxes";
import { findShapes, type Branch } from "./forest";
import { layOut } from "./layout";

const mostTags = 3;

const em = (length: number) => `${length / unitsInEm}em`;

function placed({ x, y, width, height }: Rectangle): Record<string, string> {
  return { left: em(x), top: em(y), width: em(width), height: em(height) };
}

/** Heap blocks and other linked records, with an arrow for each pointer. */
export function HeapPicture({ heap, onMore }: { heap: Heap; onMore?: () => void }): VNode {
  const body = useRef<HTMLDivElement>(null);
  const room = Math.floor(useRoom(body).width * unitsInEm);
  const shapes = useMemo(() => findShapes(heap.nodes), [heap]);
  const { boxes, width, height } = useMemo(() => layOut(shapes, room), [shapes, room]);
  return (
    <ArrowKeys label="Heap" class="inspect-body heap" element={body}>
      {heap.nodes.length === 0 && !heap.partial && (
        <Empty icon={Workflow}>
          The heap is empty. Blocks from <code>sbrk</code> will appear here, with an arrow for each pointer.
        </Empty>
      )}
      {heap.partial && heap.nodes.length > 0 && (
        <p class="heap-partial">
          Showing {heap.nodes.length} nodes{heap.blocks > heap.nodes.length && ` of ${counted(heap.blocks, "block")}`}.{" "}
          {onMore && <StopLink onClick={onMore}>Show more</StopLink>}
        </p>
      )}
      {shapes.map((shape) => shape.children.length > 0 && <p key={shape.node.address} class="unseen">{summaryOf(shape)}</p>)}
      {room > 0 && boxes.length > 0 && (
        <div class="heap-canvas" style={{ width: em(width), height: em(height) }}>
          {boxes.map((box) => <NodeBox key={box.branch.node.address} box={box} />)}
          <Arrows arrows={arrowsOf(boxes)} width={width} height={height} />
        </div>
      )}
    </ArrowKeys>
  );
}

function Arrows({ arrows, width, height }: { arrows: Arrow[]; width: number; height: number }): VNode {
  const id = useId();
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {["usual", "changed"].map((look) => (
        <marker key={look} id={`${id}-${look}`} class={`heap-${look}`} viewBox="0 0 7 7" refX="6.5" refY="3.5"
          markerUnits="userSpaceOnUse" markerWidth="7" markerHeight="7" orient="auto">
          <path d="M0 0.5L7 3.5L0 6.5z" />
        </marker>
      ))}
      {arrows.map(({ key, field, path }) => {
        const look = field.changed ? "changed" : "usual";
        const [x, y] = path.slice(1).split(/[ A-Z]/);
        return (
          <g key={key} class={`heap-${look}`}>
            <circle cx={x} cy={y} r="2.5" />
            <path d={path} marker-end={`url(#${id}-${look})`} stroke-dasharray={field.node === undefined ? "2 3" : undefined} />
          </g>
        );
      })}
    </svg>
  );
}

function NodeBox({ box }: { box: Box }): VNode {
  const { node } = box.branch;
  return (
    <div class="heap-node" style={placed(box)} role="group" aria-label={describe(node)} data-unreachable={node.unreachable}>
      <Tags box={box} />
      {box.parts.map((part) => partOf(node, part))}
    </div>
  );
}

function partOf(node: HeapNode, part: Part): VNode {
  const { field, offset, size } = part;
  if (field) {
    const name = `${node.name}, offset ${offset}`;
    return (
      <Value key={offset} cell={field} name={name} spoken={spoken(field)} class={`heap-part heap-${field.kind}`} style={placed(part)}>
        {textOf(field)}
      </Value>
    );
  }
  const label = `Show ${counted(size, "more byte")} in the grid`;
  return (
    <div key={offset} class="value heap-part" style={placed(part)}>
      <button type="button" data-stop tabIndex={-1} aria-label={label} title={label} onClick={() => showInGrid(node.address + offset)}>
        …
      </button>
    </div>
  );
}

/** The names of what points to a box. They keep clear of an arrow that comes from above. */
function Tags({ box }: { box: Box }): VNode {
  const { node, children, form } = box.branch;
  const { arrival } = box;
  const roots = [...new Map(node.roots.map((root) => [nameOf(root), root])).values()];
  const lone = !arrival && children.length === 0;
  let side = "start";
  if (arrival?.way === "down") side = "beside";
  if (form === "tree" && !lone) side = "centre";
  if (form === "tree" && arrival?.way === "down") side = box.x < arrival.from.x ? "left" : "right";
  return (
    <div class={`heap-tags heap-tags-${lone ? "lone" : side}`} aria-hidden="true" title={describe(node)}>
      {node.labelled && <span class="heap-own">{node.name}:</span>}
      {roots.slice(0, mostTags).map((root) => (
        <span key={nameOf(root)} class={`heap-tag heap-tag-${root.kind}`}>
          {root.kind === "frame" && <Layers />}
          {root.name}
          {root.offset > 0 && <small>at +{root.offset}</small>}
        </span>
      ))}
      {roots.length > mostTags && <span>+{roots.length - mostTags}</span>}
      {node.unreachable && !arrival && <span class="heap-lost">unreachable</span>}
      {lone && !node.labelled && roots.length < mostTags && <span>{counted(node.size, "byte")}</span>}
    </div>
  );
}

// The picture in words

function nameOf({ name, kind, offset }: Root): string {
  return (kind === "frame" ? `the stack of ${name}` : name) + (offset > 0 ? ` at offset ${offset}` : "");
}

function describe({ name, address, size, roots, unreachable }: HeapNode): string {
  const facts = [name, `${counted(size, "byte")} at ${hex(address)}`];
  if (roots.length > 0) facts.push(`pointed to by ${[...new Set(roots.map(nameOf))].join(" and ")}`);
  if (unreachable) facts.push("unreachable from the registers, the stack and the labels");
  return facts.join(", ");
}

function spoken(field: Field): string | undefined {
  if (field.kind === "link") return `points to ${field.target?.name}`;
  return field.kind === "null" ? "null" : field.string;
}

/** Such as "List: 3, 2, 1" or "Tree: 5 (3, 8 (none, 9))". */
function summaryOf(shape: Branch): string {
  function inWords({ node, form, onward, children }: Branch): string {
    const own = node.fields.map(textOf).filter((text) => text !== "").join(" ") || node.name;
    if (children.length === 0) return own;
    if (form !== "tree") {
      const below = children.map(({ branch }) => inWords(branch));
      return form === "list" ? [own, ...below].join(", ") : `${own} (${below.join("; ")})`;
    }
    const below = onward.map((offset) => children.find(({ field }) => field.offset === offset));
    return `${own} (${below.map((child) => (child ? inWords(child.branch) : "none")).join(", ")})`;
  }
  const title = { list: "List", tree: "Tree", table: "Table", plain: "Record" }[shape.form];
  return `${title}: ${inWords(shape)}`;
}
