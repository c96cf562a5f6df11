/** Two ways for the editor to follow something outside it. */
import type { Extension, TransactionSpec } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { Range } from "vscode-languageserver-protocol";
import { revision } from "./language/sync";

/** Calls `show` with what `read` gives, at first and whenever a signal that it read changes. */
export function watching<Value>(read: () => Value, show: (view: EditorView, value: Value) => void): Extension {
  return ViewPlugin.define((view) => ({
    destroy: effect(() => {
      const value = read();
      let current = true;
      queueMicrotask(() => current && show(view, value)); // the editor may be in the middle of an update
      return () => (current = false);
    }),
  }));
}

interface Question {
  /** Gives what to dispatch, if anything. It is dropped if the text has changed meanwhile. */
  ask: (view: EditorView) => Promise<TransactionSpec | undefined>;

  /** Whether an update that changes no text calls for a new answer. */
  againAfter: (update: ViewUpdate) => boolean;

  /** Reads any other signals that the answer depends on. */
  dependsOn?: () => unknown;
}

/** Keeps a question to the language server answered, with one request in flight at most. */
export function asking({ ask, againAfter, dependsOn }: Question): Extension {
  return ViewPlugin.define((view) => {
    let wanted = false;
    let busy = false;
    let gone = false;

    async function work(): Promise<void> {
      while (wanted && !gone) {
        wanted = false;
        const { doc } = view.state;
        const answer = await ask(view).catch(() => undefined);
        if (answer && !gone && view.state.doc === doc) view.dispatch(answer);
      }
      busy = false;
    }

    function want(): void {
      wanted = true;
      if (!busy) queueMicrotask(() => void work());
      busy = true;
    }

    const stop = effect(() => {
      void revision.value;
      dependsOn?.();
      want();
    });
    return {
      update(update) {
        if (update.docChanged || againAfter(update)) want();
      },
      destroy() {
        gone = true;
        stop();
      },
    };
  });
}

/** Far enough that scrolling seldom outruns the answers. */
const linesAroundViewport = 200;

/** The lines that are drawn, and some more each way. */
export function linesInReach({ state: { doc }, viewport }: EditorView): Range {
  return {
    start: { line: Math.max(0, doc.lineAt(viewport.from).number - linesAroundViewport), character: 0 },
    end: { line: doc.lineAt(viewport.to).number + linesAroundViewport, character: 0 },
  };
}
