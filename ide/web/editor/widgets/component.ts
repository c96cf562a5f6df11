/** Preact components inside the editor. */
import { WidgetType } from "@codemirror/view";
import { render, type VNode } from "preact";

export function elementOf(content: VNode, className: string, tag = "div"): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  render(content, element);
  return element;
}

/** It is drawn again only when its `subject` is another. */
export class ComponentWidget extends WidgetType {
  constructor(
    private readonly subject: unknown,
    private readonly content: VNode,
    private readonly className: string,
  ) {
    super();
  }

  override eq(other: ComponentWidget): boolean {
    return other.subject === this.subject && other.className === this.className;
  }

  toDOM(): HTMLElement {
    return elementOf(this.content, this.className, "span");
  }

  override destroy(element: HTMLElement): void {
    render(null, element);
  }
}
