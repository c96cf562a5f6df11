/** Long text is shown in blocks, so that the browser lays out only those that are in sight. */

const blockLength = 4096;
const blockOfLines = /^(?:[^\n]*\n){0,128}/;

export interface Block {
  /** Its offset in the text, which stays the same as text is added. */
  start: number;
  text: string;
}

/** Each ends a line, unless the line is too long for one. The last, which may be empty, is the unfinished line. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; ;) {
    const most = text.slice(start, start + blockLength);
    let length = blockOfLines.exec(most)?.[0].length ?? 0;
    if (length === 0 && most.length < blockLength) return [...blocks, { start, text: most }];
    if (length === 0) length = most.replace(/[\ud800-\udbff]$/, "").length;
    blocks.push({ start, text: most.slice(0, length) });
    start += length;
  }
}
