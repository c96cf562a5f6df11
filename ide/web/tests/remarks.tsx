/** What a run of the tests found that belongs to no one test. */
import { CircleX, Info, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { describeCost, type BrokenRule, type Outcome } from "../../engine/tests";
import { withProjectNames } from "../engine/paths";
import { Feedback, Sentence } from "./feedback";

const icons = { error: CircleX, warning: TriangleAlert, note: Info };

interface RemarkProps {
  severity: keyof typeof icons;
  title: string;
  children: ComponentChildren;
}

export function Remark({ severity, title, children }: RemarkProps): VNode {
  const Icon = icons[severity];
  return (
    <div class="tests-remark" data-severity={severity}>
      <Icon class={`severity-${severity}`} aria-hidden="true" />
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Rule({ rule }: { rule: BrokenRule }): VNode {
  return (
    <Remark severity={rule.dealbreaker ? "error" : "warning"} title={`Broken rule: ${rule.name}`}>
      <p>
        <Sentence text={`${rule.reason} (${describeCost(rule)})`} place={rule.place} />
      </p>
    </Remark>
  );
}

export function Remarks({ outcome: { problem, notes, messages, rules, tests } }: { outcome: Outcome }): VNode {
  const refused = tests.some(({ verdict }) => verdict === "assembly-error");
  return (
    <>
      {problem && (
        <Remark severity="error" title="Nothing could be tested">
          <p>{withProjectNames(problem)}</p>
        </Remark>
      )}
      {messages && (
        <Remark
          severity={refused ? "error" : "warning"}
          title={refused ? "Your program does not assemble" : "From the assembler"}
        >
          <Feedback notes={[{ text: messages }]} />
        </Remark>
      )}
      {rules.map((rule) => (
        <Rule rule={rule} />
      ))}
      {notes && (
        <Remark severity="note" title="About your files">
          <p>{withProjectNames(notes).trimEnd()}</p>
        </Remark>
      )}
    </>
  );
}
