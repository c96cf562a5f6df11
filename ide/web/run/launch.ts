/** Starting the program of the open file. */
import { effect } from "@preact/signals";
import { enginePath } from "../engine/paths";
import { openName, projectId, settings } from "../projects/project";
import { usualSettings } from "../settings/table";
import { speed } from "../timeline/speed";
import { complain } from "../ui/notices";
import { showPane } from "../ui/panes";
import { Refusal } from "./adapter";
import { Run, run } from "./run";

/** The id of the error of a launch whose program does not assemble. */
const doesNotAssemble = 6;

let dismissFailure = () => {};

/** False, once the user has been told why, if it could not start. */
export async function launch({ paused }: { paused: boolean }): Promise<boolean> {
  const { args = "", ...chosen } = settings.value;
  dismissFailure();
  try {
    await new Run().launch({
      ...usualSettings,
      ...chosen,
      speed: speed.value ?? chosen.speed,
      program: enginePath(openName.value ?? ""),
      args: String(args).split(/\s+/).filter(Boolean),
      stopOnEntry: paused,
      console: "client",
      devices: "client",
      dialogs: true,
    });
    showPane("console");
    return true;
  } catch (error) {
    closeRun();
    if (error instanceof Refusal && error.response.body.error?.id === doesNotAssemble) showPane("problems");
    dismissFailure = complain(error);
    return false;
  }
}

export function closeRun(): void {
  run.peek()?.close();
  run.value = undefined;
}

effect(() => {
  void projectId.value;
  closeRun();
});
