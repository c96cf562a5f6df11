/** Works out what to write to a terminal so that it shows the console's text, and then the draft. */
import type { Draft } from "./keyboard";

/** More than a terminal scrolls back. It bounds the memory and the drawing of an endless output. */
const mostKept = 100_000;

const clearAll = "\x1b[H\x1b[2J\x1b[3J";
const clearRest = "\x1b[J";
const saveCursor = "\x1b7";
const restoreCursor = "\x1b8";
const styles = { plain: "\x1b[0m", remark: "\x1b[36m", alarm: "\x1b[31m" };

export type Style = keyof typeof styles;

export interface Size {
  columns: number;
  rows: number;
}

/** No control character survives but those that lay text out, so no text can command the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]/gu, "\uFFFD").replaceAll("\n", "\r\n");
}

export class Screen {
  /** The end of the console's text, after the `dropped` units that are no longer kept. */
  private text = "";
  private dropped = 0;

  /** What the terminal has yet to be sent. */
  private unsent = clearAll;
  private atLineStart = true;
  private showsDraft = false;

  /** Keeps the first `keep` units of the console's text, and appends `added`. */
  change(keep: number, added: string): void {
    const wentBack = keep < this.dropped + this.text.length;
    this.dropped = Math.min(this.dropped, keep);
    this.text = this.text.slice(0, keep - this.dropped) + added;
    if (this.text.length > 2 * mostKept) {
      this.dropped += this.text.length - mostKept;
      this.text = this.text.slice(-mostKept);
    }
    if (wentBack || this.unsent.length + added.length > 3 * mostKept) this.redraw();
    else this.write(added);
  }

  /** Adds lines that are not the program's. They last until the run goes back. */
  note(text: string, style: Style): void {
    if (!this.atLineStart) this.write("\n");
    this.unsent += styles[style];
    this.write(text.trimEnd());
    this.unsent += styles.plain;
    this.write("\n");
  }

  /** What brings a terminal of that size up to date. */
  update(draft: Draft, size: Size): string {
    let out = this.unsent;
    if (this.showsDraft) out = restoreCursor + clearRest + out;
    this.unsent = "";
    this.showsDraft = draft.before + draft.after !== "";
    if (this.showsDraft) out += drawDraft(draft, size);
    return out;
  }

  private write(text: string): void {
    if (text === "") return;
    this.unsent += harmless(text);
    this.atLineStart = text.endsWith("\n");
  }

  private redraw(): void {
    this.unsent = clearAll;
    this.atLineStart = true;
    if (this.dropped > 0) this.note("(The earlier output is too long to show.)", "remark");
    this.write(this.text);
  }
}

/** The terminal's own saved cursor marks where the draft starts, so no character's width need be known. */
function drawDraft(draft: Draft, { columns, rows }: Size): string {
  // Scrolling would move the draft away from that mark, so room is made first, and what does not fit
  // is left out. A character takes at most two columns.
  const fits = Math.floor((Math.max(1, rows - 2) * columns) / 2);
  const before = draft.before.slice(-fits);
  const whole = (before + draft.after).slice(0, fits);
  const more = Math.ceil((2 * whole.length) / columns);
  const makeRoom = `${"\x1bD".repeat(more)}\x1b[${more}A`;
  return makeRoom + saveCursor + onOneLine(whole) + restoreCursor + onOneLine(before);
}

function onOneLine(text: string): string {
  return harmless(text.replaceAll("\n", "↵").replaceAll("\t", " "));
}
