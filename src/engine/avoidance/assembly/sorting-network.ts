// A bitonic sort of sixteen unsigned integers, without a branch. Lane l of vector v is element 4 l + v.
import { storeTransposed, swapWithinPairs } from './lanes';

// @inline
function low(a: v128, b: v128): v128 {
  return i32x4.min_u(a, b);
}

// @inline
function high(a: v128, b: v128): v128 {
  return i32x4.max_u(a, b);
}

// @inline
function reverse(a: v128): v128 {
  return v128.shuffle<i32>(a, a, 3, 2, 1, 0);
}

/** Even lanes from a, odd ones from b. */
// @inline
function alternate(a: v128, b: v128): v128 {
  return v128.shuffle<i32>(a, b, 0, 5, 2, 7);
}

/** The first two lanes from a, the last two from b. */
// @inline
function halves(a: v128, b: v128): v128 {
  return v128.shuffle<i32>(a, b, 0, 1, 6, 7);
}

// @inline
function orderPairs(a: v128): v128 {
  const swapped = swapWithinPairs(a);
  return alternate(low(a, swapped), high(a, swapped));
}

/** Runs of four in each lane, which each rise and then fall, are put in order and stored one after the other. */
// @inline
function finish(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  const e = low(a, c);
  const f = low(b, d);
  const g = high(a, c);
  const h = high(b, d);
  storeTransposed(low(e, f), high(e, f), low(g, h), high(g, h), to, to + 16, to + 32, to + 48);
}

/** From two sorted runs of eight. */
// @inline
function mergeEights(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  const mirrorA = reverse(d);
  const mirrorB = reverse(c);
  finish(
    to,
    orderPairs(halves(low(a, mirrorA), high(a, mirrorA))),
    orderPairs(halves(low(b, mirrorB), high(b, mirrorB))),
    orderPairs(reverse(halves(high(b, mirrorB), low(b, mirrorB)))),
    orderPairs(reverse(halves(high(a, mirrorA), low(a, mirrorA)))),
  );
}

/** From four sorted runs of four. */
// @inline
function mergeFours(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  const mirrorA = swapWithinPairs(d);
  const mirrorB = swapWithinPairs(c);
  const e = alternate(low(a, mirrorA), high(a, mirrorA));
  const f = alternate(low(b, mirrorB), high(b, mirrorB));
  const g = swapWithinPairs(alternate(high(b, mirrorB), low(b, mirrorB)));
  const h = swapWithinPairs(alternate(high(a, mirrorA), low(a, mirrorA)));
  const i = low(e, g);
  const j = low(f, h);
  const k = high(e, g);
  const l = high(f, h);
  mergeEights(to, low(i, j), high(i, j), low(k, l), high(k, l));
}

// @inline
export function sortSixteen(to: usize, a: v128, b: v128, c: v128, d: v128): void {
  const e = low(a, b);
  const f = high(a, b);
  const g = low(c, d);
  const h = high(c, d);
  const second = high(e, g);
  const third = low(f, h);
  mergeFours(to, low(e, g), low(second, third), high(second, third), high(f, h));
}
