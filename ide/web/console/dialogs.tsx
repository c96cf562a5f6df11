/** The dialog boxes that a program opens with a syscall. */
import "./dialogs.css";
import { CircleQuestionMark, CircleX, Info, Pause, TriangleAlert, type LucideIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { run, type Run } from "../run/run";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { complain } from "../ui/notices";
import { wanted, type DialogKind, type WantedDialog } from "./wanted";

const looks: Record<DialogKind, { title: string; icon?: LucideIcon }> = {
  confirm: { title: "Your program asks", icon: CircleQuestionMark },
  input: { title: "Your program asks", icon: CircleQuestionMark },
  question: { title: "Your program asks", icon: CircleQuestionMark },
  error: { title: "Your program reports an error", icon: CircleX },
  warning: { title: "Your program warns", icon: TriangleAlert },
  information: { title: "Your program says", icon: Info },
  plain: { title: "Your program says" },
};

function OpenDialog({ current, asked: { dialog: kind, text } }: { current: Run; asked: WantedDialog }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const { title, icon: Icon } = looks[kind];
  const isQuestion = kind === "confirm" || kind === "input";

  function answer(button: "ok" | "yes" | "no" | "cancel" | "close"): void {
    wanted.value = undefined;
    current.request("phobos/answer", { button, text: field.current?.value }).catch(complain);
  }

  // The dialog covers the buttons of the run, and the program may never stop opening them.
  const actions = (
    <>
      <Button kind="quiet" icon={Pause} class="program-dialog-pause" onClick={() => void current.pause()}>
        Pause the program
      </Button>
      <Button kind="primary" type="submit" autofocus={kind !== "input"} aria-describedby="program-dialog-text">
        {kind === "confirm" ? "Yes" : "OK"}
      </Button>
      {kind === "confirm" && <Button onClick={() => answer("no")}>No</Button>}
      {isQuestion && <Button onClick={() => answer("cancel")}>Cancel</Button>}
    </>
  );

  return (
    <Dialog
      title={title}
      actions={actions}
      onSubmit={() => answer(kind === "confirm" ? "yes" : "ok")}
      onClose={() => answer("close")}
    >
      <div class="program-dialog" data-kind={kind}>
        {Icon && <Icon aria-hidden="true" />}
        <div>
          <p id="program-dialog-text">{text}</p>
          {kind === "input" && (
            <input
              ref={field}
              autofocus
              aria-label="Answer"
              aria-describedby="program-dialog-text"
              autocapitalize="off"
              autocomplete="off"
              spellcheck={false}
            />
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function ProgramDialog(): VNode | null {
  const asked = wanted.value;
  const key = useMemo(() => Symbol(), [asked]); // each dialog starts afresh
  if (!run.value || asked?.kind !== "dialog") return null;
  return <OpenDialog key={key} current={run.value} asked={asked} />;
}
