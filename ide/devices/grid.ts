/** A place in a grid, and moving it with the keyboard. */
import type { Extent } from "./records";

export interface Cell {
  column: number;
  row: number;
}

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const longStride = 8;

export function within({ width, height }: Extent, { column, row }: Cell): Cell {
  return { column: Math.max(0, Math.min(column, width - 1)), row: Math.max(0, Math.min(row, height - 1)) };
}

/** Where an arrow key leads, further with Shift. Undefined for any other key. */
export function moved(grid: Extent, { column, row }: Cell, event: KeyboardEvent): Cell | undefined {
  const arrow = arrows[event.key];
  if (!arrow) return undefined;
  const stride = event.shiftKey ? longStride : 1;
  return within(grid, { column: column + arrow[0] * stride, row: row + arrow[1] * stride });
}
