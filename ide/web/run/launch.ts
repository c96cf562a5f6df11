/** Starting the program of the open file. */
import { effect, signal } from "@preact/signals";
import { hurryProblems } from "../editor/messages/diagnostics";
import { explainFirstError, problemCount } from "../editor/problems";
import { enginePath } from "../engine/paths";
import { firstToOpen, isSource } from "../projects/names";
import { edits, files, openName, projectId, settings } from "../projects/project";
import { usualSettings } from "../settings/table";
import { speed } from "../timeline/speed";
import { complain } from "../ui/notices";
import { showPane } from "../ui/panes";
import { Refusal } from "./adapter";
import { Run, run } from "./run";

/** The id of the error of a launch whose program does not assemble. */
const doesNotAssemble = 6;

/** The latest launch failed for mistakes in the source, and nothing has been edited since. */
export const hasMistakes = signal(false);

let dismissFailure = () => {};
let latestProgram = "";

/** It becomes the current run only when its program has been assembled. */
let latestLaunched: Run | undefined;

/** The open file, unless that is only data, such as what the program wrote. */
function fileToRun(): string {
  const open = openName.value ?? "";
  if (isSource(open)) return open;
  if (files.value.has(latestProgram)) return latestProgram;
  return firstToOpen([...files.value.keys()].filter(isSource)) ?? open;
}

/** False, once the user has been told why, if it could not start. */
export async function launch({ paused }: { paused: boolean }): Promise<boolean> {
  const { args = "", ...chosen } = settings.value;
  const program = fileToRun();
  dismissFailure();
  hasMistakes.value = false;
  if (!program) {
    dismissFailure = complain("there is no file to run");
    return false;
  }
  latestLaunched = new Run();
  try {
    await latestLaunched.launch({
      ...usualSettings,
      ...chosen,
      speed: speed.value ?? chosen.speed,
      program: enginePath(program),
      cwd: undefined, // these two might have come among the settings of a link
      noDebug: false,
      args: String(args).split(/\s+/).filter(Boolean),
      stopOnEntry: paused,
      console: "client",
      devices: "client",
      dialogs: true,
    });
    if (run.peek() !== latestLaunched) return false;
    latestProgram = program;
    showPane("console");
    return true;
  } catch (error) {
    closeRun();
    explainFailure(error);
    return false;
  }
}

function explainFailure(error: unknown): void {
  hasMistakes.value = error instanceof Refusal && error.response.body.error?.id === doesNotAssemble;
  if (hasMistakes.value) {
    hurryProblems();
    showPane("problems");
  }
  if (hasMistakes.value && problemCount.value > 0) explainFirstError();
  else dismissFailure = complain(error);
}

export function closeRun(): void {
  latestLaunched?.close();
  run.peek()?.close();
  run.value = undefined;
}

effect(() => {
  void [edits.value, projectId.value];
  hasMistakes.value = false;
  void run.peek()?.pause(); // it is no longer the program that the user sees
});

effect(() => {
  void projectId.value;
  latestProgram = "";
  dismissFailure();
  closeRun();
});
