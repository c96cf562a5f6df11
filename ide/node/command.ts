/** Another program, run as a child: a judge. */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";

export interface Child {
  /** Lets it send its next bytes. */
  listen(): void;
  send(bytes: Uint8Array): void;
  kill(): void;
  succeeded: Promise<boolean>;
}

/** Python on Windows would read and write its pipes in the local code page. */
function judgeEnvironment(): NodeJS.ProcessEnv {
  if (process.platform !== "win32") return process.env;
  return { PYTHONUTF8: "1", ...process.env };
}

export class Command implements Child {
  readonly succeeded: Promise<boolean>;
  private process?: ChildProcessByStdio<Writable, Readable, null>;

  /** `deliver` gets what it prints, and then no bytes. A command that cannot be run ends at once. */
  constructor([program = "", ...words]: string[], folder: string, deliver: (bytes: Uint8Array) => void) {
    this.succeeded = new Promise<boolean>((resolve, reject) => {
      const env = judgeEnvironment();
      const child = spawn(program, words, { cwd: folder, env, stdio: ["pipe", "pipe", "inherit"], windowsHide: true });
      child.on("error", reject).on("exit", (status) => resolve(status === 0));
      child.stdin.on("error", () => {}); // a judge that has decided need not read on
      child.stdout.on("end", () => deliver(new Uint8Array()));
      child.stdout.on("data", (bytes: Buffer) => {
        child.stdout.pause();
        deliver(bytes);
      });
      this.process = child;
    }).catch(() => {
      deliver(new Uint8Array());
      return false;
    });
  }

  listen(): void {
    this.process?.stdout.resume();
  }

  send(bytes: Uint8Array): void {
    this.process?.stdin.write(bytes);
  }

  kill(): void {
    this.process?.kill("SIGKILL");
    this.process?.stdin.destroy();
    this.process?.stdout.destroy();
  }
}
