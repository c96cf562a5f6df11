/** The registers and memory whose change stops a run. They last from run to run, until another project is opened. */
import { signal } from "@preact/signals";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { projectId } from "../projects/project";
import { preparations, run, type Run } from "../run/run";
import { complain } from "../ui/notices";

export interface DataBreakpoint {
  name: string;
  expression: string;
}

export const dataBreakpoints = signal<readonly DataBreakpoint[]>([]);

/** Why the current run has not set one, by its expression. */
export const dataBreakpointProblems = signal<ReadonlyMap<string, string>>(new Map());

projectId.subscribe(() => (dataBreakpoints.value = []));
preparations.push(send);

/** Each is looked up anew, since an edit of the program may have moved its label. */
async function send(current: Run | undefined): Promise<void> {
  if (!current) return;
  const wanted = dataBreakpoints.peek();
  const problems = new Map<string, string>();
  const breakpoints: DebugProtocol.DataBreakpoint[] = [];
  try {
    for (const { expression } of wanted) {
      type Info = DebugProtocol.DataBreakpointInfoResponse["body"];
      const { dataId, description } = await current.request<Info>("dataBreakpointInfo", { name: expression });
      if (dataId) breakpoints.push({ dataId, accessType: "write" });
      else problems.set(expression, description);
    }
    if (wanted !== dataBreakpoints.peek()) return;
    await current.request("setDataBreakpoints", { breakpoints });
    dataBreakpointProblems.value = problems;
  } catch (error) {
    if (current === run.peek()) complain(error);
  }
}

export function addDataBreakpoint(name: string, expression: string): Promise<void> {
  dataBreakpoints.value = [...dataBreakpoints.peek(), { name, expression }];
  return send(run.peek());
}

export function removeDataBreakpoint(expression: string): void {
  dataBreakpoints.value = dataBreakpoints.peek().filter((other) => other.expression !== expression);
  void send(run.peek());
}
