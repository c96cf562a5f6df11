/** What the test explorer's Run and Debug do. */
import * as vscode from "vscode";
import { runTests, type Start } from "../../../engine/tests";
import { complain } from "../complain";
import { literalLaunch } from "../launch";
import { Report } from "./report";
import type { Suite } from "./suite";

function isWithin(item: vscode.TestItem | undefined, chosen: readonly vscode.TestItem[]): boolean {
  return item !== undefined && (chosen.includes(item) || isWithin(item.parent, chosen));
}

function isRequested(item: vscode.TestItem, { include, exclude = [] }: vscode.TestRunRequest): boolean {
  return (!include || isWithin(item, include)) && !isWithin(item, exclude);
}

function itemsOf({ root, tests, rules }: Suite): vscode.TestItem[] {
  return [root, ...tests.values(), ...rules.values()];
}

/** The engine reads the disk, so a verdict on a file that could not be saved would be about other code. */
async function save(suites: Suite[]): Promise<boolean> {
  const unsaved = () =>
    vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && suites.some((suite) => suite.holds(uri)));
  // VS Code begins to save them just after it has asked for a run, and that cancels a save that is under way.
  for (let attempt = 0; attempt < 3; attempt++) await Promise.all(unsaved().map((document) => document.save()));
  const [left] = unsaved();
  if (left) complain("The tests cannot run.", `${vscode.workspace.asRelativePath(left.uri)} could not be saved.`);
  return !left;
}

interface Explorer {
  controller: vscode.TestController;
  start: Start;
  suites: Suite[];
}

/** A rule can void a test that passed, so all of an assignment's tests run, and are shown, whichever were asked for. */
export async function runRequested(
  { controller, start, suites }: Explorer,
  request: vscode.TestRunRequest,
  token: vscode.CancellationToken,
): Promise<void> {
  const wanted = suites.filter((suite) => itemsOf(suite).some((item) => isRequested(item, request)));
  if (!(await save(wanted))) return;
  const run = controller.createTestRun(request);
  const stopper = new AbortController();
  for (const each of [token, run.token]) each.onCancellationRequested(() => stopper.abort());
  for (const suite of wanted) {
    suite.testedAt = Date.now();
    const report = new Report(run, suite);
    try {
      report.end(await runTests(start, suite.folder, report, stopper.signal));
    } catch (error) {
      if (!stopper.signal.aborted) report.fail(error as Error);
    }
  }
  run.end();
}

/** Of several tests, it takes the first that failed. */
export async function debugRequested(suites: Suite[], request: vscode.TestRunRequest): Promise<void> {
  const requested = suites.flatMap((suite) =>
    [...suite.tests].filter(([, item]) => isRequested(item, request)).map(([name]) => ({ suite, name })),
  );
  const chosen = requested.find(({ suite, name }) => suite.failures.has(name)) ?? requested[0];
  if (!chosen) return complain("There is nothing to debug.", "Choose one of the assignment's tests.");
  const { suite, name } = chosen;
  if (!(await save([suite]))) return;
  // VS Code shows the registers at a breakpoint, but not at a stop on entry.
  if (vscode.workspace.getConfiguration("debug").get("openDebug") !== "neverOpen")
    await vscode.commands.executeCommand("workbench.view.debug");
  const launch = literalLaunch({ name: `Test: ${name}`, program: suite.folder, test: name, stopOnEntry: true });
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(suite.file), launch);
}
