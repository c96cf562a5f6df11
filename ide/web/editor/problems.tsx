/** The list of every file's errors and warnings. */
import "./problems.css";
import { computed } from "@preact/signals";
import { CircleCheck } from "lucide-preact";
import type { VNode } from "preact";
import { openName } from "../projects/project";
import { Empty } from "../ui/empty";
import { problems } from "./messages/diagnostics";
import { SeverityIcon } from "./messages/message";
import { explain } from "./messages/underlines";
import { ButtonList } from "./widgets/button_list";

const mostShown = 500;

export const problemCount = computed(() => problems.value.filter(({ severity }) => severity !== "note").length);

/** Opens the card of the open file's first error, or else of any file's. */
export function explainFirstError(): void {
  const errors = problems.value.filter(({ severity }) => severity === "error");
  const first = errors.find(({ name }) => name === openName.value) ?? errors[0];
  if (first) explain(first);
}

export function ProblemsPane(): VNode {
  const all = problems.value;
  if (all.length === 0) return <Empty icon={CircleCheck}>No problems. Mistakes are listed here as you type.</Empty>;
  const rows = all.slice(0, mostShown).map((problem) => ({
    choose: () => explain(problem),
    content: (
      <>
        <SeverityIcon severity={problem.severity} />
        <span class="problems-text">{problem.text}</span>{" "}
        <span class="problems-place">
          {problem.name}:{problem.range.start.line + 1}
        </span>
      </>
    ),
  }));
  return (
    <div class="problems">
      <ButtonList label="Problems" rows={rows} />
      {all.length > mostShown && <p>There are {all.length - mostShown} more.</p>}
    </div>
  );
}
