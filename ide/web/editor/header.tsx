/** The strip above the editor: the file's name, and the way to every command. */
import { Binary } from "lucide-preact";
import type { VNode } from "preact";
import { isSource } from "../projects/names";
import { files } from "../projects/project";
import { Button } from "../ui/button";
import { Menu, type MenuItem } from "../ui/menu";
import { shortcut } from "../ui/shortcuts";
import { commands, isUsable, perform } from "./commands";
import { encodingNames } from "./files/spelling";
import type { TextFile } from "./files/text_file";
import { isAssembly, setAssembly } from "./language/sync";
import { showsMachineCode } from "./listing";

function toggleMachineCode(): void {
  showsMachineCode.value = !showsMachineCode.value;
}

shortcut("Ctrl+I", toggleMachineCode, "Show or hide the machine code");

function itemsFor(file: TextFile): MenuItem[] {
  const groups = commands.map((group) =>
    group.map((command): MenuItem => {
      const { label, key } = command;
      return { label, key, disabled: !isUsable(command, file), action: () => perform(command, file) };
    }),
  );
  const ofFile: MenuItem[] = [];
  if (!isSource(file.name)) {
    const checked = isAssembly(file.name);
    ofFile.push({ label: "This file is assembly", checked, action: () => setAssembly(file.name, !checked) });
  }
  if (file.spelling.encoding !== "utf-8")
    ofFile.push({ label: "Convert to UTF-8", action: () => file.convertToUtf8() });
  return [...groups, ofFile]
    .filter((group) => group.length > 0)
    .flatMap((group) => ["separator" as const, ...group])
    .slice(1);
}

export function Header({ name, file }: { name: string; file?: TextFile }): VNode {
  void files.value; // a file's encoding changes only with its bytes
  const encoding = file?.spelling.encoding ?? "utf-8";
  return (
    <div class="editor-header">
      <span class="editor-name" title={name}>
        {name}
      </span>
      <span class="editor-encoding">{encoding !== "utf-8" && encodingNames[encoding]}</span>
      {file && isAssembly(name) && (
        <Button
          kind="quiet"
          icon={Binary}
          aria-pressed={showsMachineCode.value}
          title="Show what each line becomes, and step by machine instruction (Ctrl+I)"
          onClick={toggleMachineCode}
        >
          Machine code
        </Button>
      )}
      {file && <Menu label="Edit" items={itemsFor(file)} />}
    </div>
  );
}
