/** What the program prints, and what is typed for it. */
import "./console.css";
import { Copy, SquareTerminal } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { run, type Run } from "../run/run";
import { ReplayBar } from "../timeline/replay";
import { IconButton } from "../ui/button";
import { Empty } from "../ui/empty";
import { complain, notify } from "../ui/notices";
import { Announcer } from "./announcer";
import { useFollowing } from "./following";
import { InputField } from "./input";
import { Notes } from "./notes";
import { output } from "./output";
import { ProgramText } from "./text";

async function copy(): Promise<void> {
  try {
    await navigator.clipboard.writeText(output.peek());
    notify("Copied the console's text.");
  } catch {
    complain("The browser did not let phobos copy. Select the text and copy it yourself.");
  }
}

function CopyButton(): VNode | null {
  if (!output.value) return null;
  return <IconButton icon={Copy} label="Copy the console's text" class="console-copy" onClick={() => void copy()} />;
}

function Console({ current }: { current: Run }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  useFollowing(scroller);

  function onClick(event: MouseEvent): void {
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (!isOnButton && getSelection()?.isCollapsed && !field.current?.readOnly)
      field.current?.focus({ preventScroll: true });
  }

  /** Select All takes the program's text, not the page's; and typing goes to the field. */
  function onKeyDown(event: KeyboardEvent): void {
    const text = scroller.current?.querySelector(".console-text");
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && event.key === "a" && text && !field.current?.value) {
      event.preventDefault();
      scroller.current?.focus();
      getSelection()?.selectAllChildren(text);
    } else if (!isCommand && event.target === scroller.current && /^\S$/u.test(event.key)) {
      field.current?.focus();
    }
  }

  return (
    <div
      ref={scroller}
      class="console-scroller"
      data-test={current.test !== undefined}
      role="log"
      aria-live="off"
      aria-label="Console"
      tabIndex={0}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <div class="console-page">
        <ProgramText>{current.test === undefined && <InputField current={current} field={field} />}</ProgramText>
        <Notes current={current} />
      </div>
    </div>
  );
}

export function ConsolePane(): VNode {
  const current = run.value;
  if (!current)
    return (
      <Empty icon={SquareTerminal}>
        Press Run. What your program prints appears here, and you type its input here too.
      </Empty>
    );
  return (
    <div class="console">
      <Console current={current} />
      <CopyButton />
      {current.test === undefined && <ReplayBar current={current} />}
      <Announcer />
    </div>
  );
}
