/** The Bitmap Display's settings, with the choices of MARS's tool. Each change takes effect at once. */
import "./form.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Devices } from "./model";
import type { Display, DisplaySettings, Extent } from "./records";

type Choice = Pick<Display, "size" | "unit" | "base">;

const displaySides = [64, 128, 256, 512, 1024];
const unitSides = [1, 2, 4, 8, 16, 32];

const introductions = {
  none: "Choose the settings that you would in MARS.",
  guess: "No comment in the program gives these. This is a guess.",
  comment: "These come from the program's comment.",
  settings: "These are kept for later runs.",
};

function settingsOf({ size, unit, base }: Choice): DisplaySettings {
  return { bitmap: `${size.width}x${size.height}`, bitmap_unit: `${unit.width}x${unit.height}`, bitmap_base: base };
}

interface ExtentProps {
  name: string;
  value: Extent;
  usual: number[];
  onChange: (value: Extent) => void;
}

function ExtentField({ name, value, usual, onChange }: ExtentProps): VNode {
  const side = (which: keyof Extent) => (
    <select
      aria-label={`${name} ${which} in pixels`}
      value={value[which]}
      onChange={(event) => onChange({ ...value, [which]: Number(event.currentTarget.value) })}
    >
      {[...new Set([...usual, value[which]])]
        .sort((a, b) => a - b)
        .map((pixels) => (
          <option key={pixels} value={pixels}>
            {pixels}
          </option>
        ))}
    </select>
  );
  return (
    <div class="display-form-field">
      <span>{name}</span>
      {side("width")}×{side("height")}
    </div>
  );
}

function BaseField({
  value,
  bases,
  onChange,
}: {
  value: string;
  bases: Display["bases"];
  onChange: (base: string) => void;
}): VNode {
  return (
    <label class="display-form-field">
      <span>Base</span>
      <select aria-label="Base address" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries(bases).map(([name, address]) => (
          <option key={name} value={address}>
            {address} ({name})
          </option>
        ))}
        {!Object.values(bases).includes(value) && <option value={value}>{value}</option>}
      </select>
    </label>
  );
}

export function DisplayForm({ devices, display }: { devices: Devices; display: Display }): VNode {
  // What the user has chosen may be what the engine refuses, on the way to something that it takes.
  const [draft, setDraft] = useState<Choice>();
  const [problem, setProblem] = useState<string>();
  const choice = draft ?? display;

  async function apply(chosen: Choice | undefined): Promise<void> {
    setDraft(chosen);
    try {
      await devices.setDisplay(chosen ? settingsOf(chosen) : {});
      setProblem(undefined);
    } catch (error) {
      setProblem(`That cannot be shown: ${(error as Error).message}.`);
    }
  }

  function finish(event: Event): void {
    event.preventDefault();
    if (!draft && (display.source === "none" || display.source === "guess")) void apply(choice);
    devices.formIsOpen.value = false;
    devices.wantsFocus.value = true;
  }

  let introduction = introductions[display.source];
  if (draft && devices.host.status.value === "absent") introduction = "These will apply to the next run.";
  return (
    <form class="display-form" aria-label="Settings of the display" onSubmit={finish}>
      <p class={problem ? "display-form-problem" : ""} aria-live="polite">
        {problem ?? introduction}
      </p>
      <ExtentField
        name="Display"
        value={choice.size}
        usual={displaySides}
        onChange={(size) => void apply({ ...choice, size })}
      />
      <ExtentField
        name="Unit"
        value={choice.unit}
        usual={unitSides}
        onChange={(unit) => void apply({ ...choice, unit })}
      />
      <BaseField value={choice.base} bases={display.bases} onChange={(base) => void apply({ ...choice, base })} />
      <div class="display-form-buttons">
        {display.source === "settings" && (
          <button
            type="button"
            class="devices-button"
            title="Go by the program's comment, or a guess"
            onClick={() => void apply(undefined)}
          >
            Forget
          </button>
        )}
        <button type="submit" class="devices-button devices-primary">
          {display.source === "none" ? "Connect" : "Done"}
        </button>
      </div>
    </form>
  );
}
