/** Files can be dropped anywhere on the page. */
import "./drop.css";
import { FolderInput } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { openDropped } from "../opening";

export function DropTarget(): VNode | null {
  const [over, setOver] = useState(false);

  useEffect(() => {
    // The pointer enters the next element before it leaves the last.
    let entered: EventTarget | null = null;

    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Otherwise the editor would paste the file in, or the browser leave the page for it.
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "dragenter") entered = event.target;
      if (event.type === "dragleave" && event.target !== entered) return;
      setOver(event.type === "dragenter" || event.type === "dragover");
      if (event.type === "drop") void openDropped(event.dataTransfer);
    }

    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  if (!over) return null;
  return (
    <div class="drop">
      <div>
        <FolderInput aria-hidden="true" />
        <strong>Drop to open</strong>
        <p>Files join your project. A folder or a ZIP opens as a new one.</p>
      </div>
    </div>
  );
}
