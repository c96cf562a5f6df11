/** The values of a label or of a watch: one, a string, or an array that unfolds. */
import "./data.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { base, useView } from "./base";
import { showInGrid } from "./memory_place";
import { StopLink } from "./pane";
import type { Cell, Data, Memory } from "./records";
import { Pointee, Value } from "./value";

const firstUnfolded = 64;
const mostUnfolded = 256;

export function typeOf({ type, count }: Data): string {
  return count > 1 ? `${type}[${count}]` : type;
}

export function DataValues({ name, data }: { name: string; data: Data }): VNode {
  const [wanted, setWanted] = useState(0);
  const { address = 0, count, cells } = data;
  const asString = data.string !== undefined && ["natural", "character"].includes(base.value);
  const shown = Math.min(wanted, count);
  const toggle = () => setWanted(shown > 0 ? 0 : firstUnfolded);
  const hiddenChange = data.changed && (asString || !cells.some((cell) => cell?.changed));

  if (count === 1) return <div class="data">{cells[0] && element(cells[0], name, true)}</div>;
  return (
    <div class="data">
      {!asString && shown === 0 && cells.map((cell, index) => cell && element(cell, `${name}[${index}]`))}
      {(asString || count > cells.length) && (
        <button
          key="toggle"
          type="button"
          class={asString ? "data-toggle data-string" : "data-toggle"}
          data-stop
          tabIndex={-1}
          data-changed={(hiddenChange && shown === 0) || undefined}
          aria-expanded={shown > 0}
          onClick={toggle}
        >
          {asString && data.string}
          {!asString && (shown > 0 ? "Show fewer" : `${(count - cells.length).toLocaleString("en")} more`)}
        </button>
      )}
      {shown > 0 && <Elements name={name} data={data} count={shown} />}
      {shown > 0 && shown < count && (
        <p class="data-more">
          {shown} of {count.toLocaleString("en")}.{" "}
          {shown < mostUnfolded ? (
            <StopLink onClick={() => setWanted(mostUnfolded)}>Show more</StopLink>
          ) : (
            <StopLink onClick={() => showInGrid(address + shown * data.size)}>See the rest in the grid</StopLink>
          )}
        </p>
      )}
    </div>
  );
}

function element(cell: Cell, name: string, alone = false): VNode {
  return (
    <Value key={name} cell={cell} name={name}>
      <span>{cell.text}</span> {(alone || cell.target?.string) && <Pointee cell={cell} />}
    </Value>
  );
}

function Elements({
  name,
  data: { address, type, cells: first },
  count,
}: {
  name: string;
  data: Data;
  count: number;
}): VNode {
  const cells = useView<Memory>("phobos/memory", { address, type, count }).value?.cells ?? first;
  const width = Math.max(3, ...cells.map((cell) => cell?.text.length ?? 0));
  return (
    <div class="data-elements" style={{ "--width": `${width}ch` }}>
      {cells.map(
        (cell, index) =>
          cell && (
            <Value key={index} cell={cell} name={`${name}[${index}]`}>
              <small data-number={index} />
              {cell.text}
            </Value>
          ),
      )}
    </div>
  );
}
