import "./empty.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";

/** What a pane says while it has nothing to show. */
export function Empty({ icon: Icon, children }: { icon?: LucideIcon; children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      {Icon && <Icon aria-hidden="true" />}
      <div>{children}</div>
    </div>
  );
}
