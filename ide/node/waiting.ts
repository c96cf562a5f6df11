/** The program's side of waiting and of signals. */
import type { Descriptors } from "./descriptors";
import { SystemError, withErrno } from "./errors";
import { type Link, Slot } from "./link";
import type { Memory, Pointer } from "./memory";

/** WASI's records, as wasi-libc's poll uses them. */
const subscription = { bytes: 48, kind: 8, descriptor: 16, timeoutNs: 24 };
const event = { bytes: 32, kind: 10 };
const kinds = { clock: 0, read: 1, write: 2 };

export function waitingCalls(memory: Memory, descriptors: Descriptors, link: Link) {
  const shared = link.shared;
  let signalsSeen = 0;

  const kindAt = (at: Pointer) => memory.view.getUint8(at + subscription.kind);

  /** A write never waits, since the main thread keeps whatever a child has not yet read. */
  function isReady(at: Pointer): boolean {
    if (kindAt(at) !== kinds.read) return kindAt(at) === kinds.write;
    return descriptors.stream(memory.word(at + subscription.descriptor)).isReadable();
  }

  function takeNewSignal(): boolean {
    const before = signalsSeen;
    signalsSeen = Atomics.load(shared, Slot.Signals);
    return signalsSeen !== before;
  }

  /** Gives the subscriptions that are ready, and none once the time is up. */
  function wait(subscriptions: Pointer[]): Pointer[] {
    const clock = subscriptions.find((at) => kindAt(at) === kinds.clock);
    const timeoutMs = clock ? Number(memory.view.getBigUint64(clock + subscription.timeoutNs, true)) / 1e6 : Infinity;
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      // Looking at one subscription can bring in the letter for another that was looked at before.
      const letters = Atomics.load(shared, Slot.Letters);
      const ready = subscriptions.filter(isReady);
      if (ready.length > 0) return ready;
      if (takeNewSignal()) throw new SystemError("EINTR");
      const left = deadline - performance.now();
      if (left <= 0) return [];
      Atomics.wait(shared, Slot.Letters, letters, left);
    }
  }

  const wasi = {
    poll_oneoff: withErrno((first: Pointer, events: Pointer, count: number, done: Pointer) => {
      const ready = wait(Array.from({ length: count }, (_, i) => first + i * subscription.bytes));
      for (const [i, at] of ready.entries()) {
        const record = memory.bytes(events + i * event.bytes, event.bytes).fill(0);
        record.set(memory.bytes(at, 8)); // the caller's own mark
        record[event.kind] = kindAt(at);
      }
      memory.setWord(done, ready.length);
    }),
  };
  const own = {
    node_catch_signals: () => Atomics.store(shared, Slot.CatchesSignals, 1),
    node_hold_signals(held: number) {
      Atomics.store(shared, Slot.HoldsSignals, held);
      const isDue = Atomics.load(shared, Slot.Signal) && !Atomics.load(shared, Slot.CatchesSignals);
      if (!held && isDue) link.ask("obeySignal");
    },
    node_pending_signal: () => Atomics.load(shared, Slot.Signal),
    node_clear_signal() {
      takeNewSignal();
      Atomics.store(shared, Slot.Signal, 0);
    },
  };
  return { wasi, own };
}
