import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { run } from "../run/run";

/** A long report at the end must not push the program's last words out of sight. */
function lowestTop(element: HTMLElement): number {
  const report = element.querySelector("[data-report]");
  if (!report) return element.scrollHeight;
  return (
    element.scrollTop +
    report.getBoundingClientRect().top -
    element.getBoundingClientRect().top -
    element.clientHeight / 2
  );
}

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
      if (follows) element.scrollTop = lowestTop(element);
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
