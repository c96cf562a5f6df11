/** Reads new output to a screen reader: now and then, and only the end of a flood. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { run } from "../run/run";
import { output } from "./output";

const restMs = 1000;
const mostCharacters = 300;

/** Nothing is news if the text has only gone back. */
function newsOf(before: string, now: string): string {
  if (before.startsWith(now)) return "";
  const added = now.startsWith(before) ? now.slice(before.length) : now;
  return added.length > mostCharacters ? `Much output, which ends: ${added.slice(-mostCharacters)}` : added;
}

export function Announcer(): VNode {
  const [news, setNews] = useState({ text: "", count: 0 });

  useEffect(() => {
    let heard = "";
    let timer: ReturnType<typeof setTimeout> | undefined;

    function announce(): void {
      const text = newsOf(heard, output.peek());
      heard = output.peek();
      timer = text ? setTimeout(announce, restMs) : undefined;
      if (text) setNews(({ count }) => ({ text, count: count + 1 }));
    }

    const stops = [output.subscribe(() => timer ?? announce()), run.subscribe(() => (heard = ""))];
    return () => {
      stops.forEach((stop) => stop());
      clearTimeout(timer);
    };
  }, []);

  return (
    <div class="unseen console-announcer" aria-live="polite">
      <span key={news.count}>{news.text}</span>
    </div>
  );
}
