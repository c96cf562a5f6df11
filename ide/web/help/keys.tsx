import type { VNode } from "preact";
import { commands } from "../editor/commands";
import { shortcuts } from "../ui/shortcuts";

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

/** Keys that do the same share a row. */
function KeyList({ title, keys }: { title: string; keys: Key[] }): VNode {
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
      <KeyList title="Anywhere" keys={shortcuts.map(({ key, description = "" }) => ({ key, label: description }))} />
      <KeyList title="In the editor" keys={[...commands.flat(), ...typingKeys]} />
      <p class="help-about">On a Mac, use Command for Ctrl.</p>
    </>
  );
}
