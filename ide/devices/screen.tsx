/** The Bitmap Display's picture, and the line under it that tells of the unit that is pointed at. */
import "./screen.css";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { moved, within, type Cell } from "./grid";
import type { Devices } from "./model";
import { colourAt, paint } from "./pixels";
import type { Display, Picture, Unit } from "./records";
import { fit, useRoom, type Fit } from "./scale";

interface Props {
  devices: Devices;
  display: Display;
  picture?: Picture;
}

/** The smallest outline that can be seen around a unit, in pixels. */
const leastMarker = 7;

function isStopped({ host }: Devices): boolean {
  return host.status.value === "paused" || host.status.value === "over";
}

function askUnit({ host }: Devices, cell: Cell): Promise<Unit | undefined> {
  return host.request<Unit>("phobos/unit", cell).catch(() => undefined);
}

async function goToOrigin(devices: Devices, cell: Cell): Promise<void> {
  const unit = await askUnit(devices, cell);
  if (unit) devices.host.origin(unit.expression);
}

function Canvas({ picture, size }: { picture?: Picture; size: Fit }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current && picture) paint(canvas.current, picture);
  }, [picture]);

  // A transform is exact, where a width would be rounded.
  const transform = picture && `scale(${size.width / picture.width}, ${size.height / picture.height})`;
  return <canvas ref={canvas} hidden={!picture} class={size.scale >= 1 ? "screen-exact" : ""} style={{ transform }} />;
}

function Marker({ cell, display: { grid }, size }: { cell: Cell; display: Display; size: Fit }): VNode {
  const [across, down] = [size.width / grid.width, size.height / grid.height];
  const [width, height] = [Math.max(across, leastMarker), Math.max(down, leastMarker)];
  const [left, top] = [(cell.column + 0.5) * across - width / 2, (cell.row + 0.5) * down - height / 2];
  return <div class="screen-marker" style={{ left, top, width, height }} />;
}

function UnitCaption({ devices, display, picture, cell }: Props & { cell: Cell }): VNode {
  const { column, row } = cell;
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    void askUnit(devices, { column, row }).then((unit) => setAddress(unit?.address));
  }, [devices, column, row, display.base, display.grid.width]);
  const colour = picture && colourAt(picture, column, row);
  return (
    <>
      <span>
        Column {column}, row {row}
      </span>{" "}
      <code>{address}</code>{" "}
      <code>
        <i class="screen-swatch" style={{ background: colour }} />
        {colour}
      </code>
    </>
  );
}

function Summary({ devices, display: { source, drawn, grid, base }, size }: Props & { size: Fit }): VNode {
  if (source === "none") return <span>Not connected</span>;
  const shrunk = size.scale < 1 ? `, shrunk to ${Math.round(size.scale * 100)}%` : "";
  return (
    <>
      <span title={`The first is at ${base}`}>{`${grid.width} × ${grid.height} units${shrunk}`}</span>
      {drawn && isStopped(devices) && <span class="screen-remark">Click one to see what drew it</span>}
    </>
  );
}

export function Screen(props: Props): VNode {
  const { devices, display, picture } = props;
  const stage = useRef<HTMLDivElement>(null);
  const size = fit(display.grid, display.unit, useRoom(stage));
  const [pointed, point] = useState<Cell>();
  const cell = pointed && within(display.grid, pointed);
  const byTouch = useRef(false);

  function cellAt(event: MouseEvent): Cell {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left) / box.width) * display.grid.width);
    return within(display.grid, {
      column,
      row: Math.floor(((event.clientY - box.top) / box.height) * display.grid.height),
    });
  }

  /** A finger cannot hover, so a tap only points. The caption then has a button. */
  function press(event: PointerEvent): void {
    byTouch.current = event.pointerType === "touch";
    point(cellAt(event));
  }

  function click(event: MouseEvent): void {
    if (!isStopped(devices)) devices.wantsFocus.value = true;
    else if (!byTouch.current) void goToOrigin(devices, cell ?? cellAt(event));
  }

  function keyDown(event: KeyboardEvent): void {
    const next = cell && moved(display.grid, cell, event);
    if (next) point(next);
    else if (cell && event.key === "Enter" && isStopped(devices)) void goToOrigin(devices, cell);
    else return;
    event.preventDefault();
  }

  return (
    <div class="screen">
      <div class="screen-stage" ref={stage}>
        <div
          class={`screen-picture ${isStopped(devices) ? "screen-stopped" : ""}`}
          style={{ width: size.width, height: size.height }}
          role="application"
          aria-label="The picture. Arrow keys point at a unit, and Enter goes back to the instruction that drew it."
          tabIndex={0}
          onPointerDown={press}
          onPointerMove={(event) => point(cellAt(event))}
          onPointerLeave={(event) => event.pointerType !== "touch" && point(undefined)}
          onClick={click}
          onKeyDown={keyDown}
          onFocus={() => point((old) => old ?? { column: 0, row: 0 })}
          onBlur={() => byTouch.current || point(undefined)}
        >
          <Canvas picture={picture} size={size} />
          {cell && devices.host.status.value !== "running" && <Marker cell={cell} display={display} size={size} />}
        </div>
      </div>
      <div class="screen-caption" aria-live={isStopped(devices) ? "polite" : "off"}>
        {cell ? <UnitCaption {...props} cell={cell} /> : <Summary {...props} size={size} />}
        {cell && byTouch.current && isStopped(devices) && (
          <button type="button" class="devices-button" onClick={() => void goToOrigin(devices, cell)}>
            What drew it?
          </button>
        )}
      </div>
    </div>
  );
}
