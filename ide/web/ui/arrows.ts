/** Where a key takes the focus in a row or column of `count` things, or undefined if it is no such key. */
export function indexAfterKey(
  key: string,
  direction: "row" | "column",
  index: number,
  count: number,
): number | undefined {
  const [back, forward] = direction === "row" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  if (key === back) return (Math.max(index, 0) + count - 1) % count;
  if (key === forward) return (index + 1) % count;
  if (key === "Home") return 0;
  if (key === "End") return count - 1;
  return undefined;
}
