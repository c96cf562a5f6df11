import "./split.css";
import type { ComponentChildren, VNode } from "preact";
import { Group, Panel, Separator, type Layout } from "react-resizable-panels";
import { preference } from "./preference";

export interface Part {
  /** Such as "files". It is unique in the page. */
  name: string;
  content: ComponentChildren;

  /** At first; a CSS length. Those without one share the rest. */
  size?: string;
  least: string;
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
      {shown.flatMap(({ name, content, size, least }, index) => [
        index > 0 && <Separator key={`before ${name}`} className="split-edge" aria-label={`Resize ${shown[index - 1]?.name} and ${name}`} />,
        <Panel key={name} id={name} className="split-part" defaultSize={size} minSize={least}>
          {content}
        </Panel>,
      ])}
    </Group>
  );
}
