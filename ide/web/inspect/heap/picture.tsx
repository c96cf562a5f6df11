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
const mostChangedNodes = 4;

const em = (length: number) => `${length / unitsInEm}em`;

function placed({ x, y, width, height }: Rectangle): Record<string, string> {
  return { left: em(x), top: em(y), width: em(width), height: em(height) };
}

/** After a long run nearly everything is new, and to mark it all would say nothing. */
function calmed(nodes: HeapNode[]): HeapNode[] {
  if (nodes.filter(({ fields }) => fields.some(({ changed }) => changed)).length <= mostChangedNodes) return nodes;
  return nodes.map((node) => ({ ...node, fields: node.fields.map((field) => ({ ...field, changed: undefined })) }));
}

/** Heap blocks and other linked records, with an arrow for each pointer. */
export function HeapPicture({ heap, onMore }: { heap: Heap; onMore?: () => void }): VNode {
  const body = useRef<HTMLDivElement>(null);
  const room = Math.floor(useRoom(body).width * unitsInEm);
  const shapes = useMemo(() => findShapes(calmed(heap.nodes)), [heap]);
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
      {shapes.map(
        (shape) =>
          shape.children.length > 0 && (
            <p key={shape.node.address} class="unseen">
              {summaryOf(shape)}
            </p>
          ),
      )}
      {room > 0 && boxes.length > 0 && (
        <div class="heap-canvas" style={{ width: em(width), height: em(height) }}>
          {boxes.map((box) => (
            <NodeBox key={box.branch.node.address} box={box} />
          ))}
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
        <marker
          key={look}
          id={`${id}-${look}`}
          class={`heap-${look}`}
          viewBox="0 0 7 7"
          refX="6.5"
          refY="3.5"
          markerUnits="userSpaceOnUse"
          markerWidth="7"
          markerHeight="7"
          orient="auto"
        >
          <path d="M0 0.5L7 3.5L0 6.5z" />
        </marker>
      ))}
      {arrows.map(({ key, field, path }) => {
        const look = field.changed ? "changed" : "usual";
        const [x, y] = path.slice(1).split(/[ A-Z]/);
        return (
          <g key={key} class={`heap-${look}`}>
            <circle cx={x} cy={y} r="2.5" />
            <path
              d={path}
              marker-end={`url(#${id}-${look})`}
              stroke-dasharray={field.node === undefined ? "2 3" : undefined}
            />
          </g>
        );
      })}
    </svg>
  );
}

function NodeBox({ box }: { box: Box }): VNode {
  const { node, form } = box.branch;
  return (
    <div
      class="heap-node"
      style={placed(box)}
      role="group"
      aria-label={describe(node)}
      data-unreachable={node.unreachable}
    >
      <Tags box={box} />
      {box.parts.map((part) => partOf(node, part))}
      {form === "table" &&
        box.parts.map(({ offset, y }) => (
          <small key={`at ${offset}`} class="heap-offset" style={{ marginTop: em(y) }} aria-hidden="true">
            <span>{offset}</span>
          </small>
        ))}
    </div>
  );
}

function partOf(node: HeapNode, part: Part): VNode {
  const { field, offset, size } = part;
  if (field) {
    const name = `${node.name}, offset ${offset}`;
    return (
      <Value
        key={offset}
        cell={field}
        name={name}
        spoken={spoken(field)}
        class={`heap-part heap-${field.kind}`}
        style={placed(part)}
      >
        {textOf(field)}
      </Value>
    );
  }
  const label = `Show ${counted(size, "more byte")} in the grid`;
  return (
    <div key={offset} class="value heap-part" style={placed(part)}>
      <button
        type="button"
        data-stop
        tabIndex={-1}
        aria-label={label}
        title={label}
        onClick={() => showInGrid(node.address + offset)}
      >
        …
      </button>
    </div>
  );
}

/** Where the tags of a box stand, so that they keep clear of an arrow that comes from above. */
function sideOf({ arrival, branch: { form, children } }: Box): string {
  if (!arrival && children.length === 0) return "lone";
  if (form === "tree") return arrival?.way === "down" ? "child" : "centre";
  return arrival?.way === "down" ? "beside" : "start";
}

/** The names of what points to a box. A recursion leaves many pointers on the stack, so those share one tag. */
function Tags({ box }: { box: Box }): VNode {
  const { node } = box.branch;
  const side = sideOf(box);
  const room = side === "child" ? mostTags - 1 : mostTags;
  const named = node.roots.filter(({ kind }) => kind === "register" || kind === "label");
  const stacked = node.roots.filter((root) => !named.includes(root)).at(-1);
  return (
    <div class={`heap-tags heap-tags-${side}`} aria-hidden="true" title={describe(node)}>
      {node.labelled && <span class="heap-own">{node.name}:</span>}
      {named.slice(0, room).map(({ name, kind, offset }) => (
        <span key={name} class={`heap-tag heap-tag-${kind}`}>
          {name}
          {offset > 0 && <small>at {offset}</small>}
        </span>
      ))}
      {named.length > room && <span>+{named.length - room}</span>}
      {stacked && (
        <span class="heap-tag heap-tag-stack">
          <Layers />
          {named.length === 0 && side !== "child" && stacked.name}
        </span>
      )}
      {node.unreachable && !box.arrival && <span class="heap-lost">unreachable</span>}
      {side === "lone" && !node.labelled && named.length < room && <span>{counted(node.size, "byte")}</span>}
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

function spoken(field: Field): string {
  if (field.kind === "link") return `points to ${field.target?.name}`;
  return field.kind === "null" ? "null" : textOf(field);
}

/** Such as "List: 3, 2, 1" or "Tree: 5 (3, 8 (none, 9))". */
function summaryOf(shape: Branch): string {
  function inWords({ node, form, onward, children }: Branch): string {
    const own =
      node.fields
        .map(textOf)
        .filter((text) => text !== "")
        .join(" ") || node.name;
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
