// Setting a figure beside its target, as ../timing.py does.

/** Prints a row of the table, and gives whether the target, if there is one, is met. */
export function judge(work, figure, unit, { least, most } = {}) {
  const met = figure >= (least ?? -Infinity) && figure <= (most ?? Infinity);
  let target = "";
  if (least !== undefined) target = `at least ${least}`;
  if (most !== undefined) target = `at most ${most}`;
  const verdict = met ? "met" : "MISSED";
  console.log(
    `${work.padEnd(56)}${figure.toFixed(1).padStart(9)}${unit.padEnd(13)} ${target.padEnd(16)}${target && verdict}`,
  );
  return met;
}

export function percentile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export const median = (values) => percentile(values, 0.5);

export const geometricMean = (values) => values.reduce((product, value) => product * value) ** (1 / values.length);
