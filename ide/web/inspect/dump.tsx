import type { VNode } from "preact";
import { Dialog } from "../ui/dialog";

export function DumpDialog({ onClose }: { onClose: () => void }): VNode {
  return <Dialog title="Export memory" onClose={onClose}>{null}</Dialog>;
}
