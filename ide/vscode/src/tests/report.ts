/** Tells VS Code how one assignment's tests went. */
import { join, sep } from "node:path";
import * as vscode from "vscode";
import {
  describeCost,
  describeOutcome,
  Mistake,
  passed,
  pointsText,
  type Assignment,
  type Outcome,
  type Place,
  type Progress,
  type Result,
  type Test,
} from "../../../engine/tests";
import { wholeLine, type Suite } from "./suite";

function locationOf({ path, line }: Pick<Place, "path" | "line">): vscode.Location {
  return new vscode.Location(vscode.Uri.file(path), wholeLine(line));
}

function messageAt(location: vscode.Location | undefined, text: string): vscode.TestMessage {
  return Object.assign(new vscode.TestMessage(text), { location });
}

export class Report implements Progress {
  private assignment?: Assignment;

  /** By the test's name: what the assignment says of it, and the verdict that has been shown. */
  private tests = new Map<string, Test>();
  private readonly shown = new Map<string, string>();

  constructor(
    private readonly run: vscode.TestRun,
    private readonly suite: Suite,
  ) {
    for (const item of suite.tests.values()) run.enqueued(item);
  }

  listed(assignment: Assignment): void {
    this.assignment = assignment;
    this.tests = new Map(assignment.tests.map((test) => [test.name, test]));
    this.suite.show(assignment);
    this.suite.failures.clear();
    this.suite.showScore(undefined);
    this.print(`${assignment.name}\n\n`);
  }

  testEnded(result: Result): void {
    this.show(result);
  }

  end(outcome: Outcome): void {
    for (const result of outcome.tests) {
      if (this.shown.get(result.name) !== result.verdict) this.show(result, outcome.messages);
    }
    this.showRules(outcome);
    if (!this.assignment) return;
    this.suite.showScore(outcome.score);
    const remarks = [outcome.messages, outcome.notes].filter(Boolean).map((text) => `\n${text}`);
    this.print(`${remarks.join("")}\n${describeOutcome(this.assignment, outcome)}.\n${this.assignment.caveats}\n`);
  }

  fail(error: Error): void {
    if (error instanceof Mistake) this.suite.showMistake(error.message);
    this.run.errored(this.suite.root, new vscode.TestMessage(error.message));
    this.print(`${error.message}\n`);
  }

  /** `messages` is what the assembler said. */
  private show(result: Result, messages = ""): void {
    const item = this.suite.tests.get(result.name);
    if (!item) return;
    this.shown.set(result.name, result.verdict);
    const points = `${pointsText(result.score)}/${pointsText(this.tests.get(result.name)?.points ?? 0)}`;
    const summary = result.summary && `      ${result.summary}\n`;
    this.print(`${passed(result) ? "PASS" : "FAIL"}  ${points}  ${result.name}\n${summary}`, item);
    if (passed(result)) return this.run.passed(item);
    if (result.ran) this.suite.failures.add(result.name);
    if (result.verdict === "assembly-error") this.run.errored(item, this.assemblyError(result, messages));
    else this.run.failed(item, this.explain(result, item));
  }

  /** The feedback, and if two texts were compared, their difference. Both stand at the first line that it names. */
  private explain(
    { name, summary, notes = [], expected, actual }: Result,
    item: vscode.TestItem,
  ): vscode.TestMessage[] {
    const places = notes.flatMap(({ place }) => place ?? []);
    const place = places.find(({ path }) => !path.startsWith(join(this.suite.folder, "tests") + sep)) ?? places[0];
    const location = place ? locationOf(place) : item.range && new vscode.Location(this.suite.file, item.range);
    const paragraphs = [summary, this.tests.get(name)?.description.trimEnd(), notes.map(({ text }) => text).join("")];
    const feedback = messageAt(location, paragraphs.filter(Boolean).join("\n\n").trimEnd());
    if (expected === undefined || actual === undefined) return [feedback];
    return [feedback, Object.assign(vscode.TestMessage.diff(summary, expected, actual), { location })];
  }

  private assemblyError({ summary }: Result, messages: string): vscode.TestMessage {
    const [, name, line] = /^(\S.*?):(\d+):\d+: error: /m.exec(messages) ?? [];
    const location = name ? locationOf({ path: join(this.suite.folder, name), line: Number(line) }) : undefined;
    return messageAt(location, `${summary}\n\n${messages}`.trimEnd());
  }

  private showRules({ rules, tests }: Outcome): void {
    const kept = new Set(this.suite.rules.values());
    for (const rule of rules) {
      const item = this.suite.itemOfRule(rule);
      const text = `${rule.reason} (${describeCost(rule)})`;
      kept.delete(item);
      this.run.failed(item, messageAt(rule.place && locationOf(rule.place), text));
      this.print(`RULE  ${rule.name}: ${text}\n`, item);
    }
    // A program that never ran was not held to every rule.
    const tried = tests.some(({ ran }) => ran);
    for (const item of kept) {
      if (tried) this.run.passed(item);
      else this.run.skipped(item);
    }
  }

  /** The output is a terminal, which would obey an escape sequence in a test's name. */
  private print(text: string, item?: vscode.TestItem): void {
    this.run.appendOutput(text.replace(/[^\P{Cc}\n\t]/gu, "?").replaceAll("\n", "\r\n"), undefined, item);
  }
}
