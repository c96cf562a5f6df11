/** What the page holds as `examples`, which must be JSON. It runs in ide/. */
export function gatherExamples(): { name: string }[] {
  return [];
}
