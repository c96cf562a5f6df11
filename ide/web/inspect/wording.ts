export function hex(address: number): string {
  return `0x${address.toString(16).padStart(8, "0")}`;
}

/** Such as "1 byte" or "4,000 more words". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The engine's phrase as the start of a sentence. */
export function capitalised(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}
