/** The stack, drawn as it lies in memory: the first call at the top, and each new one below. */
import { ArrowRight, TriangleAlert } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ArrowKeys } from "./arrow_keys";
import { base, useView } from "./base";
import { showInGrid } from "./memory_place";
import { LineLink, StopLink } from "./pane";
import type { Frame, Mark, Stack, StackWord } from "./records";
import { Pointee, Value } from "./value";
import { counted, hex } from "./wording";

const mostAtAnEnd = 128;
const wordBytes = 4;

export function Frames(): VNode {
  const [ends, setEnds] = useState({ outer: 2, inner: 8 });
  const stack = useView<Stack>("phobos/stack", ends).value;
  const body = useRef<HTMLDivElement>(null);
  const { frames = [], pointers = [] } = stack ?? {};
  const innermost = frames.at(-1);
  const drawn = new Set(frames.flatMap(({ words }) => words.map(({ address }) => address)));
  const onMore = () =>
    setEnds({ outer: Math.min(ends.outer * 4, mostAtAnEnd), inner: Math.min(ends.inner * 4, mostAtAnEnd) });

  useLayoutEffect(() => {
    body.current?.querySelector(".frame-current")?.scrollIntoView({ block: "nearest" });
  }, [innermost?.depth, innermost?.size]);

  return (
    <ArrowKeys label="Stack" class="inspect-body frames" element={body} data-base={base.value}>
      {frames.map((frame, index) => {
        const skipped = frame.depth - (frames[index - 1]?.depth ?? -1) - 1;
        return (
          <Fragment key={frame.depth}>
            {skipped > 0 && (
              <p class="frames-skipped">
                {counted(skipped, "more call")}.{" "}
                {ends.outer < mostAtAnEnd && <StopLink onClick={onMore}>Show more</StopLink>}
              </p>
            )}
            <FrameBox frame={frame} pointers={pointers} current={frame === innermost} />
          </Fragment>
        );
      })}
      {pointers
        .filter(({ address }) => !drawn.has(address))
        .map((pointer) => (
          <p key={pointer.name} class="frames-elsewhere">
            <Pointers pointers={[pointer]} />
            {hex(pointer.address)}
          </p>
        ))}
      {stack?.total === 1 && drawn.size === 0 && (
        <p class="frames-help">The stack is empty. Each call will add a frame here, with the words that it saves.</p>
      )}
    </ArrowKeys>
  );
}

function FrameBox({ frame, pointers, current }: { frame: Frame; pointers: Mark[]; current: boolean }): VNode {
  const { name, depth, size, words, calledFrom } = frame;
  return (
    <div
      class={current ? "frame frame-current" : "frame"}
      role="group"
      aria-label={`${name}, ${counted(depth, "call")} deep`}
    >
      <div class="frame-header">
        <strong>{name}</strong>
        {calledFrom && (
          <span>
            called from <LineLink line={calledFrom} />
          </span>
        )}
        {size > 0 && <span class="frame-size">{counted(size, "byte")}</span>}
        {size < 0 && <span class="frame-size frame-warning">has popped {counted(-size, "byte")} it did not push</span>}
      </div>
      {words.map((word, index) => {
        const skipped = ((words[index - 1]?.address ?? 0) - word.address) / wordBytes - 1;
        return (
          <Fragment key={word.address}>
            {skipped >= 1 && (
              <p class="frame-gap">
                <StopLink onClick={() => showInGrid(word.address + wordBytes)}>
                  {counted(Math.floor(skipped), "more word")}
                </StopLink>
              </p>
            )}
            <div class="frame-word">
              <Pointers pointers={pointers.filter(({ address }) => address === word.address)} />
              <span class="frame-address">{word.name ?? hex(word.address)}</span>
              <Value cell={word} name={word.name ?? hex(word.address)} />
              <Note word={word} />
            </div>
          </Fragment>
        );
      })}
    </div>
  );
}

function Pointers({ pointers }: { pointers: Mark[] }): VNode | null {
  if (pointers.length === 0) return null;
  return (
    <span class="frames-pointers">
      <span>
        {pointers.map(({ name }) => (
          <span key={name}>{name}</span>
        ))}
      </span>
      <ArrowRight role="img" aria-label="points to" />
    </span>
  );
}

function Note({ word }: { word: StackWord }): VNode {
  const line = word.target?.line;
  return (
    <span class="frame-note">
      {word.saved && (
        <span>
          saved <code>{word.saved}</code>
        </span>
      )}
      {word.astray && (
        <span class="frame-warning" title="This is not the address that the call should return to">
          <TriangleAlert aria-hidden="true" /> wrong address
        </span>
      )}
      {!word.astray && line && (
        <span>
          {word.returns ? "back to" : "→"} <LineLink line={line} />
        </span>
      )}
      {!word.astray && !line && <Pointee cell={word} />}
    </span>
  );
}
