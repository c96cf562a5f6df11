import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { run, type Run } from "./run";

export interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * Asks the current run again whenever its machine may look different, or `deps` change. One question is
 * out at a time, and the last answer stays until the next one. Without a run there is none.
 */
export function useRunQuery<T>(ask: (run: Run) => Promise<T>, deps: unknown[] = []): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const current = run.value;

  useEffect(() => {
    if (!current) setAnswer({});
  }, [current]);

  useLayoutEffect(() => {
    if (!current) return;
    let wanted = true;
    let busy = false;

    async function refresh(current: Run): Promise<void> {
      if (busy) return;
      busy = true;
      for (let asked = -1; wanted && asked !== current.version.peek();) {
        asked = current.version.peek();
        const next = await ask(current).then(
          (value) => ({ value }),
          (error: Error) => ({ error: error.message }),
        );
        if (wanted) setAnswer(next);
      }
      busy = false;
    }

    const stopListening = current.version.subscribe(() => void refresh(current));
    return () => {
      wanted = false;
      stopListening();
    };
  }, [current, ...deps]);

  return current ? answer : {};
}
