import { effect } from "@preact/signals";
import { complain } from "../ui/notices";
import { edits, projectId, projectName, storeAgain } from "./current";
import { eraseExpired, followOtherTabs, openLatest, readList, rememberVisits } from "./library";
import { openLink } from "./opening";
import { allStored, onStorageChange, openStorage, storageProblem } from "./storage/database";
import { holdsProject } from "./transfer/link";

/** Opens the link's project, the last one or the first. */
export async function start(): Promise<void> {
  await openStorage();
  await readList().catch(complain);
  await followAddress();
  if (!projectId.peek()) await openLatest();

  rememberVisits();
  onStorageChange(oneAtATime(followOtherTabs));
  addEventListener("hashchange", () => void followAddress());
  effect(() => void (document.title = `${projectName.value} – phobos`));
  guardWork();
  eraseExpired().catch(complain);
}

/** Afterwards the link leaves the address, so that a reload comes back to the project with its edits. */
async function followAddress(): Promise<void> {
  if (!holdsProject(location.hash)) return;
  await openLink(location.hash);
  history.replaceState({ project: projectId.peek() }, "", location.href.split("#")[0]);
}

function guardWork(): void {
  // Without the database, a project that the user leaves can be read back only from the outbox.
  storageProblem.subscribe((problem) => {
    if (problem === "blocked" || problem === "later") storeAgain();
  });

  const atStart = edits.peek();
  addEventListener("beforeunload", (event) => {
    if (storageProblem.peek() && !allStored.peek() && edits.peek() > atStart) event.preventDefault();
  });

  // This asks the browser not to clear the work when the disk fills. Firefox would put it to the user.
  if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist().catch(() => false);
}

/** Calls that come while the task runs make it run once more. */
function oneAtATime(task: () => Promise<void>): () => void {
  let queue = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    queue = queue.then(async () => {
      waiting = false;
      await task().catch(complain);
    });
  };
}
