/** A file of the project as text, with its undo history, whether or not it is in the editor. */
import { history, isolateHistory } from "@codemirror/commands";
import {
  Annotation,
  EditorState,
  type StateEffect,
  type Text,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { saveFile } from "../../projects/project";
import { notify } from "../../ui/notices";
import { encode, lineEndingOf, type Encoding, type Spelling } from "./spelling";

export interface Decoded {
  text: string;
  encoding: Encoding;
}

type Listener = (file: TextFile, change: Transaction) => void;

const listeners: Listener[] = [];

/** Hears each change to the text of any file, once it has been saved. */
export function onTextChange(listener: Listener): void {
  listeners.push(listener);
}

/** Marks a change that is in the project already. */
const fromElsewhere = Annotation.define<boolean>();

export class TextFile {
  state: EditorState;
  spelling: Spelling;

  /** The editor, while it shows this file; and where that was scrolled to when it last did. */
  view?: EditorView;
  scroll?: StateEffect<unknown>;

  /** The bytes were not written here, so they may be spelt in a way that an edit cannot keep. */
  private foreign = true;

  constructor(
    readonly name: string,
    public bytes: Uint8Array,
    { text, encoding }: Decoded,
  ) {
    this.state = EditorState.create({ doc: text, extensions: history() });
    this.spelling = { encoding, lineEnding: lineEndingOf(text) };
  }

  renamed(name: string): TextFile {
    const twin = new TextFile(name, this.bytes, { text: "", encoding: this.spelling.encoding });
    return Object.assign(twin, {
      state: this.state,
      spelling: this.spelling,
      scroll: this.view?.scrollSnapshot() ?? this.scroll,
    });
  }

  dispatch(spec: TransactionSpec): void {
    this.apply([this.state.update(spec)]);
  }

  /** Every transaction comes through here, the editor's own too. */
  apply(transactions: readonly Transaction[]): void {
    this.view?.update(transactions);
    this.state = transactions.at(-1)?.state ?? this.state;
    const changes = transactions.filter((transaction) => transaction.docChanged);
    const edit = changes.find((change) => !change.annotation(fromElsewhere));
    if (edit) {
      this.warnOfRespelling(edit.startState.doc);
      this.save();
    }
    for (const change of changes) listeners.forEach((listener) => listener(this, change));
  }

  /** Takes in what another tab, a program or an import has written. It can be undone. */
  follow(bytes: Uint8Array, { text, encoding }: Decoded): void {
    this.bytes = bytes;
    this.spelling = { encoding, lineEnding: lineEndingOf(text) };
    this.foreign = true;
    const changes = difference(this.state.doc.toString(), this.state.toText(text).toString());
    this.dispatch({ changes, annotations: [fromElsewhere.of(true), isolateHistory.of("full")] });
  }

  convertToUtf8(): void {
    this.spelling = { ...this.spelling, encoding: "utf-8" };
    this.save();
  }

  private save(): void {
    const edited = this.bytes;
    this.bytes = encode(this.state.doc, this.spelling);
    this.foreign = false;
    saveFile(this.name, this.bytes, edited);
  }

  private warnOfRespelling(unedited: Text): void {
    if (!this.foreign) return;
    const respelt = encode(unedited, this.spelling);
    if (respelt.length === this.bytes.length && respelt.every((byte, i) => byte === this.bytes[i])) return;
    notify(`${this.name} had a mixture of line endings or encodings. Now that it is edited, it has one of each.`);
  }
}

/** One change that leaves the common start and end alone, and with them the cursor and the breakpoints. */
function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
