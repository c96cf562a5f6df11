import type { VNode } from "preact";
import { commands } from "../editor/commands";
import { shortcuts } from "../ui/shortcuts";
import { hasWords } from "./topics";

interface Key {
  label: string;
  key?: string;
}

/** What the editor does by itself, with no command in its menu. */
const typingKeys: Key[] = [
  { label: "Take the suggested word, or indent", key: "Tab" },
  { label: "Suggest words", key: "Ctrl+Space" },
  { label: "Move a line", key: "Alt+↑" },
  { label: "Move a line", key: "Alt+↓" },
  { label: "Go to the definition", key: "Ctrl+click" },
  { label: "Leave the editor", key: "Esc, then Tab" },
];

const pageKeys = (): Key[] => shortcuts.map(({ key, description = "" }) => ({ key, label: description }));
const editorKeys = (): Key[] => [...commands.flat(), ...typingKeys];

export function keysAbout(wanted: string): Key[] {
  return [...pageKeys(), ...editorKeys()].filter(({ label, key }) => key && hasWords(label, wanted));
}

/** Keys that do the same share a row. */
export function KeyList({ title, keys }: { title: string; keys: Key[] }): VNode {
  const labels = new Set(keys.filter(({ label, key }) => label && key).map(({ label }) => label));
  return (
    <>
      <h3>{title}</h3>
      <dl class="help-keys">
        {[...labels].map((label) => (
          <>
            <dt>{label}</dt>
            <dd>
              {keys
                .filter((other) => other.label === label)
                .map(({ key }) => (
                  <kbd>{key}</kbd>
                ))}
            </dd>
          </>
        ))}
      </dl>
    </>
  );
}

export function KeysPage(): VNode {
  return (
    <>
      <KeyList title="Anywhere" keys={pageKeys()} />
      <KeyList title="In the editor" keys={editorKeys()} />
      <p class="help-about">On a Mac, use Command for Ctrl.</p>
    </>
  );
}
