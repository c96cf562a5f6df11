/** Says above the editor that a test is being debugged, how it went, and how to leave it. */
import "./banner.css";
import { signal } from "@preact/signals";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { Bug, RotateCcw, X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { withProjectNames } from "../engine/paths";
import { debuggedTest } from "../run/launch";
import { onRunEvent, run } from "../run/run";
import { Button } from "../ui/button";
import { debugTest, showTest, stopDebugging } from "./commands";
import { testRun } from "./results";

/** The first thing that the launch of a test says: NAME: VERDICT, and perhaps a colon and the summary. */
const greeting = signal("");

run.subscribe(() => (greeting.value = ""));
onRunEvent<DebugProtocol.OutputEvent["body"]>("output", ({ category, output }) => {
  if (category === "console") greeting.value ||= withProjectNames(output.trimEnd());
});

function Verdict({ name }: { name: string }): VNode | null {
  if (run.value?.test !== name) return null;
  if (run.value.stale.value) return <p>You have changed the code. Restart to try this test on it.</p>;
  const [, verdict, summary] = /^: ([\w-]+)(?:: (.*))?/s.exec(greeting.value.slice(name.length)) ?? [];
  if (!verdict) return <p>{greeting.value}</p>;
  if (verdict === "pass") return <p class="test-passed">Your code passes it{summary ? `, but ${summary}` : ""}.</p>;

  // Of a chain of calls, the notes end with the one that failed.
  const notes = testRun.value?.stale.value ? [] : testRun.value?.results.value.get(name)?.notes;
  const call = notes?.findLast(({ text }) => /^Call( \d+)?: /.test(text));
  return (
    <p>
      It fails: {summary} {call && <code>{call.text.trimEnd()}</code>}
    </p>
  );
}

export function TestBanner(): VNode | null {
  const name = debuggedTest.value;
  const banner = useRef<HTMLElement>(null);

  // The button that was pressed goes out of sight.
  useLayoutEffect(() => banner.current?.focus(), [name]);

  if (name === undefined) return null;
  return (
    <section ref={banner} tabIndex={-1} class="test-banner" aria-label="The test that is being debugged">
      <Bug aria-hidden="true" />
      <div role="status">
        <p>
          Debugging the test{" "}
          <button type="button" class="link" title="Show its feedback" onClick={() => showTest(name)}>
            {name}
          </button>
        </p>
        <Verdict name={name} />
      </div>
      <div class="test-banner-buttons">
        <Button icon={RotateCcw} title="Start this test again (F12)" onClick={() => debugTest(name)}>
          Restart
        </Button>
        <Button icon={X} title="Leave the test, so that Run runs your own program" onClick={() => stopDebugging(name)}>
          Stop debugging
        </Button>
      </div>
    </section>
  );
}
