/** One setting's row of the form. */
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { summaryOf } from "../help/topics";
import type { Setting } from "./table";

type Value = boolean | string;

interface FieldProps {
  setting: Setting;
  value?: Value;
  onChange: (value: Value) => void;
}

export function Field(props: FieldProps): VNode {
  const { setting } = props;
  const id = useId();
  const help = `${setting.help.charAt(0).toUpperCase()}${setting.help.slice(1)}.`;
  return (
    <div class="settings-field">
      <div>
        <label id={`${id}-title`} for={setting.several ? undefined : id}>
          {setting.title}
        </label>
        <p id={`${id}-help`}>
          {help}
          {setting.wrong && <strong>This needs {setting.wanted}.</strong>}
        </p>
      </div>
      {setting.several ? several(props, id) : single(props, id)}
    </div>
  );
}

function single({ setting, value, onChange }: FieldProps, id: string): VNode {
  const shared = { id, "aria-describedby": `${id}-help`, "aria-invalid": setting.wrong };
  if (setting.flag) {
    const checked = String(value) === "true";
    return <input type="checkbox" {...shared} checked={checked} onInput={() => onChange(!checked)} />;
  }
  if (setting.choices) {
    return (
      <select
        {...shared}
        value={String(value ?? setting.default)}
        onInput={(event) => onChange(event.currentTarget.value)}
      >
        {setting.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  return (
    <input
      {...shared}
      value={String(value ?? "")}
      placeholder={setting.default}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

function several({ setting, value, onChange }: FieldProps, id: string): VNode {
  const choices = setting.choices ?? [];
  const chosen = String(value ?? "").split(/\s*,\s*/);
  const toggle = (choice: string) =>
    onChange(choices.filter((each) => chosen.includes(each) !== (each === choice)).join());
  return (
    <details class="settings-choices">
      <summary>{choices.filter((choice) => chosen.includes(choice)).join(", ") || "None chosen"}</summary>
      <div role="group" aria-labelledby={`${id}-title`}>
        {choices.map((choice) => (
          <label key={choice}>
            <input type="checkbox" checked={chosen.includes(choice)} onInput={() => toggle(choice)} />
            <span>
              {choice} <small>{summaryOf(choice)}</small>
            </span>
          </label>
        ))}
      </div>
    </details>
  );
}
