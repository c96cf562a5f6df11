/** One test: how it went, and on request why. */
import { Bug, ChevronDown, ChevronRight, Circle, CircleCheck, CircleX, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useId } from "preact/hooks";
import { assignmentFile, describePoints, passed, pointsText, type Result, type Test } from "../../engine/tests";
import { reveal } from "../editor/reveal";
import { withProjectNames } from "../engine/paths";
import { Button } from "../ui/button";
import { debugTest } from "./commands";
import { Feedback } from "./feedback";

interface RowProps {
  test: Test;
  result?: Result;
  open: boolean;

  /** Tab stops at this row, of all the rows. */
  atCursor: boolean;
  setOpen: (name: string, open: boolean) => void;
}

function VerdictIcon({ result }: { result?: Result }): VNode {
  if (!result) return <Circle class="test-untried" role="img" aria-label="Not run" />;
  if (!passed(result)) return <CircleX class="severity-error" role="img" aria-label="Failed" />;
  if (result.summary || result.notes?.some(({ place }) => place))
    return <TriangleAlert class="severity-warning" role="img" aria-label="Passed with a warning" />;
  return <CircleCheck class="test-passed" role="img" aria-label="Passed" />;
}

function Points({ test: { points, extraCredit }, result }: { test: Test; result?: Result }): VNode {
  const text = result ? `${pointsText(result.score)} of ${pointsText(points)}` : describePoints(points);
  return <span class="test-points">{extraCredit ? `${text}, extra` : text}</span>;
}

function Details({ test, result }: { test: Test; result?: Result }): VNode {
  return (
    <div class="test-details">
      {test.description && <p>{test.description.trimEnd()}</p>}
      {result?.notes?.length ? <Feedback notes={result.notes} /> : null}
      <div class="test-links">
        {(!result || (passed(result) && result.ran)) && (
          <button type="button" class="link" onClick={() => debugTest(test.name)}>
            Step through this test
          </button>
        )}
        <button type="button" class="link" onClick={() => reveal(assignmentFile, test.line)}>
          See it in {assignmentFile}
        </button>
      </div>
    </div>
  );
}

export const TestRow = memo(function TestRow({ test, result, open, atCursor, setOpen }: RowProps): VNode {
  const id = useId();
  const summary = result?.verdict !== "assembly-error" && result?.summary; // that stands once, above the list
  const tabIndex = atCursor ? 0 : -1;
  return (
    <li class="test" data-open={open} data-name={test.name}>
      <button
        type="button"
        class="test-title"
        aria-expanded={open}
        aria-describedby={summary ? id : undefined}
        tabIndex={tabIndex}
        onClick={() => setOpen(test.name, !open)}
      >
        <VerdictIcon result={result} />
        <span class="test-name">
          {test.name}
          {open ? <ChevronDown aria-hidden="true" /> : <ChevronRight aria-hidden="true" />}
        </span>{" "}
        <Points test={test} result={result} />
      </button>
      {summary && (
        <div class="test-summary">
          <p id={id}>{withProjectNames(summary)}</p>
          {result.ran && !passed(result) && (
            <Button
              icon={Bug}
              aria-label={`Debug ${test.name}`}
              title="Step through this test from its start"
              tabIndex={tabIndex}
              onClick={() => debugTest(test.name)}
            >
              Debug
            </Button>
          )}
        </div>
      )}
      {open && <Details test={test} result={result} />}
    </li>
  );
});
