import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { run } from "../run/run";

/** Keeps a scrolling element at its bottom as its one child grows, unless the user has scrolled up in this run. */
export function useFollowing(scroller: RefObject<HTMLElement>): void {
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    let follows = true;
    let lastTop = 0;

    const onScroll = () => {
      const below = element.scrollHeight - element.clientHeight - element.scrollTop;
      if (below < 4) follows = true;
      else if (element.scrollTop < lastTop) follows = false;
      lastTop = element.scrollTop;
    };
    const resizes = new ResizeObserver(() => {
      if (follows) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    });

    element.addEventListener("scroll", onScroll);
    resizes.observe(element);
    resizes.observe(element.firstElementChild);
    return () => {
      element.removeEventListener("scroll", onScroll);
      resizes.disconnect();
    };
  }, [run.value]);
}
