// Puts the candidates in order. A key is a squared distance read as an integer, which keeps the order of floats.
import { LANE_NUMBERS, RANKED, candidateBodies, candidateKeys, workspace } from './memory';
import { sortSixteen } from './sorting-network';

/** A ranked key carries its candidate's number in these bits, which also makes all keys differ. */
export const CANDIDATE_BITS = 127;

/** Past sixteen, candidates are ranked by insertion, so long lists are first cut down. */
export const WORTH_CUTTING = 28;

function swap(list: usize, i: i32, j: i32): void {
  const held = load<i32>(list + 4 * i);
  store<i32>(list + 4 * i, load<i32>(list + 4 * j));
  store<i32>(list + 4 * j, held);
}

/** Quickselect: brings the `wanted` nearest candidates to the front. */
export function keepNearest(count: i32, wanted: i32): void {
  const keys = candidateKeys;
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const pivot = load<i32>(keys + 4 * ((low + high) >> 1));
    let i = low;
    let j = high;
    while (i <= j) {
      while (load<i32>(keys + 4 * i) < pivot) i++;
      while (load<i32>(keys + 4 * j) > pivot) j--;
      if (i > j) break;
      swap(keys, i, j);
      swap(candidateBodies, i++, j--);
    }
    if (wanted <= j) high = j;
    else if (wanted >= i) low = i;
    else break;
  }
}

/** The four keys from `first` on, each with its number in it. Lanes past the end rank last. */
// @inline
function numberedKeys(first: i32, count: i32): v128 {
  const numbers = v128.load(4 * first, LANE_NUMBERS);
  const isPast = i32x4.gt_s(numbers, i32x4.splat(count - 1));
  const keys = v128.andnot(v128.load(candidateKeys + 4 * first), i32x4.splat(CANDIDATE_BITS));
  return v128.or(v128.or(keys, numbers), isPast);
}

/** Writes the keys of up to 64 candidates to `RANKED`, nearest first. */
export function rankCandidates(count: i32): void {
  const ranked = workspace + RANKED;
  sortSixteen(ranked, numberedKeys(0, count), numberedKeys(4, count), numberedKeys(8, count), numberedKeys(12, count));
  for (let number = 16; number < count; number++) {
    const key = (load<u32>(candidateKeys + 4 * number) & ~CANDIDATE_BITS) | number;
    let place = ranked + 4 * number;
    for (; place > ranked && load<u32>(place - 4) > key; place -= 4) store<u32>(place, load<u32>(place - 4));
    store<u32>(place, key);
  }
}
