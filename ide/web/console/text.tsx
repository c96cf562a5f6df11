/** The program's text, with `children` at the end of its last line. */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { run } from "../run/run";
import { download } from "../ui/download";
import { blocksOf } from "./blocks";
import { output } from "./output";

const mostBlocks = 100;

/** The last few are always laid out, so that the bottom is where it seems to be. */
const eagerBlocks = 2;

function Text({ text, lazy = false }: { text: string; lazy?: boolean }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => text.split("\n").length, [text]);

  // Appending keeps what the user has selected, which new text would not.
  useLayoutEffect(() => {
    const node = element.current?.firstChild;
    if (node instanceof CharacterData && text.startsWith(node.data)) node.appendData(text.slice(node.length));
    else element.current?.replaceChildren(text);
  }, [text]);

  const style = lazy ? { contentVisibility: "auto", containIntrinsicHeight: `auto ${lines}lh` } : undefined;
  return <div ref={element} class="console-block" style={style} />;
}

function CutNote({ whole }: { whole: boolean }): VNode {
  const save = () => download("output.txt", new TextEncoder().encode(output.peek()));
  return (
    <p class="console-note">
      Earlier output is left out.{" "}
      {output.value && (
        <button type="button" class="link" onClick={save}>
          {whole ? "Save all of it" : "Save as much as was kept"}
        </button>
      )}
    </p>
  );
}

export function ProgramText({ children }: { children: ComponentChildren }): VNode {
  const text = output.value;
  const all = useMemo(() => blocksOf(text), [text]);
  const lines = all.slice(-mostBlocks, -1);
  const isCut = run.value?.progress.value?.consoleIsCut ?? false;
  return (
    <>
      {(isCut || all.length > mostBlocks) && <CutNote whole={!isCut} />}
      <div class="console-text">
        {lines.map((block, index) => (
          <Text key={block.start} text={block.text} lazy={index < lines.length - eagerBlocks} />
        ))}
        <div key="last" class="console-last">
          <Text text={all.at(-1)?.text ?? ""} />
          {children}
        </div>
      </div>
    </>
  );
}
