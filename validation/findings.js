// What one run of a scene finds: a value, what is wanted of it, and whether that holds. A missing value never holds.

const short = (number) => String(Number(number.toFixed(2)));

function judged(what, value, wanted, test) {
  const isKnown = [value].flat().every(Number.isFinite);
  return { what, value: value ?? NaN, wanted, holds: isKnown && test(value) };
}

export const between = (what, value, low, high) =>
  judged(what, value, `${short(low)} to ${short(high)}`, () => value >= low && value <= high);

export const atMost = (what, value, most) => judged(what, value, `at most ${short(most)}`, () => value <= most);

export const atLeast = (what, value, least) => judged(what, value, `at least ${short(least)}`, () => value >= least);

export const exactly = (what, value, wanted) => judged(what, value, short(wanted), () => value === wanted);

export const rising = (what, values) =>
  judged(what, values, 'rising', () => values.every((value, i) => i === 0 || value > values[i - 1]));

export const falling = (what, values) =>
  judged(what, values, 'falling', () => values.every((value, i) => i === 0 || value < values[i - 1]));

/** A figure that is shown and not judged. */
export const noted = (what, value) => ({ what, value: value ?? NaN });

/** Marks a finding as one that scripts/calibrate.js fits the walking model to. */
export const fitted = (finding, isFitted = true) => (isFitted ? { ...finding, basis: 'fitted' } : finding);

export const bodiesApart = ({ deepest }) => atMost('Deepest overlap of two bodies, cm', 100 * deepest, 5);
