import "./registers.css";
import { signal } from "@preact/signals";
import { Cpu } from "lucide-preact";
import type { VNode } from "preact";
import { run } from "../run/run";
import { ArrowKeys } from "./arrow_keys";
import { base, useView } from "./base";
import { NoRun, Pane, Switch } from "./pane";
import type { Register, RegisterSet } from "./records";
import { Pointee, Value } from "./value";

const chosen = signal("");

export function RegistersPane(): VNode {
  const sets = useView<{ sets: RegisterSet[] }>("phobos/registers").value?.sets ?? [];
  const set = sets.find(({ name }) => name === chosen.value) ?? sets[0];
  if (!run.value) return <NoRun icon={Cpu}>The registers appear here when the program runs.</NoRun>;
  return (
    <Pane
      tools={
        <Switch label="Registers" choices={sets} chosen={set?.name ?? ""} onChoose={(name) => (chosen.value = name)} />
      }
    >
      <ArrowKeys label={`${set?.name ?? ""} registers`} class="inspect-body registers" data-base={base.value}>
        {set?.groups.map(({ title, registers }, index) => (
          <div key={`${set.name} ${index}`}>
            {title && <p class="inspect-heading">{title}</p>}
            <div class="registers-columns">{registers.map((register) => row(register))}</div>
          </div>
        ))}
      </ArrowKeys>
    </Pane>
  );
}

function row(register: Register): VNode {
  const { name, text, unused } = register;
  return (
    <Value key={name} cell={register} name={name} class={unused ? "registers-unused" : ""}>
      <span class="registers-name">{name}</span> <span class="registers-text">{text}</span> <Pointee cell={register} />
    </Value>
  );
}
