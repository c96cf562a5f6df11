/** What is typed, as a POSIX terminal would have given it to the native program. */

const [interrupt, suspend, quit] = ["\x03", "\x1a", "\x1c"];

/** A Windows console ends lines in CRLF, and the input in a line that opens with Ctrl-Z. */
export function typedLines(bytes: Buffer, windows: boolean): Buffer | "end" {
  if (!windows) return bytes;
  const text = bytes.toString("latin1");
  if (text.startsWith(suspend)) return "end";
  return Buffer.from(text.replaceAll("\r", ""), "latin1"); // one read may end between CR and LF
}

export interface Keys {
  bytes: Buffer;
  signal?: "SIGINT" | "SIGTSTP" | "SIGQUIT";
}

/** Node's raw mode leaves Enter as CR, and the keys that raise signals as bytes. */
export function typedKeys(bytes: Buffer, windows: boolean): Keys {
  const text = bytes.toString("latin1");
  const none = Buffer.alloc(0); // a terminal drops what was typed ahead of a signal
  if (text.includes(interrupt)) return { bytes: none, signal: "SIGINT" };
  if (text.includes(suspend) && !windows) return { bytes: none, signal: "SIGTSTP" };
  if (text.includes(quit) && !windows) return { bytes: none, signal: "SIGQUIT" };
  return { bytes: Buffer.from(text.replaceAll("\r", "\n"), "latin1") };
}
