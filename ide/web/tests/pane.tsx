/** The Tests pane: the button that runs them, the score, and what was found. */
import "./pane.css";
import { computed, signal } from "@preact/signals";
import { Download, ListChecks, ListFilter, Square } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { assignmentFile, describeOutcome, describePoints, passed, type Assignment } from "../../engine/tests";
import { countOf } from "../projects/contents";
import { askToHandIn } from "../projects/views/hand_in";
import { Button, IconButton } from "../ui/button";
import { Empty } from "../ui/empty";
import { listing } from "./assignment";
import { runAllTests, runKey } from "./commands";
import { Feedback } from "./feedback";
import { TestList } from "./list";
import { Remark, Remarks } from "./remarks";
import { testRun, type TestRun } from "./results";

const failuresWanted = signal(false);

export const failureCount = computed(() => {
  const results = listing.value.assignment && testRun.value?.results.value;
  return [...(results?.values() ?? [])].filter((result) => !passed(result)).length;
});

const onlyFailures = computed(() => failuresWanted.value && failureCount.value > 0);

function Buttons(): VNode {
  const current = testRun.value;
  return (
    <div class="tests-buttons">
      {current?.status.value === "running" ? (
        <Button class="tests-run" icon={Square} onClick={() => current.stop()}>
          Stop
        </Button>
      ) : (
        <Button
          kind="primary"
          class="tests-run"
          icon={ListChecks}
          title={`Run all the tests (${runKey})`}
          onClick={runAllTests}
        >
          Run tests
        </Button>
      )}
      {failureCount.value > 0 && (
        <IconButton
          icon={ListFilter}
          label="Show only the failures"
          aria-pressed={failuresWanted.value}
          onClick={() => (failuresWanted.value = !failuresWanted.value)}
        />
      )}
      <Button kind="quiet" icon={Download} title="Download the files to hand in" onClick={askToHandIn}>
        Hand in…
      </Button>
    </div>
  );
}

/** It says nothing of the count while they run, which a screen reader would read out without end. */
function describe(assignment: Assignment, current?: TestRun): string {
  const all = countOf(assignment.tests.length, "test");
  if (!current) return `${all}, for ${describePoints(assignment.points)}. Not run yet.`;
  if (current.status.value === "running") return `Running ${all}…`;
  const outcome = current.outcome.value;
  if (!outcome) return `Stopped after ${current.results.value.size} of ${all}.`;
  const rules = outcome.rules.length > 0 ? ` ${countOf(outcome.rules.length, "rule")} broken.` : "";
  return `${describeOutcome(assignment, outcome)}.${rules}`;
}

function Score({ assignment }: { assignment: Assignment }): VNode {
  const current = testRun.value;
  const total = assignment.tests.length;
  const done = current?.results.value.size ?? 0;
  const share = (count: number) => ({ width: `${(100 * count) / Math.max(total, done, 1)}%` });
  return (
    <>
      <div role="status" aria-label="Score">
        <p class="tests-score">{describe(assignment, current)}</p>{" "}
        {current?.stale.value && <p class="tests-stale">You have changed the code since. Run the tests again.</p>}
      </div>
      <div
        class="tests-bar"
        role="progressbar"
        aria-label="Tests that have run"
        aria-valuenow={Math.min(done, total)}
        aria-valuemax={total}
      >
        <div style={share(done - failureCount.value)} />
        <div style={share(failureCount.value)} />
      </div>
    </>
  );
}

function Findings(): VNode {
  const { assignment, mistake } = listing.value;
  const outcome = testRun.value?.outcome.value;
  const failure = testRun.value?.failure.value;
  if (mistake)
    return (
      <div role="alert">
        <Remark severity="error" title={`The tests cannot be read from ${assignmentFile}`}>
          <Feedback notes={[{ text: mistake }]} current />
        </Remark>
      </div>
    );
  if (!assignment) return <Empty>Reading the tests…</Empty>;
  return (
    <>
      {assignment.caveats && <p class="tests-caveats">{assignment.caveats.trimEnd()}</p>}
      {failure && (
        <Remark severity="error" title="The tests could not go on">
          <p>{failure}</p>
        </Remark>
      )}
      {outcome && <Remarks outcome={outcome} />}
      <TestList tests={assignment.tests} onlyFailures={onlyFailures.value} />
    </>
  );
}

export function TestsPane(): VNode {
  const { assignment } = listing.value;
  const current = testRun.value;
  const findings = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => () => findings.current?.scrollTo(0, 0), [current]);

  return (
    <div class="tests" data-stale={current?.stale.value}>
      <h2 class="unseen">Tests of {assignment?.name ?? "the assignment"}</h2>
      <div class="tests-header">
        <Buttons />
        {assignment && <Score assignment={assignment} />}
      </div>
      <div ref={findings} class="tests-findings">
        <Findings />
      </div>
    </div>
  );
}
