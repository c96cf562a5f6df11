import type { HTMLAttributes, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const directions: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props extends HTMLAttributes<HTMLDivElement> {
  label: string;
  element?: RefObject<HTMLDivElement>;
}

/** One stop for the Tab key. The arrows move among whatever in it has `data-stop`, by where those are drawn. */
export function ArrowKeys({ label, element, ...rest }: Props): VNode {
  const own = useRef<HTMLDivElement>(null);
  const group = element ?? own;
  const current = useRef<HTMLElement>();
  const stops = () => [...(group.current?.querySelectorAll<HTMLElement>("[data-stop]") ?? [])];

  function choose(stop: HTMLElement | undefined): void {
    if (current.current) current.current.tabIndex = -1;
    current.current = stop;
    if (stop) stop.tabIndex = 0;
  }

  useLayoutEffect(() => {
    const keepOne = () => current.current?.isConnected || choose(stops()[0]);
    const observer = new MutationObserver(keepOne);
    if (group.current) observer.observe(group.current, { childList: true, subtree: true });
    keepOne();
    return () => observer.disconnect();
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const from = event.target as HTMLElement;
    const direction = directions[event.key];
    if (!from.hasAttribute("data-stop")) return;
    if (event.key === "Home") stops()[0]?.focus();
    else if (event.key === "End") stops().at(-1)?.focus();
    else if (direction) nearest(from, stops(), direction)?.focus();
    else return;
    event.preventDefault();
  }

  function onFocusIn({ target }: FocusEvent): void {
    if (target instanceof HTMLElement && target.hasAttribute("data-stop")) choose(target);
  }

  return <div ref={group} role="group" aria-label={label} onKeyDown={onKeyDown} onFocusIn={onFocusIn} {...rest} />;
}

/** Up and down go to the closest stop. Sideways stays in the row, and past its end goes on in reading order. */
function nearest(from: HTMLElement, stops: HTMLElement[], [x, y]: [number, number]): HTMLElement | undefined {
  const a = from.getBoundingClientRect();
  let best = x === 0 ? undefined : stops[stops.indexOf(from) + x];
  let least = Infinity;
  for (const stop of stops) {
    const b = stop.getBoundingClientRect();
    const across = Math.max(0, b.left - a.right + 1, a.left - b.right + 1);
    const down = Math.max(0, b.top - a.bottom + 2, a.top - b.bottom + 2);
    const ahead = x === 0 ? down > 0 && (b.top - a.top) * y > 0 : down === 0 && (b.left - a.left) * x > 0;
    const distance = across + 4 * down + Math.abs(b.left - a.left) / 100;
    if (ahead && distance < least) [best, least] = [stop, distance];
  }
  return best;
}
