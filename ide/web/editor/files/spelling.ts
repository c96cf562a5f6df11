/** How a file spells its text in bytes, so that an edit changes only what was edited. */
import type { Text } from "@codemirror/state";

export const encodingNames = {
  "utf-8": "UTF-8",
  "utf-8-bom": "UTF-8 with a byte-order mark",
  "utf-16le": "UTF-16",
  "utf-16be": "UTF-16",
  "windows-1252": "Windows-1252",
};

export type Encoding = keyof typeof encodingNames;

export interface Spelling {
  encoding: Encoding;
  lineEnding: string;
}

const byteOrderMark = "\ufeff";
const utf8 = new TextEncoder();

/** A text with several kinds of ending goes by its first. */
export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function encode(doc: Text, { encoding, lineEnding }: Spelling): Uint8Array {
  const text = doc.sliceString(0, doc.length, lineEnding);
  switch (encoding) {
    case "utf-8":
      return utf8.encode(text);
    case "utf-8-bom":
      return utf8.encode(byteOrderMark + text);
    case "utf-16le":
    case "utf-16be":
      return encodeUtf16(byteOrderMark + text, encoding === "utf-16le");
    case "windows-1252":
      return encodeWindows1252(text);
  }
}

function encodeUtf16(text: string, littleEndian: boolean): Uint8Array {
  const units = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) units.setUint16(2 * i, text.charCodeAt(i), littleEndian);
  return new Uint8Array(units.buffer);
}

/** The character of each byte. A browser can decode Windows-1252, but not encode it. */
const windows1252 = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

/** What Windows-1252 lacks is written as UTF-8, which the engine reads among the other bytes. */
function encodeWindows1252(text: string): Uint8Array {
  const bytes: number[] = [];
  for (const character of text) {
    const byte = windows1252.indexOf(character);
    if (byte >= 0) bytes.push(byte);
    else bytes.push(...utf8.encode(character));
  }
  return Uint8Array.from(bytes);
}
