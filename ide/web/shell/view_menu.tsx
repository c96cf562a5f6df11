/** The theme, the size of text, and what the page is. */
import { effect } from "@preact/signals";
import { AArrowDown, AArrowUp, ALargeSmall, Info, Monitor, SunMoon } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { showDisplay } from "../devices/devices";
import { Menu } from "../ui/menu";
import { preference } from "../ui/preference";
import { About } from "./about";

const themes = { system: "As the system", light: "Light", dark: "Dark" };
const zooms = [80, 90, 100, 110, 125, 150, 175, 200];

const theme = preference("theme", "system");
const zoom = preference("zoom", 100);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.style.setProperty("--zoom", String(zoom.value / 100));
});

export function ViewMenu(): VNode {
  const [about, setAbout] = useState(false);
  const larger = zooms.find((size) => size > zoom.value);
  const smaller = zooms.findLast((size) => size < zoom.value);
  return (
    <>
      <Menu
        compact
        label="View"
        icon={SunMoon}
        items={[
          { heading: "Theme" },
          ...Object.entries(themes).map(([name, label]) => ({
            label,
            checked: theme.value === name,
            action: () => (theme.value = name),
          })),
          { heading: `Text size: ${zoom.value}%` },
          { label: "Larger", icon: AArrowUp, disabled: !larger, action: () => (zoom.value = larger ?? 100) },
          { label: "Smaller", icon: AArrowDown, disabled: !smaller, action: () => (zoom.value = smaller ?? 100) },
          { label: "Usual size", icon: ALargeSmall, action: () => (zoom.value = 100) },
          "separator",
          { label: "Bitmap Display", icon: Monitor, action: () => void showDisplay() },
          { label: "About phobos", icon: Info, action: () => setAbout(true) },
        ]}
      />
      {about && <About onClose={() => setAbout(false)} />}
    </>
  );
}
