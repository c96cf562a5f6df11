import { useVirtualizer } from "@tanstack/react-virtual";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useRunQuery } from "../run/query";
import { ArrowKeys } from "./arrow_keys";
import { base } from "./base";
import { characterWidth, useRoom } from "./measure";
import { showInGrid } from "./memory_place";
import { StopLink } from "./pane";
import type { Location, Memory } from "./records";
import { Value } from "./value";
import { hex } from "./wording";

/** How much can be scrolled through at once. With a whole region, the scroll bar would be of no use. */
const stretchBytes = 0x10000;
const batchRows = 8;

/** The characters that a row needs for its address and its labels. */
const margins = 22;

/** The most characters that a byte and a word take, by base. */
const textWidths: Record<string, [byte: number, word: number]> = {
  hex: [2, 10],
  binary: [8, 32],
  character: [4, 6],
  float: [4, 14],
};

interface Shape {
  base: string;
  size: number;
  cellWidth: number;
  rowBytes: number;
}

interface Part extends Memory, Shape {
  address: number;
}

function shapeFor(size: number, columns: number): Shape {
  const shown = base.value === "natural" ? "hex" : base.value;
  const cellWidth = (textWidths[shown] ?? [4, 11])[size === 1 ? 0 : 1] + 1.4;
  let rowBytes = 32;
  while (rowBytes > 4 && margins + rowBytes + (rowBytes / size) * cellWidth > columns + 5) rowBytes /= 2;
  return { base: shown, size, cellWidth, rowBytes };
}

/** Memory around `location`, as cells of `size` bytes and as characters. */
export function Grid({ location, size }: { location: Location; size: number }): VNode {
  const body = useRef<HTMLDivElement>(null);
  const room = useRoom(body);
  const shape = shapeFor(size, room.width / characterWidth);
  const { rowBytes } = shape;
  const stretch = location.address - (location.address % stretchBytes);
  const first = Math.max(location.first, stretch);
  const end = Math.min(location.last + 1, stretch + stretchBytes);
  const rowHeight = room.fontSize * (matchMedia("(pointer: coarse)").matches ? 8 / 3 : 2);
  const rowCount = Math.ceil((end - first) / rowBytes);
  const list = useVirtualizer({
    count: rowCount,
    getScrollElement: () => body.current,
    estimateSize: () => rowHeight,
    overscan: 2,
    paddingStart: first > location.first ? rowHeight : 0,
    paddingEnd: end <= location.last ? rowHeight : 0,
  });

  const startRow = Math.max(0, Math.floor((list.range?.startIndex ?? 0) / batchRows) - 1) * batchRows;
  const endRow = (Math.ceil((list.range?.endIndex ?? 0) / batchRows) + 1) * batchRows;
  const address = first + Math.min(startRow, rowCount - 1) * rowBytes;
  const count = Math.min((endRow - startRow) * rowBytes, end - address, 4096 * size) / size;
  const part = useRunQuery(
    async (run): Promise<Part> => {
      const type = size === 1 ? "char" : "word";
      return {
        ...(await run.request<Memory>("phobos/memory", { base: shape.base, address, count, type })),
        ...shape,
        address,
      };
    },
    [shape.base, address, count, size],
  ).value;

  // Another shape keeps the same address at the top.
  const top = useRef({ location, address: location.address });
  if (top.current.location !== location) top.current = { location, address: location.address };
  useLayoutEffect(() => {
    list.measure();
    const row = Math.floor((top.current.address - first) / rowBytes);
    body.current?.scrollTo({ top: row * rowHeight + list.options.paddingStart });
  }, [location, rowBytes, rowHeight]);

  function onScroll(): void {
    const row = Math.round(((body.current?.scrollTop ?? 0) - list.options.paddingStart) / rowHeight);
    top.current.address = first + Math.max(0, row) * rowBytes;
  }

  return (
    <ArrowKeys label="Memory" class="inspect-body grid" element={body} onScroll={onScroll}>
      <div class="grid-rows" style={{ height: list.getTotalSize(), "--cell": `${shape.cellWidth}ch` }}>
        {first > location.first && (
          <p>
            <StopLink onClick={() => showInGrid(first - 4)}>Lower addresses</StopLink>
          </p>
        )}
        {part?.size === size &&
          list.getVirtualItems().map(({ index, start }) => {
            const at = first + index * rowBytes;
            return <Row key={at} part={part} address={at} bytes={rowBytes} top={start} sought={location.address} />;
          })}
        {end <= location.last && (
          <p class="grid-end">
            <StopLink onClick={() => showInGrid(end)}>Higher addresses</StopLink>
          </p>
        )}
      </div>
    </ArrowKeys>
  );
}

interface RowProps {
  part: Part;
  address: number;
  bytes: number;
  top: number;
  sought: number;
}

function Row({ part, address, bytes, top, sought }: RowProps): VNode {
  const { size } = part;
  const offset = address - part.address;
  const cells = offset < 0 ? [] : part.cells.slice(offset / size, (offset + bytes) / size);
  const marks = part.marks.filter((mark) => mark.address >= address && mark.address < address + bytes);
  const names = marks.map(({ name }) => name).join(", ");
  return (
    <div class="grid-row memory-placed" style={{ top }}>
      <span class="grid-address">{hex(address)}</span>
      {cells.map((cell, index) => {
        const at = address + index * size;
        const holds = (other: number) => other >= at && other < at + size;
        const here = marks.filter((mark) => holds(mark.address)).map(({ name }) => name);
        const classes = [here.length > 0 && "grid-marked", holds(sought) && "grid-sought"].filter(Boolean);
        const text = cell?.text.replace(/^0x(?=..$)/, "");
        return (
          cell && (
            <Value key={at} cell={cell} name={[...here, hex(at)].join(", ")} spoken={text} class={classes.join(" ")}>
              {text}
            </Value>
          )
        );
      })}
      <span class="grid-characters">
        {part.characters.slice(offset, offset + cells.length * size).replaceAll("\0", "·")}
      </span>
      <span class="grid-marks" title={names}>
        {names}
      </span>
    </div>
  );
}
