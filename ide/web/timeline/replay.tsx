/** Says that the run is in its past, where the old input is replayed, and offers to take over. */
import "./replay.css";
import { signal } from "@preact/signals";
import { History } from "lucide-preact";
import type { VNode } from "preact";
import type { Progress } from "../run/records";
import { onRunEvent, run, type Run } from "../run/run";
import { Button } from "../ui/button";
import { showPane } from "../ui/panes";

/** How often the user has typed in vain since the bar appeared. */
const attempts = signal(0);

/** For when the user types, and the program cannot hear it. */
export function pointAtTakeOver(): void {
  if (!run.peek()?.progress.peek()?.replaysInput) return;
  attempts.value++;
  showPane("console");
}

onRunEvent("phobos/inputIgnored", pointAtTakeOver);
onRunEvent("stopped", () => (attempts.value = 0));

function describe({ replaysInput, listening, wroteFilesAhead }: Progress, isRunning: boolean): string {
  const input = listening ? "the keys that you pressed" : "what you typed";
  const sentences = [];
  if (replaysInput) sentences.push(isRunning ? `Replaying ${input}.` : `Going forward replays ${input}.`);
  if (replaysInput && attempts.value > 0)
    sentences.push(listening ? "Take over to play." : "Take over to type something else.");
  if (wroteFilesAhead) sentences.push("Going back does not undo what the program wrote to files.");
  return sentences.join(" ");
}

export function ReplayBar({ current }: { current: Run }): VNode {
  const progress = current.progress.value;
  const text = progress && !current.stale.value ? describe(progress, current.status.value === "running") : "";
  const title = "Forget what happened after this step, and go on with new input";
  return (
    <div class="replay" data-shown={text !== ""}>
      {text && <History aria-hidden="true" />}
      <p role="status" aria-label="Replay">
        {text}
      </p>
      {text && progress?.replaysInput && (
        <Button kind="primary" title={title} onClick={() => void current.move("phobos/takeOver")}>
          {attempts.value > 0 && <span key={attempts.value} class="replay-pulse" />}
          Take over from here
        </Button>
      )}
    </div>
  );
}
