/** While a run is stopped, pointing at a register or a label shows its value. */
import { hoverTooltip } from "@codemirror/view";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { run } from "../../run/run";
import { elementOf } from "../widgets/component";

export const valueTooltips = hoverTooltip(
  async (view, offset) => {
    const word = view.state.wordAt(offset);
    const current = run.value;
    if (!word || !current || current.moving) return null;
    const expression = view.state.sliceDoc(word.from, word.to);
    if (/^\d/.test(expression)) return null;
    const answer = await current
      .request<DebugProtocol.EvaluateResponse["body"]>("evaluate", { expression, context: "hover" })
      .catch(() => undefined); // most words have no value
    if (!answer) return null;
    const value = (
      <>
        {expression} = <b>{answer.result}</b>
      </>
    );
    return { pos: word.from, end: word.to, above: true, create: () => ({ dom: elementOf(value, "editor-value") }) };
  },
  { hideOnChange: true },
);
