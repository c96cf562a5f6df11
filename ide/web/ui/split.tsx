import "./split.css";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Group, Panel, Separator, type Layout, type PanelImperativeHandle } from "react-resizable-panels";
import { preference } from "./preference";

export interface Part {
  /** Such as "files". It is unique in the page. */
  name: string;
  content: ComponentChildren;

  /** At first, and whenever this changes; a CSS length. Those without one share the rest. */
  size?: string;
  least: string;

  /** For now it takes all the room that the others can spare. */
  enlarged?: boolean;
}

/** The sizes that the user has dragged to, for each list of parts. */
const layouts = preference<Record<string, Layout>>("layouts", {});

/** Parts in a row or a column, with edges between them that can be dragged. Each is a flex column. */
export function Split({ direction, parts }: { direction: "horizontal" | "vertical"; parts: (Part | false)[] }): VNode {
  const shown = parts.filter((part) => part !== false);
  const key = shown.map(({ name }) => name).join();

  function remember(layout: Layout, { isUserInteraction }: { isUserInteraction: boolean }): void {
    if (isUserInteraction) layouts.value = { ...layouts.value, [key]: layout };
  }

  return (
    <Group className="split" orientation={direction} defaultLayout={layouts.peek()[key]} onLayoutChanged={remember}>
      {shown.flatMap((part, index) => [
        index > 0 && (
          <Separator
            key={`before ${part.name}`}
            className="split-edge"
            aria-label={`Resize ${shown[index - 1]?.name} and ${part.name}`}
          />
        ),
        <SplitPart key={part.name} {...part} />,
      ])}
    </Group>
  );
}

function SplitPart({ name, content, size, least, enlarged }: Part): VNode {
  const panel = useRef<PanelImperativeHandle>(null);
  const lastSize = useRef(size);

  useEffect(() => {
    if (size && size !== lastSize.current) panel.current?.resize(size);
    lastSize.current = size;
  }, [size]);

  useEffect(() => {
    if (!enlarged || !panel.current) return;
    const before = panel.current.getSize().asPercentage;
    panel.current.resize("100%");
    return () => panel.current?.resize(`${before}%`);
  }, [enlarged]);

  return (
    <Panel id={name} panelRef={panel} className="split-part" defaultSize={size} minSize={least}>
      {content}
    </Panel>
  );
}
