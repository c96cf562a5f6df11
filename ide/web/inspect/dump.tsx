import "./dump.css";
import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fromBase64 } from "../engine/base64";
import { projectName } from "../projects/project";
import { launchPaused } from "../run/commands";
import { useRunQuery } from "../run/query";
import { run } from "../run/run";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { download } from "../ui/download";
import { complain } from "../ui/notices";
import { capitalised, counted, hex } from "./wording";

const formats = [
  { name: "HexText", label: "Hexadecimal text", extension: "txt" },
  { name: "BinaryText", label: "Binary text", extension: "txt" },
  { name: "AsciiText", label: "ASCII text", extension: "txt" },
  { name: "Binary", label: "Binary", extension: "bin" },
  { name: "HEX", label: "Intel HEX", extension: "hex" },
  { name: "SegmentWindow", label: "Text or data segment window", extension: "txt" },
];

const previewWords = 64;

interface Dump {
  data: string;
  address: number;
  total: number;
}

/** MARS's "Dump memory". A run of a program that has been edited since gives way to a new one. */
export function DumpDialog({ onClose }: { onClose: () => void }): VNode {
  const [choice, setChoice] = useState({ segment: ".text", from: "", to: "", format: "HexText" });
  const [assembled, setAssembled] = useState(run.value && !run.value.stale.value ? true : undefined);
  const { segment, from, to, format } = choice;
  const args = segment ? { segment, format } : { from, to, format };
  const complete = assembled && (segment !== "" || (from !== "" && to !== ""));
  const preview = useRunQuery(
    (current) => current.request<Dump>("phobos/dump", { ...args, count: previewWords }),
    [choice],
  );
  const dump = complete ? preview.value : undefined;

  useEffect(() => {
    if (!assembled) void launchPaused().then((started) => setAssembled(started !== undefined));
  }, []);

  async function save(): Promise<void> {
    const current = run.peek();
    if (!dump || !current) return;
    const extension = formats.find(({ name }) => name === format)?.extension;
    const bytes = fromBase64((await current.request<Dump>("phobos/dump", args)).data);
    download(`${projectName.peek()}-${segment.slice(1) || hex(dump.address)}.${extension}`, bytes);
    onClose();
  }

  const bind = (key: keyof typeof choice) => ({
    value: choice[key],
    onInput: (event: Event) => setChoice({ ...choice, [key]: (event.currentTarget as HTMLInputElement).value }),
  });
  let problem = complete ? preview.error : undefined;
  if (assembled === false) problem = "the program has errors, so there is nothing to export yet";
  return (
    <Dialog
      title="Export memory"
      onClose={onClose}
      onSubmit={() => void save().catch(complain)}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" kind="primary" icon={Download} disabled={!dump}>
            Save
          </Button>
        </>
      }
    >
      <div class="dump">
        <label>
          Memory
          <select {...bind("segment")}>
            <option value=".text">Code (.text)</option>
            <option value=".data">Data (.data)</option>
            <option value="">A range of addresses</option>
          </select>
        </label>
        <label>
          Format
          <select {...bind("format")}>
            {formats.map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label hidden={segment !== ""}>
          From
          <input placeholder="Label or address" spellcheck={false} {...bind("from")} />
        </label>
        <label hidden={segment !== ""}>
          Up to, but without
          <input placeholder="Label or address" spellcheck={false} {...bind("to")} />
        </label>
        <p role="status" class={problem ? "inspect-error" : ""}>
          {problem ? capitalised(problem) : dump && summary(dump)}
        </p>
        <pre role="group" aria-label="The start of the file" tabIndex={0}>
          {dump && previewOf(dump, format)}
        </pre>
      </div>
    </Dialog>
  );
}

function summary({ total, address }: Dump): string {
  const step = run.value?.progress.value?.step ?? 0;
  const when = step === 0 ? "as assembled" : `after ${counted(step, "instruction")}`;
  return `${counted(total, "word")} from ${hex(address)}, ${when}.`;
}

function previewOf(dump: Dump, format: string): string {
  const bytes = fromBase64(dump.data);
  if (format !== "Binary") return new TextDecoder().decode(bytes);
  return [...bytes]
    .map((byte, index) => byte.toString(16).padStart(2, "0") + (index % 16 === 15 ? "\n" : " "))
    .join("");
}
