/** What the buttons and keys of the tests do. */
import { effect, signal } from "@preact/signals";
import { projectId } from "../projects/project";
import { launchPaused } from "../run/commands";
import { closeRun, debuggedTest } from "../run/launch";
import { notify } from "../ui/notices";
import { showPane, sidePane } from "../ui/panes";
import { shortcut } from "../ui/shortcuts";
import { hasAssignment } from "./assignment";
import { startTests } from "./results";

export const runKey = "Ctrl+Shift+Enter";

/** The test that the list is to open and give the focus. The list takes it away once it has. */
export const soughtTest = signal<string | undefined>(undefined);

export function runAllTests(): void {
  if (!hasAssignment.value) {
    notify("This project has no tests. Open your course's handout, or try the example “Homework”.");
    return;
  }
  endDebugging();
  showPane("tests");
  startTests();
}

shortcut(runKey, runAllTests, "Run the assignment's tests");

/** From now on Run, Step and Reset are about this test. */
export function debugTest(name: string): void {
  debuggedTest.value = name;
  if (sidePane.value === "tests") showPane("registers");
  void launchPaused();
}

function endDebugging(): void {
  if (debuggedTest.value === undefined) return;
  debuggedTest.value = undefined;
  closeRun();
}

export function showTest(name: string): void {
  showPane("tests");
  soughtTest.value = name;
}

export function stopDebugging(name: string): void {
  endDebugging();
  showTest(name);
}

effect(() => {
  void projectId.value;
  soughtTest.value = undefined;
  if (hasAssignment.value) showPane("tests");
  else if (debuggedTest.peek() !== undefined) endDebugging();
});
