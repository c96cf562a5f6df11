/** What projects put in the bar at the top. */
import {
  Binary,
  Copy,
  Download,
  FileArchive,
  FileUp,
  FolderClosed,
  FolderOpen,
  FolderPlus,
  History,
  Link,
  List,
  Pencil,
  Save,
  Trash2,
} from "lucide-preact";
import type { VNode } from "preact";
import { assignmentFile } from "../../engine/tests";
import { DumpDialog } from "../inspect/dump";
import { Menu, type MenuItem } from "../ui/menu";
import { shortcut } from "../ui/shortcuts";
import { currentContents, fileNames, openName, projectId, projectName } from "./current";
import { type Example, examples } from "./examples";
import { createProject, deleteProject, openContents, openProject, projects } from "./library";
import { openLink, pickFiles, pickFolder } from "./opening";
import { downloadZip, saveOpenFile } from "./saving";
import { closeDialog, dialog } from "./views/dialogs";
import { DropTarget } from "./views/drop";
import { askToHandIn } from "./views/hand_in";
import { AllProjects, RecentlyDeleted } from "./views/lists";
import { askForNewProject, askToRenameProject } from "./views/naming";
import { ask } from "./views/question";

export { ShareButton } from "./views/share";
export { StorageBanner } from "./views/storage";

/** With more, the menu would not fit on a laptop's screen. */
const MOST_RECENT = 4;

shortcut("Ctrl+S", () => void saveOpenFile(), "Save the open file on your computer");
shortcut("Ctrl+O", () => void pickFiles(), "Open files or a ZIP");

export function ProjectMenu(): VNode {
  const items: MenuItem[] = [
    ...otherProjects(),
    { label: "New project…", icon: FolderPlus, action: askForNewProject },
    { label: "Open files or a ZIP…", icon: FileUp, key: "Ctrl+O", action: () => void pickFiles() },
    { label: "Open a folder…", icon: FolderOpen, action: () => void pickFolder() },
    { label: "Open a link…", icon: Link, action: askForLink },
    "separator",
    {
      label: "Save the open file as…",
      icon: Save,
      disabled: !openName.value,
      action: () => void saveOpenFile({ elsewhere: true }),
    },
    { label: "Download as a ZIP", icon: FileArchive, action: () => void downloadZip() },
    ...(fileNames.value.includes(assignmentFile) ? [{ label: "Hand in…", icon: Download, action: askToHandIn }] : []),
    { label: "Export memory dump…", icon: Binary, action: () => (dialog.value = <DumpDialog onClose={closeDialog} />) },
    "separator",
    { label: "Rename project…", icon: Pencil, action: askToRenameProject },
    {
      label: "Duplicate project",
      icon: Copy,
      action: () => void createProject({ ...currentContents(), name: `${projectName.value} copy` }),
    },
    { label: "Delete project", icon: Trash2, action: () => void deleteProject() },
    { label: "Recently deleted…", icon: History, action: () => (dialog.value = <RecentlyDeleted />) },
  ];
  return (
    <>
      <Menu label={projectName.value} icon={FolderOpen} items={items} />
      {dialog.value}
      <DropTarget />
    </>
  );
}

export function ExamplesMenu(): VNode {
  const items = Object.entries(examples).flatMap(([heading, group]) => [{ heading }, ...group.map(exampleItem)]);
  // Unlike the project's name, this label is never shortened.
  return (
    <div style={{ flex: "none" }}>
      <Menu label="Examples" items={items} />
    </div>
  );
}

function exampleItem(example: Example): MenuItem {
  const { name, icon, description } = example;
  return { label: name, icon, detail: description, action: () => void openContents(example, { example: true }) };
}

function otherProjects(): MenuItem[] {
  const others = projects.value.filter(({ id }) => id !== projectId.value);
  if (others.length === 0) return [];
  const items = others
    .slice(0, MOST_RECENT)
    .map(({ id, name }): MenuItem => ({ label: name, icon: FolderClosed, action: () => void openProject(id) }));
  if (others.length > MOST_RECENT)
    items.push({ label: "All projects…", icon: List, action: () => (dialog.value = <AllProjects />) });
  return [{ heading: "Switch to" }, ...items, "separator"];
}

function askForLink(): void {
  ask({
    title: "Open a link",
    label: "Link",
    verb: "Open",
    hint: "Paste a link that was made with Share. It opens as a project of its own.",
    answer: (link) => void openLink(link),
  });
}
