// Puts the candidates in order. A key is a squared distance read as an integer, which keeps the order of floats.
import { RECORD_BYTES, Region } from './layout';
import { LANE_NUMBERS, OTHER_RECORD, RANKED, RANKS, at, candidateBodies, candidateKeys, workspace } from './memory';

/** A ranked key carries its candidate's number in these bits, which also makes all keys differ. */
const CANDIDATE_BITS = 63;

/** Counting ranks takes the square of the number of candidates, so longer lists are first cut down. */
export const WORTH_CUTTING = 40;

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

/** Writes up to 64 candidates to `RANKED` and `OTHER_RECORD`, nearest first. */
export function rankCandidates(count: i32): void {
  const keys = candidateKeys;
  const end = keys + 4 * count;
  const bits = i32x4.splat(CANDIDATE_BITS);
  const four = i32x4.splat(4);
  let numbers = v128.load(LANE_NUMBERS);
  for (let key = keys; key < end; key += 16) {
    v128.store(key, v128.or(v128.andnot(v128.load(key), bits), numbers));
    numbers = i32x4.add(numbers, four);
  }

  // A key's rank is the number of smaller keys. Twenty are counted at once, without a branch.
  const ranks = workspace + RANKS;
  for (let first = 0; first < count; first += 20) {
    const a = v128.load(keys + 4 * first);
    const b = v128.load(keys + 4 * first, 16);
    const c = v128.load(keys + 4 * first, 32);
    const d = v128.load(keys + 4 * first, 48);
    const e = v128.load(keys + 4 * first, 64);
    let rankA = i32x4.splat(0);
    let rankB = rankA;
    let rankC = rankA;
    let rankD = rankA;
    let rankE = rankA;
    for (let key = keys; key < end; key += 4) {
      const other = v128.load32_splat(key);
      rankA = i32x4.sub(rankA, i32x4.gt_s(a, other));
      rankB = i32x4.sub(rankB, i32x4.gt_s(b, other));
      rankC = i32x4.sub(rankC, i32x4.gt_s(c, other));
      rankD = i32x4.sub(rankD, i32x4.gt_s(d, other));
      rankE = i32x4.sub(rankE, i32x4.gt_s(e, other));
    }
    v128.store(ranks + 4 * first, rankA);
    v128.store(ranks + 4 * first, rankB, 16);
    v128.store(ranks + 4 * first, rankC, 32);
    v128.store(ranks + 4 * first, rankD, 48);
    v128.store(ranks + 4 * first, rankE, 64);
  }
  const work = workspace;
  const records = at(Region.records);
  const bodies = candidateBodies;
  for (let i: usize = 0; i < end - keys; i += 4) {
    const row = work + 4 * load<i32>(work + i, RANKS);
    store<i32>(row, load<i32>(keys + i), RANKED);
    store<usize>(row, records + RECORD_BYTES * load<i32>(bodies + i), OTHER_RECORD);
  }
}
