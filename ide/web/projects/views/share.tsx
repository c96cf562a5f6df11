import { Link } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { complain, notify } from "../../ui/notices";
import { whileBusy } from "../busy";
import { countOf } from "../contents";
import { currentContents } from "../current";
import { downloadZip } from "../saving";
import { writeLink } from "../transfer/link";
import { closeDialog, dialog } from "./dialogs";

/** Discord's limit for a message, and about the least at which others begin to cut. */
const SAFE_LENGTH = 2000;

export function ShareButton(): VNode {
  return (
    <Button
      kind="quiet"
      icon={Link}
      title="Copy a link that holds this project"
      onClick={() => void share().catch(complain)}
    >
      Share
    </Button>
  );
}

/** A dialog opens only if there is more to say than that the link was copied. */
async function share(): Promise<void> {
  const link = await whileBusy("Making the link…", writeLink(currentContents()));
  const copied = link !== undefined && (await copy(link));
  if (copied && link.length <= SAFE_LENGTH && !isOnDisk())
    notify("Link copied. Whoever opens it gets a copy of the project as it is now.");
  else dialog.value = link ? <LinkDialog link={link} copied={copied} /> : <TooLargeDialog />;
}

function isOnDisk(): boolean {
  return location.protocol === "file:";
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

function ZipButton(): VNode {
  return <Button onClick={() => void downloadZip().then(closeDialog)}>Download as a ZIP</Button>;
}

function LinkDialog({ link, copied }: { link: string; copied: boolean }): VNode {
  const actions = (
    <>
      <ZipButton />
      <Button kind="primary" onClick={closeDialog}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title={copied ? "Link copied" : "Copy this link"} onClose={closeDialog} actions={actions}>
      <p class="projects-text">The link holds a copy of the project as it is now. Nothing is uploaded.</p>
      <label class="projects-field">
        <span class="unseen">Link</span>
        <input readOnly value={link} onFocus={selectFromStart} />
      </label>
      {isOnDisk() && (
        <p class="projects-warning">
          This page is a file on your computer, so a click on the link will not work for others. They can paste it into{" "}
          <b>Open a link…</b> in the project menu of their own phobos.
        </p>
      )}
      {link.length > SAFE_LENGTH && (
        <p class="projects-warning">
          It has {countOf(link.length, "character")}, and mail or chat may cut it short. A ZIP is safer there.
        </p>
      )}
    </Dialog>
  );
}

function selectFromStart({ currentTarget: field }: { currentTarget: HTMLInputElement }): void {
  field.select();
  requestAnimationFrame(() => (field.scrollLeft = 0));
}

function TooLargeDialog(): VNode {
  return (
    <Dialog title="Too large for a link" onClose={closeDialog} actions={<ZipButton />}>
      <p class="projects-text">
        This project does not fit in an address. Send it as a ZIP, which opens when it is dropped on the page.
      </p>
    </Dialog>
  );
}
