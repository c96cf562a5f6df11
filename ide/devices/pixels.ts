/** The picture's bytes, on a canvas and in a file. */
import type { Extent, Picture } from "./records";

/** Gives the canvas one pixel for each unit. */
export function paint(canvas: HTMLCanvasElement, { width, height, pixels }: Picture): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const bytes = new Uint8ClampedArray(pixels.buffer as ArrayBuffer, pixels.byteOffset, pixels.length);
  canvas.getContext("2d")?.putImageData(new ImageData(bytes, width, height), 0, 0);
}

/** Such as "#ff8000". */
export function colourAt({ width, pixels }: Picture, column: number, row: number): string {
  const start = (row * width + column) * 4;
  return `#${Array.from(pixels.subarray(start, start + 3), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** At the display's own size, whatever size it is shown at. */
export async function pngOf(picture: Picture, unit: Extent): Promise<Uint8Array> {
  const units = document.createElement("canvas");
  paint(units, picture);
  const whole = new OffscreenCanvas(picture.width * unit.width, picture.height * unit.height);
  const context = whole.getContext("2d");
  if (context) context.imageSmoothingEnabled = false;
  context?.drawImage(units, 0, 0, whole.width, whole.height);
  return new Uint8Array(await (await whole.convertToBlob({ type: "image/png" })).arrayBuffer());
}
