import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { closePopup, Popup } from "./popup";

interface PromptProps {
  label: string;
  value: string;
  action: string;
  hint?: string;

  /** What is wrong with the value as it stands. */
  refusal?: string;

  /** If it rejects, the prompt stays open and shows why. */
  submit: (text: string) => Promise<void> | void;
}

/** Asks for one line of text. */
export function Prompt({ label, value, action, hint, refusal: known, submit }: PromptProps): VNode {
  const id = useId();
  const [text, setText] = useState(value);
  const [refusal, setRefusal] = useState(known);

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    try {
      await submit(text.trim());
      closePopup();
    } catch (error) {
      setRefusal((error as Error).message);
    }
  }

  return (
    <Popup label={label}>
      <form class="popup-prompt" onSubmit={(event) => void onSubmit(event)}>
        <label for={id}>{label}</label>
        <input
          id={id}
          value={text}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button kind="primary" type="submit">
          {action}
        </Button>
        {refusal ? <p role="alert">{refusal}</p> : hint && <p>{hint}</p>}
      </form>
    </Popup>
  );
}
