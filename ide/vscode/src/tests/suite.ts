/** One assignment.yaml, as items of the test explorer. */
import { basename, dirname, sep } from "node:path";
import * as vscode from "vscode";
import {
  assignmentFile,
  bySection,
  describePoints,
  pointsText,
  type Assignment,
  type BrokenRule,
  type Test,
} from "../../../engine/tests";

export class Suite {
  readonly root: vscode.TestItem;
  readonly folder: string;

  /** Undefined while the file has a mistake. */
  assignment?: Assignment;

  /** By the test's name, in the file's order. */
  readonly tests = new Map<string, vscode.TestItem>();

  /** The engine names a rule only once it is broken. Its item then stays, so that it can be seen to pass. */
  readonly rules = new Map<string, vscode.TestItem>();

  /** The names of the tests that failed in the latest run, and that had something to debug. */
  readonly failures = new Set<string>();

  /** When the latest run began. */
  testedAt = 0;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly mistakes: vscode.DiagnosticCollection,
    readonly file: vscode.Uri,
  ) {
    this.folder = dirname(file.fsPath);
    this.root = controller.createTestItem(file.toString(), basename(this.folder), file);
    controller.items.add(this.root);
  }

  holds({ scheme, fsPath }: vscode.Uri): boolean {
    return scheme === "file" && fsPath.startsWith(this.folder + sep);
  }

  /** Dims the results, as being about other code. */
  markStale(): void {
    this.controller.invalidateTestResults(this.root);
  }

  show(assignment: Assignment): void {
    if (JSON.stringify(assignment) === JSON.stringify(this.assignment)) return;
    this.clear();
    this.assignment = assignment;
    this.showScore(undefined);
    this.root.children.replace(
      [...bySection(assignment.tests)].flatMap(([name, tests]) => {
        const items = tests.map((test) => this.itemOfTest(test));
        if (!name) return items;
        const section = this.newItem(`section ${name}`, name, tests[0]?.line);
        section.children.replace(items);
        return [section];
      }),
    );
  }

  /** It is in the label, since a screen reader says an item's description in place of its name. */
  showScore(score: number | undefined): void {
    if (!this.assignment) return;
    const earned = score === undefined ? "" : `${pointsText(score)} of `;
    this.root.label = `${plain(this.assignment.name)} (${earned}${describePoints(this.assignment.points)})`;
  }

  showMistake(cause: string): void {
    this.clear();
    this.root.children.replace([]);
    this.root.label = plain(basename(this.folder));
    this.root.error = cause.replace(`${this.file.fsPath}:`, `${assignmentFile}:`);
    const [, line = "1", text = cause] = /\.yaml:(\d+): (.*)/s.exec(cause) ?? [];
    const mistake = new vscode.Diagnostic(wholeLine(Number(line)), text);
    mistake.source = "phobos";
    this.mistakes.set(this.file, [mistake]);
  }

  itemOfRule({ name, section }: BrokenRule): vscode.TestItem {
    const id = `rule ${section} ${name}`;
    const item = this.rules.get(id) ?? this.newItem(id, section ? `Rule of ${section}: ${name}` : `Rule: ${name}`);
    this.rules.set(id, item);
    this.root.children.add(item);
    return item;
  }

  dispose(): void {
    this.clear();
    this.controller.items.delete(this.root.id);
  }

  private clear(): void {
    this.assignment = this.root.error = undefined;
    this.tests.clear();
    this.rules.clear();
    this.mistakes.delete(this.file);
  }

  private itemOfTest({ name, line, extraCredit }: Test): vscode.TestItem {
    const item = this.newItem(`test ${name}`, extraCredit ? `${name} (extra credit)` : name, line);
    item.range = wholeLine(line);
    this.tests.set(name, item);
    return item;
  }

  /** Items are sorted by `line`, so those without one come last. */
  private newItem(id: string, label: string, line = Number.MAX_SAFE_INTEGER): vscode.TestItem {
    const item = this.controller.createTestItem(encodeURIComponent(id), plain(label), this.file);
    item.sortText = String(line).padStart(16, "0");
    return item;
  }
}

/** `line` counts from 1. */
export function wholeLine(line: number): vscode.Range {
  const index = Math.max(0, line - 1);
  return new vscode.Range(index, 0, index, 1000);
}

/** In a label `$(name)` would be drawn as an icon. */
function plain(label: string): string {
  return label.replaceAll("$(", "\\$(");
}
