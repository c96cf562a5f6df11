/** The open project's assignment, as the engine reads it. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { assignmentFile, listTests, type Assignment } from "../../engine/tests";
import { connect } from "../engine/connect";
import { projectFolder, withProjectNames } from "../engine/paths";
import { isHandout } from "../projects/handout";
import { files, projectId, type Settings } from "../projects/project";

/** Neither is there while the file is first being read. */
export interface Listing {
  assignment?: Assignment;
  mistake?: string;
}

/** The file is wrong for most of the time that it is being typed, so it is read in a pause. */
const pauseMs = 500;

export const hasAssignment = computed(() => isHandout(files.value));

export const listing = signal<Listing>({});

/** The assignment's options, with flags as the settings' form has them. */
export const assignmentSettings = computed((): Settings => {
  const flags: Partial<Settings> = { true: true, false: false };
  const options = Object.entries(listing.value.assignment?.settings ?? {});
  return Object.fromEntries(options.map(([name, text]) => [name, flags[text] ?? text]));
});

/** Its identity is kept while it says the same, so that nothing is drawn or checked again. */
export function showListing(next: Listing): void {
  if (JSON.stringify(next) !== JSON.stringify(listing.peek())) listing.value = next;
}

let timer: ReturnType<typeof setTimeout> | undefined;
let reader = new AbortController();
let reading = Promise.resolve();

function stopReading(): void {
  clearTimeout(timer);
  timer = undefined;
  reader.abort();
}

function read(): void {
  stopReading();
  const { signal } = (reader = new AbortController());
  reading = listTests((client) => connect("dap", client), projectFolder, signal).then(
    (assignment) => showListing({ assignment }),
    ({ message }: Error) => void (signal.aborted || showListing({ mistake: withProjectNames(message) })),
  );
}

/** Fulfilled once `listing` is that of the files as they now are. */
export async function assignmentIsRead(): Promise<void> {
  for (let awaited; timer || awaited !== reading;) {
    if (timer) read();
    await (awaited = reading);
  }
}

/** The cure of a mistake may lie in any file, and so may its cause if files come or go. */
function mayDiffer(before: ReadonlyMap<string, Uint8Array>, now: typeof before): boolean {
  if (!listing.peek().assignment || before.get(assignmentFile) !== now.get(assignmentFile)) return true;
  return before.size !== now.size || [...before.keys()].some((name) => !now.has(name));
}

let followed = { id: "", files: files.peek() };

effect(() => {
  const before = followed;
  followed = { id: projectId.value, files: files.value };
  untracked(() => {
    if (followed.id !== before.id || !isHandout(before.files) || !hasAssignment.value) {
      stopReading();
      showListing({});
      if (hasAssignment.value) read();
    } else if (mayDiffer(before.files, followed.files)) {
      clearTimeout(timer);
      timer = setTimeout(read, pauseMs);
    }
  });
});
