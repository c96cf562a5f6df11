/** The student's own files of a handout, to be downloaded for the course's site. */
import { Download, FileCode } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { fileCalled, files } from "../current";
import { studentsFiles } from "../handout";
import { compareNames } from "../names";
import { downloadFiles, downloadPath } from "../saving";
import { closeDialog, dialog } from "./dialogs";

export function askToHandIn(): void {
  dialog.value = <HandIn />;
}

function HandIn(): VNode {
  const own = studentsFiles(files.value).filter((name) => !fileCalled(name)?.byProgram);
  const actions = (
    <>
      <Button onClick={closeDialog}>Close</Button>
      <Button disabled={own.length === 0} onClick={() => void downloadFiles(own)}>
        Download as a ZIP
      </Button>
    </>
  );
  return (
    <Dialog title="Hand in your work" onClose={closeDialog} actions={actions}>
      <p class="projects-text">
        <b>This page sends nothing to your teacher.</b> Download your files, and then upload them where your course
        asks. The tests and your teacher's files are left out.
      </p>
      <ul class="projects-list" aria-label="Your files">
        {own.sort(compareNames).map((name) => (
          <li key={name}>
            <FileCode aria-hidden="true" />
            <div>{name}</div>
            <Button icon={Download} aria-label={`Download ${name}`} onClick={() => void downloadPath(name)}>
              Download
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
