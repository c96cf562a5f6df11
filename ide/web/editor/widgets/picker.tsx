import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { indexAfterKey } from "../../ui/arrows";
import { closePopup, Popup } from "./popup";

export interface Choice {
  label: string;
  detail?: string;
  nested?: boolean;
  choose: () => void;
}

interface PickerProps {
  label: string;
  choices: Choice[];

  /** One more, made of what has been typed. */
  choiceFor?: (typed: string) => Choice | undefined;
}

const mostShown = 500;

function matching({ choices, choiceFor }: PickerProps, typed: string): Choice[] {
  const wanted = typed.toLowerCase();
  const found = choices.filter(({ label }) => label.toLowerCase().includes(wanted));
  const isExact = ({ label }: Choice) => Number(label.toLowerCase() === wanted);
  found.sort((a, b) => isExact(b) - isExact(a));
  const made = choiceFor?.(typed);
  return made ? [made, ...found] : found;
}

/** A list that typing narrows. */
export function Picker(props: PickerProps): VNode {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [index, setIndex] = useState(0);
  const found = matching(props, typed.trim());
  const shown = found.slice(0, mostShown);
  useEffect(() => document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: "nearest" }), [id, index]);

  function choose(choice?: Choice): void {
    if (!choice) return;
    closePopup();
    choice.choose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") choose(shown[index]);
    else if (["ArrowUp", "ArrowDown"].includes(event.key))
      setIndex(indexAfterKey(event.key, "column", index, shown.length) || 0);
    else return;
    event.preventDefault();
  }

  return (
    <Popup label={props.label}>
      <input
        role="combobox"
        aria-label={props.label}
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={shown[index] && `${id}-${index}`}
        placeholder={props.label}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setIndex(0);
        }}
      />
      <ul
        id={id}
        role="listbox"
        aria-label={props.label}
        hidden={shown.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {shown.map((choice, i) => (
          <li
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === index}
            data-nested={choice.nested && !typed}
            onClick={() => choose(choice)}
          >
            <code>{choice.label}</code>
            <small>{choice.detail}</small>
          </li>
        ))}
      </ul>
      {found.length === 0 && typed && <p>Nothing matches.</p>}
      {found.length > shown.length && <p>Type to narrow the other {found.length - shown.length}.</p>}
    </Popup>
  );
}
