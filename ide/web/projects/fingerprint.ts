/** Tells whether two sets of files are the same, when only one of them is at hand. */

/** FNV-1a of the names and the bytes, in the order of the names. `crypto.subtle` is missing on a site without TLS. */
export function fingerprintOf(files: ReadonlyMap<string, Uint8Array>): string {
  let hash = 0x811c9dc5;
  for (const [name, bytes] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    for (const part of [new TextEncoder().encode(`${name}\0${bytes.length}\0`), bytes]) {
      for (let i = 0; i < part.length; i++) hash = Math.imul(hash ^ (part[i] ?? 0), 0x01000193);
    }
  }
  return (hash >>> 0).toString(36);
}
