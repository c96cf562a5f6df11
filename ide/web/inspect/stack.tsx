import "./stack.css";
import { signal } from "@preact/signals";
import { Layers } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { run } from "../run/run";
import { useView } from "./base";
import { Frames } from "./frames";
import { HeapPicture } from "./heap/picture";
import { useRoom } from "./measure";
import { NoRun, Pane, Switch } from "./pane";
import type { Heap } from "./records";

const chosen = signal("Stack");

const firstNodes = 32;
const mostNodes = 512;

/** From this width on, in units of the text's size, there is room for both pictures. */
const bothWidth = 58;

export function StackPane(): VNode {
  if (run.value) return <Pictures />;
  return <NoRun icon={Layers}>The calls in progress and the heap are drawn here when the program runs.</NoRun>;
}

function Pictures(): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const both = useRoom(holder).width >= bothWidth;
  const [count, setCount] = useState(firstNodes);
  const showsHeap = both || chosen.value === "Heap";
  const heap = useView<Heap>("phobos/heap", { count: showsHeap ? count : 0 }).value;
  const choices = [{ name: "Stack" }, { name: "Heap", count: heap?.blocks }];
  const onMore = count < mostNodes ? () => setCount(count * 2) : undefined;
  return (
    <Pane
      tools={
        !both && (
          <Switch label="Picture" choices={choices} chosen={chosen.value} onChoose={(name) => (chosen.value = name)} />
        )
      }
    >
      <div ref={holder} class="stack">
        {(both || !showsHeap) && <Frames />}
        {showsHeap && heap && <HeapPicture heap={heap} onMore={onMore} />}
      </div>
    </Pane>
  );
}
