/** Whether the work is being saved: a quiet sign while it is, and a banner while it is not. */
import "./storage.css";
import { Check, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { downloadEverything } from "../saving";
import { type StorageProblem, storageProblem } from "../storage/database";
import { closeDialog, dialog } from "./dialogs";
import { RecentlyDeleted } from "./lists";

const CAUSES: Record<StorageProblem, string> = {
  full: "The browser's storage is full. Make room on the disk, and saving starts again.",
  blocked: "The browser does not let this page store anything.",
  later:
    "A later version of phobos has stored projects here. They are untouched: open them with the newer phobos.html.",
};

function DownloadButton(): VNode {
  return <Button onClick={() => void downloadEverything()}>Download my work</Button>;
}

export function StorageBanner(): VNode | null {
  const problem = storageProblem.value;
  if (!problem) return null;
  return (
    <section class="storage-banner" aria-label="Storage">
      <TriangleAlert aria-hidden="true" />
      <p role="alert">
        <b>Your changes are not being saved.</b> {CAUSES[problem]}
      </p>
      {problem === "full" && <Button onClick={() => (dialog.value = <RecentlyDeleted />)}>Recently deleted…</Button>}
      <DownloadButton />
    </section>
  );
}

export function SavedSign(): VNode {
  const problem = storageProblem.value;
  return (
    <Button
      kind="quiet"
      class={problem ? "storage-sign storage-sign-failing" : "storage-sign"}
      icon={problem ? TriangleAlert : Check}
      onClick={() => (dialog.value = <WhereWorkIs />)}
    >
      {problem ? "Not saved" : "Saved in this browser"}
    </Button>
  );
}

function WhereWorkIs(): VNode {
  const problem = storageProblem.value;
  return (
    <Dialog title="Where your work is kept" onClose={closeDialog} actions={<DownloadButton />}>
      <p class="projects-text">
        Your projects are saved as you type, in this browser on this computer. Nothing is uploaded.
      </p>
      <p class="projects-text">
        Clearing the browser's data, closing a private window or signing out of a shared computer can erase them, so
        download what you cannot afford to lose.
      </p>
      {location.protocol === "file:" && (
        <p class="projects-text">Firefox finds them only while this page's file keeps its name and its folder.</p>
      )}
      {problem && <p class="projects-warning">Nothing is being saved now. {CAUSES[problem]}</p>}
    </Dialog>
  );
}
