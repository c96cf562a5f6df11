import "./about.css";
import { notices, version } from "embedded";
import type { VNode } from "preact";
import { Dialog } from "../ui/dialog";

export function About({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog wide title={`phobos ${version}`} onClose={onClose}>
      <div class="about">
        <p>
          A MIPS assembler and simulator that runs programs written for MARS 4.5. It holds no code from MARS, which is
          the work of Pete Sanderson and Kenneth Vollmar.
        </p>
        <p>
          This page is one file, and never uses the network. Your projects are kept in this browser, on this computer,
          so download what you must not lose.
        </p>
        <details>
          <summary>Licences</summary>
          <pre>{notices}</pre>
        </details>
      </div>
    </Dialog>
  );
}
