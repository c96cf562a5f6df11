/** What stands in the editor's place for a file that is no text, or too much of it. */
import "./unreadable.css";
import { Download, FileQuestionMark } from "lucide-preact";
import type { VNode } from "preact";
import { baseName } from "../../projects/names";
import { Button } from "../../ui/button";
import { download } from "../../ui/download";
import { Empty } from "../../ui/empty";
import type { Unreadable } from "./contents";

const bytesInRow = 16;
const rowsShown = 8;

function hexRow(bytes: Uint8Array, start: number): string {
  const row = [...bytes.subarray(start, start + bytesInRow)];
  const digits = row.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
  const letters = String.fromCharCode(...row).replace(/[^ -~]/g, ".");
  return `${start.toString(16).padStart(4, "0")}  ${digits.padEnd(3 * bytesInRow)} ${letters}`;
}

export function UnreadableFile({ name, content: { bytes, format } }: { name: string; content: Unreadable }): VNode {
  const rows = Math.min(rowsShown, Math.ceil(bytes.length / bytesInRow));
  return (
    <div class="unreadable">
      <Empty icon={FileQuestionMark}>
        This file is {format}. A program can still open it and read its {bytes.length.toLocaleString("en")} bytes.
      </Empty>
      <pre role="img" aria-label="The first bytes of the file">
        {Array.from({ length: rows }, (_, row) => hexRow(bytes, row * bytesInRow)).join("\n")}
      </pre>
      <Button icon={Download} onClick={() => download(baseName(name), bytes)}>
        Save a copy
      </Button>
    </div>
  );
}
