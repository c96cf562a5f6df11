import "./button.css";
import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, VNode } from "preact";

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
  icon?: LucideIcon;

  /** A quiet button, which is the usual kind in a bar, has no edge. */
  kind?: "quiet" | "plain" | "primary" | "danger";
}

export function Button({ icon: Icon, kind = "plain", children, class: more = "", ...rest }: ButtonProps): VNode {
  return (
    <button type="button" class={`button button-${kind} ${more as string}`} {...rest}>
      {Icon && <Icon aria-hidden="true" />}
      {children}
    </button>
  );
}

/** `label` is its name and, unless there is a `title`, its tooltip. */
export function IconButton({
  label,
  class: more = "",
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): VNode {
  return <Button kind="quiet" class={`button-icon ${more as string}`} aria-label={label} title={label} {...rest} />;
}
