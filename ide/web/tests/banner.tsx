/** Says above the editor that a test is being debugged, how it went, and how to leave it. */
import "./banner.css";
import { signal } from "@preact/signals";
import { Bug, RotateCcw, X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { withProjectNames } from "../engine/paths";
import { debuggedTest } from "../run/launch";
import { onRunEvent, run } from "../run/run";
import { Button } from "../ui/button";
import { debugTest, showTest, stopDebugging } from "./commands";

interface Launched {
  verdict: string;
  summary: string;
  call: string;
}

const launched = signal<Launched | undefined>(undefined);

run.subscribe(() => (launched.value = undefined));
onRunEvent<Launched>("phobos/testLaunched", (body) => (launched.value = body));

function Verdict({ name }: { name: string }): VNode | null {
  if (run.value?.test !== name || !launched.value) return null;
  if (run.value.stale.value) return <p>You have changed the code. Restart to try this test on it.</p>;
  const { verdict, call } = launched.value;
  const summary = withProjectNames(launched.value.summary);
  if (verdict === "pass") return <p class="test-passed">Your code passes it{summary ? `, but ${summary}` : ""}.</p>;
  return (
    <p>
      It fails: {summary} {call && <code>{call}</code>}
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
