import "./memory.css";
import { Database, MapPin } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { run } from "../run/run";
import { Menu } from "../ui/menu";
import { preference } from "../ui/preference";
import { useView } from "./base";
import { Grid } from "./grid";
import { Labels } from "./labels";
import { goTo, gridLocation, memoryView } from "./memory_place";
import { NoRun, Pane, Switch } from "./pane";
import type { Location, Mark } from "./records";
import { capitalised, hex } from "./wording";

type Landmark = Location & Mark;

const gridUnit = preference("gridUnit", "Words");

export function MemoryPane(): VNode {
  if (!run.value) return <NoRun icon={Database}>The program's data appears here when it runs.</NoRun>;
  const view = memoryView.value;
  const choices = [{ name: "Labels" }, { name: "Grid" }];
  return (
    <Pane
      tools={<Switch label="Memory" choices={choices} chosen={view} onChoose={(name) => (memoryView.value = name)} />}
    >
      {view === "Grid" ? <GridWithTools /> : <Labels />}
    </Pane>
  );
}

function GridWithTools(): VNode {
  const landmarks = useView<{ landmarks: Landmark[] }>("phobos/landmarks").value?.landmarks ?? [];
  const [error, setError] = useState("");

  // A setting may have given this run another memory map.
  const known = landmarks.some(({ first }) => first === gridLocation.value?.first);
  if (!known && landmarks[0] && gridLocation.peek()?.first !== landmarks[0].first) gridLocation.value = landmarks[0];

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const where = (event.currentTarget as HTMLFormElement).querySelector("input")?.value.trim();
    if (where) goTo(where).catch((cause: Error) => setError(cause.message));
  }

  const places = landmarks.map((landmark) => ({
    label: landmark.name,
    key: hex(landmark.address),
    action: () => (gridLocation.value = { ...landmark }),
  }));
  const units = [{ name: "Words" }, { name: "Bytes" }];
  return (
    <>
      <form class="memory-tools" onSubmit={onSubmit}>
        <input
          aria-label="Go to a label, address or register"
          placeholder="Label or address"
          aria-invalid={error !== ""}
          autocapitalize="off"
          enterkeyhint="go"
          spellcheck={false}
          onInput={() => setError("")}
        />
        <Menu label="Go to" icon={MapPin} items={places} />
        <Switch label="Cells" choices={units} chosen={gridUnit.value} onChoose={(name) => (gridUnit.value = name)} />
        {error && (
          <p class="inspect-error" role="alert">
            {capitalised(error)}
          </p>
        )}
      </form>
      {gridLocation.value && <Grid location={gridLocation.value} size={gridUnit.value === "Bytes" ? 1 : 4} />}
    </>
  );
}
