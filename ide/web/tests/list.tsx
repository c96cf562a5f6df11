/** The tests under their sections. Together they are one tab stop, and the arrow keys move among them. */
import "./list.css";
import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { bySection, describePoints, passed, pointsText, type Result, type Test } from "../../engine/tests";
import { indexAfterKey } from "../ui/arrows";
import { soughtTest } from "./commands";
import { testRun } from "./results";
import { TestRow } from "./row";

type Results = ReadonlyMap<string, Result>;

/** What the user has opened or closed since the tests were run. Of the rest, only the first failure is open. */
const chosen = signal<ReadonlyMap<string, boolean>>(new Map());
const cursor = signal<string | undefined>(undefined);

effect(() => {
  void testRun.value;
  chosen.value = new Map();
  cursor.value = undefined;
});

function setOpen(name: string, open: boolean): void {
  chosen.value = new Map(chosen.peek()).set(name, open);
}

function titlesIn(list: HTMLElement | null): HTMLElement[] {
  return [...(list?.querySelectorAll<HTMLElement>(".test-title") ?? [])];
}

function nameAt(target: EventTarget | null): string | undefined {
  return (target as HTMLElement).closest<HTMLElement>(".test")?.dataset.name;
}

function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const titles = titlesIn(event.currentTarget);
  const at = titles.indexOf(event.target as HTMLElement);
  if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
  const next = indexAfterKey(event.key, "column", at, titles.length);
  if (next !== undefined) titles[next]?.focus();
  else if (event.key === "ArrowRight" || event.key === "ArrowLeft")
    setOpen(nameAt(event.target) ?? "", event.key === "ArrowRight");
  else return;
  event.preventDefault();
}

function SectionHeading({ name, tests, results }: { name: string; tests: Test[]; results?: Results }): VNode {
  const worth = tests.reduce((sum, test) => sum + (test.extraCredit ? 0 : test.points), 0);
  const earned = tests.reduce((sum, test) => sum + (results?.get(test.name)?.score ?? 0), 0);
  return (
    <h3 class="tests-section">
      <span>{name}</span>{" "}
      {results && <span class="test-points">{`${pointsText(earned)} of ${describePoints(worth)}`}</span>}
    </h3>
  );
}

export function TestList({ tests, onlyFailures }: { tests: Test[]; onlyFailures: boolean }): VNode {
  const list = useRef<HTMLDivElement>(null);
  const results = testRun.value?.results.value;
  const sought = soughtTest.value;

  const fails = ({ name }: Test) => {
    const result = results?.get(name);
    return result !== undefined && !passed(result);
  };
  const isShown = (test: Test) => !onlyFailures || fails(test);
  const firstFailure = tests.find((test) => fails(test) && results?.get(test.name)?.notes?.length);
  const stop = tests.find((test) => test.name === cursor.value && isShown(test)) ?? firstFailure ?? tests.find(isShown);

  useLayoutEffect(() => {
    if (sought === undefined) return;
    soughtTest.value = undefined;
    setOpen(sought, true);
    const title = titlesIn(list.current).find((each) => nameAt(each) === sought);
    title?.focus({ preventScroll: true });
    requestAnimationFrame(() => title?.scrollIntoView({ block: "start" })); // once it is open
  }, [sought]);

  const row = (test: Test) => (
    <TestRow
      key={test.name}
      test={test}
      result={results?.get(test.name)}
      open={chosen.value.get(test.name) ?? test === firstFailure}
      atCursor={test === stop}
      setOpen={setOpen}
    />
  );
  const sections = [...bySection(tests)].filter(([, within]) => within.some(isShown));
  return (
    <div ref={list} onKeyDown={onKeyDown} onFocusIn={({ target }) => (cursor.value = nameAt(target))}>
      {sections.map(([name, within]) => (
        <div key={name}>
          {name && <SectionHeading name={name} tests={within} results={results} />}
          <ul class="tests-list" aria-label={name || "Tests"}>
            {within.filter(isShown).map(row)}
          </ul>
        </div>
      ))}
    </div>
  );
}
