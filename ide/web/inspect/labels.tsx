import { useVirtualizer } from "@tanstack/react-virtual";
import { Database } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { useRunQuery } from "../run/query";
import { Empty } from "../ui/empty";
import { ArrowKeys } from "./arrow_keys";
import { base } from "./base";
import { DataValues, typeOf } from "./data";
import type { Label } from "./records";
import { hex } from "./wording";

const usualRowHeight = 42;

/** Rows are asked for in whole batches, so that not every scroll makes a request. */
const batch = 16;

interface Page {
  start: number;
  rows: Label[];
  total: number;
}

/** The program's data, by label. */
export function Labels(): VNode {
  const body = useRef<HTMLDivElement>(null);
  const total = useRef(0);
  const list = useVirtualizer({
    count: total.current,
    getScrollElement: () => body.current,
    estimateSize: () => usualRowHeight,
    overscan: 4,
    useAnimationFrameWithResizeObserver: true,
  });
  const start = Math.max(0, Math.floor((list.range?.startIndex ?? 0) / batch) - 1) * batch;
  const count = (Math.ceil((list.range?.endIndex ?? 0) / batch) + 1) * batch - start;
  const page = useRunQuery(
    async (run) => {
      const answer = await run.request<Page>("phobos/labels", { base: base.peek(), start, count });
      total.current = answer.total;
      return { ...answer, start };
    },
    [base.value, start, count],
  ).value;

  if (page?.total === 0)
    return <Empty icon={Database}>This program has no labelled data. The grid shows all of its memory.</Empty>;
  return (
    <ArrowKeys label="Labelled data" class="inspect-body" element={body}>
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start: top }) => {
          const label = page?.rows[index - page.start];
          return (
            label && (
              <div
                key={index}
                ref={list.measureElement}
                data-index={index}
                class="data-row memory-placed"
                style={{ top }}
              >
                <div class="data-name" title={`${hex(label.address)} ${label.file ?? ""}`}>
                  {label.name}
                  <small>{typeOf(label)}</small>
                </div>
                <DataValues key={label.name} name={label.name} data={label} />
              </div>
            )
          );
        })}
      </div>
    </ArrowKeys>
  );
}
