/** The dialogs that list all projects, and what was deleted. */
import { File, Folder, FolderClosed, type LucideIcon, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, IconButton } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Empty } from "../../ui/empty";
import { complain } from "../../ui/notices";
import { restoreFiles } from "../changes";
import { countOf } from "../contents";
import { projectId } from "../current";
import { DAYS_KEPT, deletedProjects, eraseProject, openProject, projects, restoreProject } from "../library";
import { downloadEverything } from "../saving";
import { erase, read } from "../storage/database";
import type { DeletedFiles } from "../storage/records";
import { closeDialog } from "./dialogs";

interface Deleted {
  key: string;
  icon: LucideIcon;
  label: string;
  what: string;
  time: number;
  restore: () => Promise<void>;
  erase: () => Promise<void>;
}

const REASONS = { deleted: "deleted", replaced: "replaced", overwritten: "overwritten by the program" };

export function AllProjects(): VNode {
  const actions = <Button onClick={() => void downloadEverything()}>Download all as a ZIP</Button>;
  return (
    <Dialog title="All projects" onClose={closeDialog} actions={actions}>
      <ul class="projects-list">
        {projects.value.map(({ id, name, visited }) => (
          <li key={id}>
            <FolderClosed aria-hidden="true" />
            <div>
              {name}
              <small>{id === projectId.value ? "Open now" : `Opened ${ago(visited)}`}</small>
            </div>
            <Button aria-label={`Open ${name}`} onClick={() => void openProject(id).then(closeDialog)}>
              Open
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function RecentlyDeleted(): VNode {
  const [list, setList] = useState<Deleted[]>();
  const [doomed, setDoomed] = useState<string>();
  const load = () => listDeleted().then(setList, complain);
  useEffect(() => void load(), []);

  return (
    <Dialog title="Recently deleted" onClose={closeDialog}>
      {list?.length === 0 ? (
        <Empty icon={Trash2}>
          Nothing is here. Files and projects that you delete or replace can be restored for {DAYS_KEPT} days.
        </Empty>
      ) : (
        <p class="projects-text">These can be restored for {DAYS_KEPT} days.</p>
      )}
      <ul class="projects-list">
        {list?.map(({ key, icon: Icon, label, what, time, restore, erase }) => (
          <li key={key}>
            <Icon aria-hidden="true" />
            <div>
              {label}
              <small>{key === doomed ? "This cannot be undone." : `${what} ${ago(time)}`}</small>
            </div>
            {key === doomed ? (
              <Button kind="danger" onClick={() => void erase().then(load, complain)}>
                Delete for good
              </Button>
            ) : (
              <Button aria-label={`Restore ${label}`} onClick={() => void restore().then(closeDialog, complain)}>
                Restore
              </Button>
            )}
            <IconButton
              icon={Trash2}
              label={`Delete ${label} for good…`}
              aria-pressed={key === doomed}
              onClick={() => setDoomed(key === doomed ? undefined : key)}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** The latest comes first. A deleted project's own deleted files come back with it. */
async function listDeleted(): Promise<Deleted[]> {
  const list: Deleted[] = deletedProjects.peek().map(({ id, name, deleted = 0 }) => ({
    key: id,
    icon: FolderClosed,
    label: name,
    what: "Project, deleted",
    time: deleted,
    restore: () => restoreProject(id),
    erase: () => eraseProject(id),
  }));
  for (const project of projects.peek()) {
    for (const [key, { label, reason, time, files }] of await read<DeletedFiles>(`deleted/${project.id}/`)) {
      const icon = label === files[0]?.name ? File : Folder;
      list.push({
        key,
        icon,
        label,
        what: `In ${project.name}, ${REASONS[reason]}`,
        time,
        restore: () => restoreFiles(key),
        erase: () => erase([key]),
      });
    }
  }
  return list.sort((a, b) => b.time - a.time);
}

function ago(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${countOf(minutes, "minute")} ago`;
  if (minutes < 24 * 60) return `${countOf(Math.floor(minutes / 60), "hour")} ago`;
  return `${countOf(Math.floor(minutes / (24 * 60)), "day")} ago`;
}
