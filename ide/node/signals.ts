/** Ctrl-C and its kin, which only the main thread can hear. */
import { constants } from "node:os";
import { type Mailbox, Slot } from "./link";

const ending = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Signal = (typeof ending)[number];

/** How long a program that was asked to stop may be stuck in one write. */
const patienceMs = 500;

export class Signals {
  private latest: Signal = "SIGINT";
  private stallTimer?: NodeJS.Timeout;

  /** `tidy` is called before a signal ends the process. */
  constructor(private readonly mailbox: Mailbox, private readonly tidy: () => void) {
    for (const signal of ending) process.on(signal, () => this.raise(signal));
  }

  raise(signal: Signal): void {
    const shared = this.mailbox.shared;
    this.latest = signal;
    Atomics.store(shared, Slot.Signal, constants.signals[signal]);
    Atomics.add(shared, Slot.Signals, 1);
    this.mailbox.wake();
    if (!Atomics.load(shared, Slot.CatchesSignals) && !Atomics.load(shared, Slot.HoldsSignals)) this.obey();
    this.watchForStall();
  }

  /** Ends the process as the latest signal would have, had nobody listened. */
  obey(): void {
    this.tidy();
    if (process.platform === "win32") process.exit(128 + constants.signals[this.latest]);
    process.removeAllListeners(this.latest);
    process.kill(process.pid, this.latest);
  }

  private watchForStall(): void {
    const shared = this.mailbox.shared;
    let before = Atomics.load(shared, Slot.Writes);
    clearInterval(this.stallTimer);
    this.stallTimer = setInterval(() => {
      const writes = Atomics.load(shared, Slot.Writes);
      if (!Atomics.load(shared, Slot.Signal)) clearInterval(this.stallTimer);
      else if (writes === before && writes % 2 !== 0) this.obey();
      before = writes;
    }, patienceMs);
  }
}
