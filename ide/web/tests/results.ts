/** The latest run of all the tests, as signals. */
import { batch, computed, effect, signal } from "@preact/signals";
import { Mistake, runTests, type Outcome, type Result } from "../../engine/tests";
import { followLines } from "../editor/debugging/drift";
import { connect } from "../engine/connect";
import { projectFolder, withProjectNames } from "../engine/paths";
import { edits, files, projectId } from "../projects/project";
import { hasAssignment, showListing } from "./assignment";

/** Results come much faster than anyone reads, so they are shown together. */
const showMs = 100;

export class TestRun {
  readonly status = signal<"running" | "ended" | "stopped">("running");

  /** By the test's name. */
  readonly results = signal<ReadonlyMap<string, Result>>(new Map());
  readonly outcome = signal<Outcome | undefined>(undefined);

  /** Why it stopped, unless the user asked for that or the assignment has a mistake. */
  readonly failure = signal("");

  /** The user has changed a file since it began. */
  readonly stale = computed(() => edits.value !== this.editsAtStart && files.value !== this.filesAtStart);

  private readonly editsAtStart = edits.peek();
  private readonly filesAtStart = files.peek();
  private readonly stopper = new AbortController();
  private readonly heard = new Map<string, Result>();
  private nextShowing?: ReturnType<typeof setTimeout>;

  constructor() {
    runTests(
      (client) => connect("dap", client),
      projectFolder,
      {
        listed: (assignment) => showListing({ assignment }),
        testEnded: (result) => {
          this.heard.set(result.name, result);
          this.nextShowing ??= setTimeout(() => this.showResults(), showMs);
        },
      },
      this.stopper.signal,
    ).then(
      (outcome) => this.end(outcome),
      (error: Error) => this.fail(error),
    );
  }

  stop(): void {
    this.stopper.abort();
  }

  private showResults(): void {
    clearTimeout(this.nextShowing);
    this.nextShowing = undefined;
    this.results.value = new Map(this.heard);
  }

  private end(outcome: Outcome): void {
    for (const result of outcome.tests) this.heard.set(result.name, result);
    batch(() => {
      this.showResults();
      this.outcome.value = outcome;
      this.status.value = "ended";
    });
  }

  private fail(error: Error): void {
    batch(() => {
      this.showResults();
      this.status.value = "stopped";
      if (this.stopper.signal.aborted) return;
      if (error instanceof Mistake) showListing({ mistake: withProjectNames(error.message) });
      else this.failure.value = error.message;
    });
  }
}

export const testRun = signal<TestRun | undefined>(undefined);

/** Where a line that the results speak of is now. */
export const testedLineNow = followLines(testRun);

export function startTests(): void {
  testRun.peek()?.stop();
  testRun.value = new TestRun();
}

effect(() => {
  void [projectId.value, hasAssignment.value];
  testRun.peek()?.stop();
  testRun.value = undefined;
});
