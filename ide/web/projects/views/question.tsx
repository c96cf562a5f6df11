/** A dialog that asks for one line of text, such as a name. */
import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { closeDialog, dialog } from "./dialogs";

interface Question {
  title: string;
  label: string;

  /** On the button. */
  verb: string;
  hint?: string;
  value?: string;

  /** The part of `value` that typing replaces; all of it by default. */
  selected?: [start: number, end: number];
  longest?: number;

  /** Why an answer will not do, if it will not. */
  check?: (answer: string) => string | undefined;
  answer: (answer: string) => void;
}

export function ask(question: Question): void {
  dialog.value = <QuestionDialog {...question} />;
}

function QuestionDialog({ title, label, verb, hint, value = "", selected, longest, check, answer }: Question): VNode {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [mistake, setMistake] = useState<string>();

  useLayoutEffect(() => field.current?.setSelectionRange(...(selected ?? [0, value.length])), []);

  function submit(): void {
    const typed = field.current?.value.trim() ?? "";
    const found = typed ? check?.(typed) : `The ${label.toLowerCase()} cannot be empty.`;
    setMistake(found);
    if (found) return field.current?.focus();
    closeDialog();
    // The dialog gives the focus back as it closes, and only then can the answer move it.
    setTimeout(() => answer(typed));
  }

  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button kind="primary" type="submit">
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={closeDialog} onSubmit={submit} actions={actions}>
      <label class="projects-field">
        {label}
        <input
          ref={field}
          defaultValue={value}
          maxLength={longest}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          aria-invalid={mistake !== undefined}
          aria-describedby={id}
          onInput={() => setMistake(undefined)}
        />
      </label>
      <p id={id} class={mistake ? "projects-mistake" : "projects-hint"} aria-live="polite">
        {mistake ?? hint}
      </p>
    </Dialog>
  );
}
