/**
 * The program's keyboard. It is a text field that stays empty, so that it has the focus as any field does, and a
 * tablet brings up its own keys for it.
 */
import "./keyboard.css";
import { useSignalEffect } from "@preact/signals";
import { Keyboard as KeyboardIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Devices } from "./model";

/** The engine says why it takes no arrows, which a player is sure to try. Tab and the function keys are left to the page. */
const namedKeys = /^(Enter|Backspace|Delete|Escape|Arrow\w+)$/;

function sentence(phrase: string): string {
  return `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}.`;
}

function describe(devices: Devices, focused: boolean): { text: string; live?: boolean } {
  const status = devices.host.status.value;
  if (status === "absent" || status === "over") return { text: "The program has ended." };
  if (status === "waiting") return { text: "The program is waiting for input in the console." };
  if (devices.state.value?.replaying) return { text: "Replaying the keys that you pressed." };
  if (status === "paused" && focused) return { text: "Paused. Press a key, then step to follow it.", live: true };
  if (status === "paused") return { text: "Paused. Click here to press a key." };
  if (focused) return { text: "Keys go to the program. Tab leaves.", live: true };
  return { text: "Click here to send keys to the program." };
}

export function Keyboard({ devices }: { devices: Devices }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [focused, setFocused] = useState(false);
  const id = useId();

  // A step that happens to look for keys must not take the focus, so this waits to see the program run.
  useSignalEffect(() => {
    if (!devices.wantsFocus.value || devices.host.status.value !== "running") return;
    devices.wantsFocus.value = false;
    field.current?.focus();
  });

  function keyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if ([...event.key].length !== 1 && !namedKeys.test(event.key)) return;
    event.preventDefault();
    devices.press(event.key, event.repeat);
  }

  /** What comes without a key: from a tablet's keyboard, an accent or the clipboard. */
  function input(event: InputEvent): void {
    const typed = event.currentTarget as HTMLInputElement;
    for (const character of typed.value.slice(0, typed.maxLength)) devices.press(character);
    typed.value = "";
  }

  const { text, live } = describe(devices, focused);
  const last = devices.lastKey.value;
  const refusal = live && last?.refusal;
  return (
    <div class={`keyboard ${live ? "keyboard-live" : ""}`}>
      <KeyboardIcon aria-hidden="true" />
      <span id={id}>{refusal ? sentence(refusal) : text}</span>
      {last && !last.refusal && <kbd title="The latest key">{last.key === " " ? "Space" : last.key}</kbd>}
      <input
        ref={field}
        aria-label="The program's keyboard"
        aria-describedby={id}
        autocapitalize="none"
        autocomplete="off"
        autocorrect="off"
        spellcheck={false}
        maxLength={256}
        onKeyDown={keyDown}
        onInput={input}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      />
    </div>
  );
}
