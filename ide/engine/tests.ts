/** Listing and running the tests of a folder, for both front ends. docs/protocol.md has the messages. */
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Client, Server } from "./server";

export const assignmentFile = "assignment.yaml";

/** The line and the column count from 1. */
export interface Place {
  path: string;
  line: number;
  column: number;
}

export interface Test {
  name: string;
  section: string;
  description: string;
  points: number;
  extraCredit: boolean;

  /** In the assignment's file. */
  line: number;
}

export interface Assignment {
  name: string;
  points: number;
  tests: Test[];
  caveats: string;
  settings: Record<string, string>;
}

export interface Note {
  text: string;
  place?: Place;
}

export interface Result {
  name: string;
  verdict: string;
  score: number;
  summary: string;
  ran: boolean;
  notes?: Note[];
  expected?: string;
  actual?: string;
}

export interface BrokenRule {
  name: string;
  section: string;
  reason: string;
  deduction: number;
  dealbreaker: boolean;
  place?: Place;
}

export interface Outcome {
  score: number;
  tests: Result[];
  rules: BrokenRule[];
  problem: string;
  notes: string;
  messages: string;
}

/** Starts a debug adapter. Each request here gets one of its own, so that it can be given up at any time. */
export type Start = (client: Client) => Server;

export interface Progress {
  listed(assignment: Assignment): void;

  /** A rule may yet void the result. */
  testEnded(result: Result): void;
}

/** The assignment cannot be used. The message is a phrase, after PATH:LINE: if it has a line. */
export class Mistake extends Error {}

/** It rejects with a Mistake, or with a plain Error if it is given up or the adapter dies. */
export function listTests(start: Start, folder: string, signal?: AbortSignal): Promise<Assignment> {
  return converse(start, { command: "phobos/tests", folder, signal }, (name, body) =>
    name === "phobos/tests" ? (body as Assignment) : undefined,
  );
}

/** It rejects as `listTests` does. The results of the outcome have the notes that came before. */
export function runTests(start: Start, folder: string, progress: Progress, signal: AbortSignal): Promise<Outcome> {
  const heard = new Map<string, Result>();
  const withNotes = (last: Result): Result => {
    const first = heard.get(last.name);
    return first?.verdict === last.verdict ? { ...first, ...last } : last;
  };
  return converse(start, { command: "phobos/runTests", folder, signal }, (name, body) => {
    if (name === "phobos/runTests") {
      progress.listed(body as Assignment);
    } else if (name === "phobos/testEnded") {
      const result = body as Result;
      heard.set(result.name, result);
      progress.testEnded(result);
    } else if (name === "phobos/testsEnded") {
      const outcome = body as Outcome;
      return { ...outcome, tests: outcome.tests.map(withNotes) };
    }
    return undefined;
  });
}

interface Question {
  command: string;
  folder: string;
  signal?: AbortSignal;
}

/** Gives each response and event to `hear`, until that has the answer. */
function converse<Answer>(
  start: Start,
  { command, folder, signal }: Question,
  hear: (name: string, body: unknown) => Answer | undefined,
): Promise<Answer> {
  let server: Server | undefined;
  const answered = new Promise<Answer>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => {
      server?.stop();
      reject(new Error("the tests were stopped"));
    });
    server = start({
      receive(received) {
        const message = received as DebugProtocol.Event | DebugProtocol.Response;
        if ("success" in message && !message.success) return reject(new Mistake(causeOf(message)));
        const answer = hear("event" in message ? message.event : message.command, message.body);
        if (answer) resolve(answer);
      },
      ended: (failure) => reject(new Error(failure ?? "the tests ended too soon")),
    });
    server.receive({ seq: 1, type: "request", command: "initialize", arguments: { adapterID: "phobos" } });
    server.receive({ seq: 2, type: "request", command, arguments: { folder } });
  });
  return answered.finally(() => server?.stop());
}

/** Why the adapter refused a request, as a phrase. */
export function causeOf(response: DebugProtocol.Response): string {
  return (response as DebugProtocol.ErrorResponse).body?.error?.variables?.cause ?? response.message ?? "";
}

export function passed(result: Result): boolean {
  return result.verdict === "pass";
}

/** The tests of each section, in their order. A section may have no name. */
export function bySection(tests: readonly Test[]): Map<string, Test[]> {
  const sections = new Map<string, Test[]>();
  for (const test of tests) {
    if (!sections.has(test.section)) sections.set(test.section, []);
    sections.get(test.section)?.push(test);
  }
  return sections;
}

/** Points as feedback writes them, without the noise that adding fractions leaves. */
export function pointsText(points: number): string {
  return String(Number(points.toFixed(2)));
}

export function describePoints(points: number): string {
  return `${pointsText(points)} ${points === 1 ? "point" : "points"}`;
}

export function describeCost({ dealbreaker, deduction, section }: BrokenRule): string {
  if (dealbreaker) return section ? `no points for ${section}` : "no points";
  return deduction > 0 ? `costs ${describePoints(deduction)}` : "only a warning";
}

/** Such as "3 of 4 tests passed, for 5 of 7 points". */
export function describeOutcome({ points }: Assignment, { tests, score }: Outcome): string {
  const count = `${tests.filter(passed).length} of ${tests.length} ${tests.length === 1 ? "test" : "tests"}`;
  return `${count} passed, for ${pointsText(score)} of ${describePoints(points)}`;
}
