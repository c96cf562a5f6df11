/** The buttons of the run. Their keys are MARS's, where it has one. */
import "./controls.css";
import {
  ArrowDownToDot,
  ArrowUpFromDot,
  Pause,
  Play,
  RedoDot,
  Rewind,
  RotateCcw,
  StepBack,
  type LucideIcon,
} from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../ui/button";
import { shortcut } from "../ui/shortcuts";
import { go, goBack, launchPaused, pause, stepBack, stepIn, stepOut, stepOver } from "./commands";
import { run } from "./run";

const reset = () => void launchPaused();

shortcut("F5", go, "Run, or go on");
shortcut("Ctrl+Enter", go, "Run, or go on");
shortcut("F9", pause, "Pause");
shortcut("F7", stepIn, "Step");
shortcut("F8", stepBack, "Step back");
shortcut("F6", stepOver, "Step over a call");
shortcut("F4", stepOut, "Step out of the function");
shortcut("Shift+F8", goBack, "Run backwards, to a breakpoint or the start");
shortcut("F12", reset, "Reset: assemble, and stop at the first instruction");
shortcut("F3", reset, "Reset: assemble, and stop at the first instruction");

/** It keeps the focus when it cannot be used, as a disabled button would not. */
function control(label: string, icon: LucideIcon, title: string, action: () => void, usable: boolean): VNode {
  return (
    <Button kind="quiet" icon={icon} title={title} aria-disabled={!usable} onClick={usable ? action : undefined}>
      <span class="controls-label">{label}</span>
    </Button>
  );
}

export function Controls(): VNode {
  const current = run.value;
  const status = current?.status.value;
  const stale = current?.stale.value ?? false;
  const moving = status === "running" || status === "waiting";
  const paused = status === "paused" && !stale;
  const started = moving || (current?.stop.value?.phobos.step ?? 0) > 0;
  return (
    <div class="controls" role="group" aria-label="Run">
      {moving && !stale ? (
        <Button kind="primary" class="controls-main" icon={Pause} title="Pause (F9)" onClick={pause}>
          Pause
        </Button>
      ) : (
        <Button kind="primary" class="controls-main" icon={Play} title="Run (F5)" onClick={go}>
          {paused && started ? "Continue" : "Run"}
        </Button>
      )}
      {control("Step", ArrowDownToDot, "Run one line (F7)", stepIn, !moving)}
      {control("Over", RedoDot, "Run one line, taking a call as a whole (F6)", stepOver, paused)}
      {control("Out", ArrowUpFromDot, "Run until this function returns (F4)", stepOut, paused)}
      {control("Back", StepBack, "Undo one line (F8)", stepBack, started)}
      {control("Rewind", Rewind, "Run backwards, to a breakpoint or the start (Shift+F8)", goBack, started)}
      {control("Reset", RotateCcw, "Start again at the first instruction (F12)", reset, true)}
    </div>
  );
}
