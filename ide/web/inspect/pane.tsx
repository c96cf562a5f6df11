/** What the panes that show the machine have in common. */
import "./pane.css";
import { History, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { reveal } from "../editor/reveal";
import { nameOfEnginePath } from "../engine/paths";
import { openName } from "../projects/project";
import { stepIn } from "../run/commands";
import { Button } from "../ui/button";
import { Empty } from "../ui/empty";
import { preference } from "../ui/preference";
import { BaseMenu } from "./base";
import type { Line } from "./records";

/** The hint goes once the user has followed it. */
export const knowsOrigins = preference("knowsOrigins", false);

export function Pane({ tools, children }: { tools?: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="inspect">
      <div class="inspect-bar">
        <div class="inspect-tools">{tools}</div>
        <BaseMenu />
      </div>
      {children}
      {!knowsOrigins.value && (
        <p class="inspect-hint">
          <History aria-hidden="true" /> Choose any value to see where it came from.
        </p>
      )}
    </div>
  );
}

export function NoRun({ icon, children }: { icon: LucideIcon; children: ComponentChildren }): VNode {
  return (
    <Empty icon={icon}>
      <p class="inspect-idle">{children}</p>
      <Button onClick={stepIn}>Start at the first line</Button>
    </Empty>
  );
}

interface SwitchProps {
  label: string;
  choices: { name: string; count?: number }[];
  chosen: string;
  onChoose: (name: string) => void;
}

export function Switch({ label, choices, chosen, onChoose }: SwitchProps): VNode {
  return (
    <div class="inspect-switch" role="group" aria-label={label}>
      {choices.map(({ name, count }) => (
        <Button key={name} kind="quiet" aria-pressed={name === chosen} onClick={() => onChoose(name)}>
          {name}
          {count ? <span class="inspect-count">{count.toLocaleString("en")}</span> : null}
        </Button>
      ))}
    </div>
  );
}

/** The file is named only if it is not the open one. */
export function nameOfLine({ source, line }: Line): string {
  return nameOfEnginePath(source.path) === openName.value ? `line ${line}` : `${source.name}:${line}`;
}

export function revealLine({ source, line }: Line): void {
  const name = nameOfEnginePath(source.path);
  if (name !== undefined) reveal(name, line);
}

/** A link that is one of the stops of an ArrowKeys. */
export function StopLink({ onClick, children }: { onClick: () => void; children: ComponentChildren }): VNode {
  return (
    <button type="button" class="link" data-stop tabIndex={-1} onClick={onClick}>
      {children}
    </button>
  );
}

export function LineLink({ line }: { line: Line }): VNode {
  return <StopLink onClick={() => revealLine(line)}>{nameOfLine(line)}</StopLink>;
}
