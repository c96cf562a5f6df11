/** An error, a finding or a fault with its explanation, whether it comes from the assembler or from a run. */
import "./message.css";
import { CircleX, Info, Lightbulb, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { showHelp } from "../../help/topics";
import { load, textFile } from "../files/contents";
import { reveal } from "../reveal";

export type Severity = "error" | "warning" | "note";

/** The line counts from 1, and the column from 0. */
export interface Spot {
  name: string;
  line: number;
  column: number;
}

export interface Remark {
  kind: "note" | "help" | "item" | "frame";
  text: string;
  spot?: Spot;
}

export interface Message {
  severity: Severity;
  code: string;
  text: string;
  remarks: Remark[];
}

const icons = { error: CircleX, warning: TriangleAlert, note: Info };

export function SeverityIcon({ severity }: { severity: Severity }): VNode {
  const Icon = icons[severity];
  return <Icon class={`severity-${severity}`} role="img" aria-label={severity} />;
}

/** The engine's messages start in lower case, often with a mnemonic, which has to stay so. */
function Words({ text }: { text: string }): VNode {
  const parts = text.split(/(\$\w+|\b0x[\da-f]+\b)/);
  return <>{parts.map((part, i) => (i % 2 === 1 ? <code>{part}</code> : part))}</>;
}

/** `here` is the file that the message is shown in, which needs no naming. */
function SpotLink({ spot: { name, line, column }, here }: { spot: Spot; here: string }): VNode {
  useEffect(() => void load(name), [name]);
  const doc = textFile(name)?.state.doc;
  const source = doc && line <= doc.lines ? doc.line(line).text.trim().replace(/\s+/g, " ") : "";
  return (
    <button type="button" class="message-spot" onClick={() => reveal(name, line, column)}>
      <span class="link">{name === here ? `line ${line}` : `${name}:${line}`}</span> <code>{source}</code>
    </button>
  );
}

interface MessageProps {
  message: Message;
  here: string;

  /** What can be done about it. */
  children?: ComponentChildren;
}

export function MessageView({ message: { severity, code, text, remarks }, here, children }: MessageProps): VNode {
  return (
    <div class="message">
      <SeverityIcon severity={severity} />
      <p class="message-text">
        <Words text={text} />
      </p>
      {remarks.map(({ kind, text, spot }) => (
        <>
          {kind === "help" && <Lightbulb class="message-bulb" aria-hidden="true" />}
          <p class={`message-${kind}`}>
            <span>
              <Words text={text} />
            </span>
            {spot && <SpotLink spot={spot} here={here} />}
          </p>
        </>
      ))}
      <div class="message-actions">
        {children}
        <button type="button" class="link" onClick={() => showHelp(code, "codes")}>
          More about {code}
        </button>
      </div>
    </div>
  );
}
