/** A bar to drag through the whole run. */
import "./timeline.css";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Progress } from "../run/records";
import { run, type Run } from "../run/run";
import { markNear, Marks, marksOf, type Mark } from "./marks";
import { Scale } from "./scale";
import { seek, target, type Target } from "./seeking";

/** A pointer this near to a mark is taken to mean it. */
const snapPixels = 4;

/** The part of the bar that an arrow key moves over. */
const stride = 0.01;

const keysHelp =
  "Arrow keys move through the run, and with Shift by one instruction. Page Up and Page Down go from mark to mark.";

const count = (steps: number) => steps.toLocaleString("en");
const percent = (fraction: number) => `${100 * fraction}%`;

/** At the ends there is no reach, so that they can always be got to. */
function targetAt(scale: Scale, fraction: number): Target {
  const step = scale.stepAt(fraction);
  const room = Math.min(scale.stepAt(fraction + stride) - step, step - scale.stepAt(fraction - stride));
  return { step, reach: Math.max(0, room - 1) };
}

function targetOfKey({ key, shiftKey }: KeyboardEvent, step: number, scale: Scale, marks: Mark[]): Target | undefined {
  const steps = marks.map((mark) => mark.step);
  const [first, last] = [scale.stepAt(0), scale.stepAt(1)];
  if (key === "Home") return { step: first };
  if (key === "End") return { step: last };
  if (key === "PageUp") return { step: Math.min(last, ...steps.filter((other) => other > step)) };
  if (key === "PageDown") return { step: Math.max(first, ...steps.filter((other) => other < step)) };

  const direction = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[key];
  if (!direction) return undefined;
  const far = targetAt(scale, scale.fractionOf(step) + direction * stride);
  const distance = Math.abs(far.step - step);
  if (shiftKey || distance === 0) return { step: Math.min(last, Math.max(first, step + direction)) };
  return { step: far.step, reach: Math.min(far.reach ?? 0, distance - 1) };
}

interface Pointing extends Target {
  fraction: number;
  label?: string;
}

function pointingOf(event: PointerEvent, bar: HTMLElement, scale: Scale, marks: Mark[]): Pointing {
  const { left, width } = bar.getBoundingClientRect();
  const fraction = Math.min(1, Math.max(0, (event.clientX - left) / width));
  const mark = fraction > 0 && fraction < 1 ? markNear(marks, scale, fraction, snapPixels / width) : undefined;
  if (mark?.name === "finding" || mark?.name === "input") return { ...mark, fraction: scale.fractionOf(mark.step) };
  return { ...targetAt(scale, fraction), fraction, label: mark?.label };
}

function Bar({ progress, step }: { progress: Progress; step: number }): VNode {
  const scale = useMemo(() => new Scale(progress), [progress]);
  const marks = useMemo(() => marksOf(progress), [progress]);
  const [pointing, setPointing] = useState<Pointing>();
  const [isHeld, setHeld] = useState(false);
  const fraction = isHeld && pointing ? pointing.fraction : scale.fractionOf(step);

  function onPointer(event: PointerEvent & { currentTarget: HTMLElement }): void {
    const bar = event.currentTarget;
    const now = pointingOf(event, bar, scale, marks);
    const grabs = event.type === "pointerdown" && event.button === 0;
    if (grabs) {
      bar.setPointerCapture(event.pointerId);
      setHeld(true);
    }
    if (grabs || (isHeld && now.step !== pointing?.step)) seek({ step: now.step, reach: now.reach });
    setPointing(now);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const to = targetOfKey(event, step, scale, marks);
    if (!to) return;
    event.preventDefault();
    seek(to);
  }

  return (
    <div
      class="timeline-bar"
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-description={keysHelp}
      aria-valuemin={progress.first}
      aria-valuemax={Math.max(step, progress.furthest)}
      aria-valuenow={step}
      aria-valuetext={`Step ${count(step)} of ${count(progress.furthest)}`}
      data-held={isHeld}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => setPointing(undefined)}
      onLostPointerCapture={() => setHeld(false)}
      onKeyDown={onKeyDown}
    >
      <div class="timeline-past" style={{ width: percent(fraction) }} />
      {useMemo(
        () => (
          <Marks marks={marks} scale={scale} />
        ),
        [progress],
      )}
      <div class="timeline-thumb" style={{ left: percent(fraction) }} />
      {pointing && (!isHeld || pointing.label) && (
        <div class="timeline-tip" style={{ "--at": percent(pointing.fraction) }}>
          {pointing.label ? (
            <>
              <b>{pointing.label}</b> at step
            </>
          ) : (
            "Step"
          )}{" "}
          {count(isHeld ? step : pointing.step)}
        </div>
      )}
    </div>
  );
}

function presentStep(current: Run, progress: Progress): number {
  return Math.min(progress.furthest, target.value?.step ?? current.stop.value?.phobos.step ?? progress.step);
}

function Count({ step, furthest, isRunning }: { step: number; furthest: number; isRunning: boolean }): VNode {
  let rest = ` of ${count(furthest)}`;
  if (step === furthest) rest = isRunning ? "" : " · drag to go back";
  return (
    <span class="timeline-count">
      Step <b>{count(step)}</b>
      {rest}
    </span>
  );
}

export function Timeline(): VNode {
  const current = run.value;
  const progress = current?.progress.value;
  if (!current || !progress || progress.furthest === progress.first) {
    return (
      <div class="timeline">
        <span class="timeline-count">Timeline</span>
        <div class="timeline-bar timeline-idle" title="Once the program has run, drag here to go to any moment of it" />
      </div>
    );
  }
  const step = presentStep(current, progress);
  return (
    <div class="timeline">
      <Count step={step} furthest={progress.furthest} isRunning={current.status.value === "running"} />
      <Bar progress={progress} step={step} />
    </div>
  );
}
