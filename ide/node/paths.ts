/**
 * Paths as the program writes them, and as the system does. To the program, parts are always
 * separated by "/": C:\a\b is c:/a/b, and \\server\share is //server/share.
 */
import type { PlatformPath } from "node:path";

/** A name that Windows keeps for a device, has a character that it forbids, or would trim. */
const forbiddenName = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)|[<>:"|?*]|[^ -\uffff]|[. ]$/i;

export class Paths {
  readonly windows: boolean;

  constructor(private readonly system: PlatformPath) {
    this.windows = system.sep === "\\";
  }

  toProgram(path: string): string {
    if (!this.windows) return path;
    let plain = path.replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\\?\\/, "");
    if (/^[a-z]:[^\\/]/i.test(plain)) plain = this.system.resolve(plain); // from that drive's own working folder
    return plain.replaceAll("\\", "/").replace(/^[A-Z]:\//, (drive) => drive.toLowerCase());
  }

  /** Elsewhere than on Windows a name is any bytes, so they are kept as they are. */
  toSystem(path: Buffer): Buffer | string {
    if (!this.windows) return path;
    const text = path.toString();
    if (text === "/dev/null" || /^nul$/i.test(text)) return "\\\\.\\nul";
    return text.replaceAll("/", "\\");
  }

  /** Node would make a file of any name, even one that Windows itself then cannot open or delete. */
  mayCreate(path: Buffer): boolean {
    const native = this.toSystem(path);
    if (typeof native !== "string" || native === "\\\\.\\nul") return true;
    return !forbiddenName.test(this.system.basename(this.system.resolve(native)));
  }
}
