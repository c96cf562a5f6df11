import "./watches.css";
import { Eye, OctagonPause, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRunQuery } from "../run/query";
import { IconButton } from "../ui/button";
import { Empty } from "../ui/empty";
import { ArrowKeys } from "./arrow_keys";
import { base, BaseMenu } from "./base";
import { DataValues, typeOf } from "./data";
import { dataBreakpointProblems, dataBreakpoints, removeDataBreakpoint } from "./data_breakpoints";
import type { Data } from "./records";
import { addWatch, replaceWatch, watches } from "./watch_list";
import { capitalised } from "./wording";

type Row = Data | { error: string };

export function WatchesPane(): VNode {
  const expressions = watches.value;
  const field = useRef<HTMLInputElement>(null);
  const results = useRunQuery(
    async (run) => {
      const { rows } = await run.request<{ rows: Row[] }>("phobos/watches", { base: base.peek(), expressions });
      return new Map(expressions.map((expression, index) => [expression, rows[index]]));
    },
    [base.value, expressions],
  ).value;

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const expression = field.current?.value.trim();
    if (expression) addWatch(expression);
    (event.currentTarget as HTMLFormElement).reset();
  }

  const keepFocus = () => field.current?.focus();
  return (
    <div class="inspect">
      <div class="inspect-bar">
        <form class="inspect-tools watches-form" onSubmit={onSubmit}>
          <input ref={field} aria-label="Expression to watch" placeholder="Expression to watch" {...plainTyping} />
          <IconButton type="submit" icon={Plus} label="Add the watch" />
        </form>
        <BaseMenu />
      </div>
      {expressions.length === 0 && dataBreakpoints.value.length === 0 ? (
        <Empty icon={Eye}>
          Keep an eye on a register, a label or a sum. Type it above, as in <code>$t0</code>, <code>array[2]</code>,{" "}
          <code>4($sp)</code> or <code>$t1 * 2</code>.
        </Empty>
      ) : (
        <ArrowKeys label="Watches" class="inspect-body">
          {expressions.map((expression) => (
            <Watch key={expression} expression={expression} row={results?.get(expression)} onGone={keepFocus} />
          ))}
          <DataBreakpoints onGone={keepFocus} />
        </ArrowKeys>
      )}
    </div>
  );
}

const plainTyping = { autocapitalize: "off", autocomplete: "off", spellcheck: false } as const;

function Watch({ expression, row, onGone }: { expression: string; row?: Row; onGone: () => void }): VNode {
  const [editing, setEditing] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const name = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => field.current?.select(), [editing]);

  function replace(replacement: string): void {
    onGone();
    replaceWatch(expression, replacement);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") replace(field.current?.value.trim() ?? "");
    else if (event.key === "Escape") name.current?.focus();
    else return;
    event.preventDefault();
  }

  return (
    <div class="data-row watches-row">
      <button
        ref={name}
        type="button"
        class="data-name"
        title="Edit"
        data-stop
        tabIndex={-1}
        onClick={() => setEditing(true)}
      >
        {expression}
        {row && "count" in row && row.count > 1 && <small>{typeOf(row)}</small>}
      </button>
      {!row && <p class="watches-note">No value until the program runs</p>}
      {row && "error" in row && <p class="watches-note inspect-error">{capitalised(row.error)}</p>}
      {row && "count" in row && <DataValues name={expression} data={row} />}
      <IconButton icon={X} label={`Remove ${expression}`} data-stop tabIndex={-1} onClick={() => replace("")} />
      {editing && (
        <input
          ref={field}
          aria-label="Expression"
          defaultValue={expression}
          onKeyDown={onKeyDown}
          onBlur={() => setEditing(false)}
          {...plainTyping}
        />
      )}
    </div>
  );
}

function DataBreakpoints({ onGone }: { onGone: () => void }): VNode | null {
  if (dataBreakpoints.value.length === 0) return null;

  function remove(expression: string): void {
    onGone();
    removeDataBreakpoint(expression);
  }

  return (
    <>
      <p class="inspect-heading watches-heading">
        <OctagonPause aria-hidden="true" /> The run stops whenever one of these is written
      </p>
      {dataBreakpoints.value.map(({ name, expression }) => (
        <div key={expression} class="data-row watches-row">
          <div class="data-name">{name}</div>
          <p class="watches-note inspect-error">{capitalised(dataBreakpointProblems.value.get(expression) ?? "")}</p>
          <IconButton
            icon={X}
            label={`Do not stop for ${name}`}
            data-stop
            tabIndex={-1}
            onClick={() => remove(expression)}
          />
        </div>
      ))}
    </>
  );
}
