/** Short messages at the foot of the page. */
import "./notices.css";
import { signal } from "@preact/signals";
import { CircleAlert, X } from "lucide-preact";
import type { VNode } from "preact";
import { Button, IconButton } from "./button";

interface NoticeOptions {
  /** An error stays until it is closed. */
  kind?: "info" | "error";
  action?: { label: string; run: () => void };
}

interface Notice extends NoticeOptions {
  text: string;
}

const mostNotices = 3;
const notices = signal<Notice[]>([]);

/** Gives a function that takes the notice away. */
export function notify(text: string, options: NoticeOptions = {}): () => void {
  const notice = { text, ...options };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-mostNotices);
  if (notice.kind !== "error") setTimeout(() => dismiss(notice), notice.action ? 12_000 : 6_000);
  return () => dismiss(notice);
}

/** Tells the user why something failed. */
export function complain(error: unknown): () => void {
  const cause = error instanceof Error ? error.message : String(error);
  const sentence = /^(phobos|\S+\.\w)/.test(cause) ? cause : cause.charAt(0).toUpperCase() + cause.slice(1);
  return notify(/[.?]$/.test(sentence) ? sentence : `${sentence}.`, { kind: "error" });
}

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function Notices(): VNode {
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice">
          {notice.kind === "error" && <CircleAlert aria-hidden="true" />}
          <p>{notice.text}</p>
          {notice.action && (
            <Button
              kind="quiet"
              class="notice-action"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
