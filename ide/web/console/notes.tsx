/** What phobos itself says below the program's text. */
import type { ComponentChildren, VNode } from "preact";
import { reveal } from "../editor/reveal";
import { nameOfEnginePath } from "../engine/paths";
import type { Stop, Trouble } from "../run/records";
import type { Run } from "../run/run";
import { hasAssignment } from "../tests/assignment";
import { runAllTests } from "../tests/commands";

const shownUnreadLines = 3;

function Note({ kind, children }: { kind?: Trouble["severity"]; children: ComponentChildren }): VNode {
  return (
    <p class="console-note" data-kind={kind}>
      {children}
    </p>
  );
}

function Unread({ text }: { text: string }): VNode {
  const lines = text.replace(/\n$/, "").split("\n");
  return (
    <Note>
      Typed ahead:{" "}
      {lines.slice(0, shownUnreadLines).map((line) => (
        <kbd>{line || "Enter"}</kbd>
      ))}
      {lines.length > shownUnreadLines && "and more"}
    </Note>
  );
}

function Ending({ current, stop }: { current: Run; stop: Stop }): VNode {
  const { ending, exitStatus, step, measures } = stop.phobos;
  const place = current.place.value;
  const after = `after ${step.toLocaleString("en")} ${step === 1 ? "instruction" : "instructions"}.`;
  return (
    <div class="console-ending">
      {ending === "finished" ? (
        <Note>
          The {current.test === undefined ? "program" : "test"} finished{exitStatus ? ` with status ${exitStatus}` : ""}{" "}
          {after}
        </Note>
      ) : (
        <Note kind="error">
          The program was stopped by {ending === "limit" ? "a limit" : "an error"}
          {place && " at "}
          {place && (
            <button type="button" class="link" onClick={() => reveal(place.name, place.line)}>
              line {place.line}
            </button>
          )}
          , {after}
        </Note>
      )}
      {measures && <pre data-report>{measures.trim()}</pre>}
    </div>
  );
}

/** A handout of functions alone goes wrong at once when it is run as a program. */
function PointerToTests(): VNode {
  return (
    <Note>
      Run starts your program by itself. If the assignment asks only for functions,{" "}
      <button type="button" class="link" onClick={runAllTests}>
        run the tests
      </button>
      , which call them.
    </Note>
  );
}

/** The editor shows the others, at their lines. */
function hasNoLine({ place }: Trouble): boolean {
  return !place || nameOfEnginePath(place.path) === undefined;
}

export function Notes({ current }: { current: Run }): VNode {
  const progress = current.progress.value;
  const stop = current.stop.value;
  const failed = progress?.failedOpen;
  const isTest = current.test !== undefined;
  const isPolling = progress?.listening && current.status.value === "running";
  return (
    <>
      {isTest && !stop?.phobos.ending && (
        <Note>The test gives the program its input, so there is nothing to type.</Note>
      )}
      {progress?.unreadInput && !isPolling && !isTest && !stop?.phobos.ending && <Unread text={progress.unreadInput} />}
      {failed && (
        <Note kind="warning">
          The program could not open “{failed.name}”: {failed.reason}.
        </Note>
      )}
      {current.trouble.value.filter(hasNoLine).map(({ severity, text, remarks }) => (
        <Note kind={severity}>{[text, ...remarks.map((remark) => remark.text)].join("\n")}</Note>
      ))}
      {stop?.phobos.ending && <Ending current={current} stop={stop} />}
      {hasAssignment.value && !isTest && current.trouble.value.length > 0 && <PointerToTests />}
    </>
  );
}
