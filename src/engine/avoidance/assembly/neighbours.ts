// Finds a body's nearest visible neighbours, and lays them out in the workspace's columns.
import { all, dot, greater, least, lesser, pack, settled, settledLanes, storeTransposed, sub } from './lanes';
import { Grid, LEVEL, RECORD_BYTES, Region } from './layout';
import { HEEDED, HINT, PACKED_RECORDS, MOST_NEIGHBOURS, OTHER_RADIUS, OTHER_VX, OTHER_X } from './memory';
import {
  OTHER_AIM_X,
  OTHER_AIM_Y,
  OTHER_SPACE,
  OTHER_VY,
  OTHER_Y,
  PRESENT,
  RADIUS,
  RANKED,
  SLOT,
  X,
  Y,
} from './memory';
import { at, bandOf, candidateBodies, candidateKeys, cellAt, cellsAround, gridOf, heightOf, workspace } from './memory';
import { CANDIDATE_BITS, WORTH_CUTTING, keepNearest, rankCandidates } from './ranking';
import { findWalls } from './walls';

/** A search starts this much wider than the last one needed to be. It only decides how fast the answer comes. */
const HINT_MARGIN: f32 = 1.1;
const WIDENING: f32 = 1.25;

/** Metres within which two bodies are on one point. */
const COINCIDENT: f32 = 1e-5;

/** The first so many in the columns are the neighbours that the body heeds. */
export let heededCount = 0;
/** After them come any others that it could touch in this step. */
export let listedCount = 0;
/** The first so many are all that it could touch. */
export let touchableCount = 0;
export let nextHint: f32 = 0;

/** Lists those of a grid from the address `key` on, and returns the next. With `isSteep`, not all are level with the body. */
// @inline
function collectFrom(grid: usize, body: usize, range: f32, key: usize, isSteep: bool): usize {
  const corners = cellsAround(grid, body, range);
  const firstColumn = i32x4.extract_lane(corners, 0);
  const stride = 4 * load<i32>(grid + 4 * Grid.columns);
  const starts = at(Region.cellStarts);
  const last = starts + 4 * cellAt(grid, firstColumn, i32x4.extract_lane(corners, 3));
  let row = starts + 4 * cellAt(grid, firstColumn, i32x4.extract_lane(corners, 1));
  const width = settled(4 * (i32x4.extract_lane(corners, 2) + 1 - firstColumn));
  const limit = settledLanes(all(range * range));
  const self = settledLanes(i32x4.splat(i32(body)));
  const offsets = v128.load(16 * 15, PACKED_RECORDS);
  const fourRecords = settledLanes(i32x4.splat(4 * RECORD_BYTES));
  const ownX = v128.load32_splat(body, X);
  const ownY = v128.load32_splat(body, Y);
  const toYs = settled(at(Region.ys) - at(Region.xs));
  const toBodies = settled(candidateBodies - candidateKeys);
  const toZs = at(Region.zs) - at(Region.xs);
  const ownZ = all(heightOf(body));
  do {
    const first = load<i32>(row);
    const end = load<i32>(row + width);
    const endRecord = i32x4.splat(i32(at(Region.records)) + RECORD_BYTES * end);
    const endXs = at(Region.xs) + 4 * end;
    let record = i32x4.splat(i32(at(Region.records)) + RECORD_BYTES * first);
    let xs = at(Region.xs) + 4 * first;
    do {
      const dx = sub(v128.load(xs), ownX);
      const dy = sub(v128.load(xs + toYs), ownY);
      const squared = dot(dx, dy, dx, dy);
      const others = i32x4.add(record, offsets);
      let isOther = v128.andnot(i32x4.gt_s(endRecord, others), i32x4.eq(others, self));
      if (isSteep) isOther = v128.and(isOther, f32x4.lt(f32x4.abs(sub(v128.load(xs + toZs), ownZ)), all(f32(LEVEL))));
      const bits = i32x4.bitmask(v128.and(f32x4.lt(squared, limit), isOther));
      const packedRecords = i32x4.add(record, v128.load(16 * bits, PACKED_RECORDS));
      v128.store(key, pack(squared, bits));
      v128.store(key + toBodies, packedRecords);
      key += 4 * popcnt(bits);
      record = i32x4.add(record, fourRecords);
      xs += 16;
    } while (xs < endXs);
    row += stride;
  } while (row <= last);
  return key;
}

function collectCandidates(body: usize, range: f32): i32 {
  const below = heightOf(body) - f32(LEVEL);
  const above = heightOf(body) + f32(LEVEL);
  let key = candidateKeys;
  for (let band = bandOf(below), last = bandOf(above); band <= last; band++) {
    const grid = gridOf(band);
    const low = load<f32>(grid + 4 * Grid.low);
    const high = load<f32>(grid + 4 * Grid.high);
    if (low >= above || high <= below) continue;
    if (low > below && high < above) key = collectFrom(grid, body, range, key, false);
    else key = collectFrom(grid, body, range, key, true);
  }
  return i32(key - candidateKeys) >> 2;
}

function countWithin(count: i32, range: f32): i32 {
  const limit = all(range * range);
  v128.store(candidateKeys + 4 * count, limit);
  let within = 0;
  for (let first = 0; first < count; first += 4) {
    within += popcnt(i32x4.bitmask(f32x4.lt(v128.load(candidateKeys + 4 * first), limit)));
  }
  return within;
}

function farthestOf(count: i32): f32 {
  v128.store(candidateKeys + 4 * count, all(0));
  let most = all(0);
  for (let first = 0; first < count; first += 4) most = f32x4.pmax(most, v128.load(candidateKeys + 4 * first));
  return sqrt(-least(f32x4.neg(most)));
}

// @inline
function recordOf(key: i32): usize {
  return load<usize>(candidateBodies + 4 * (key & CANDIDATE_BITS));
}

/** `count` is the number of candidates. */
function fillColumns(body: usize, count: i32): void {
  const end = workspace + 4 * listedCount;
  store<usize>(candidateBodies + 4 * count, at(Region.records) + RECORD_BYTES * load<i32>(PRESENT));
  v128.store(end, i32x4.splat(count), RANKED);
  const origin = v128.load64_zero(body, X);
  for (let row = workspace; row < end; row += 16) {
    const a = recordOf(load<i32>(row, RANKED));
    const b = recordOf(load<i32>(row, RANKED + 4));
    const c = recordOf(load<i32>(row, RANKED + 8));
    const d = recordOf(load<i32>(row, RANKED + 12));
    storeTransposed(
      sub(v128.load(a), origin),
      sub(v128.load(b), origin),
      sub(v128.load(c), origin),
      sub(v128.load(d), origin),
      row + OTHER_X,
      row + OTHER_Y,
      row + OTHER_VX,
      row + OTHER_VY,
    );
    storeTransposed(
      v128.load(a, RADIUS),
      v128.load(b, RADIUS),
      v128.load(c, RADIUS),
      v128.load(d, RADIUS),
      row + OTHER_RADIUS,
      row + OTHER_SPACE,
      row + OTHER_AIM_X,
      row + OTHER_AIM_Y,
    );
  }
}

/** Within a millimetre, an offset that each slot has for itself along one axis. */
function scatter(record: usize, multiplier: u32): f32 {
  return f32((load<u32>(record, SLOT) * multiplier) >> 8) * 6e-11;
}

/** Bodies on one point have no direction to part in, so each pair is given one, opposite for the two. */
function partCoincident(body: usize): void {
  const end = workspace + 4 * listedCount;
  for (let row = workspace; row < end && load<f32>(row, RANKED) < COINCIDENT * COINCIDENT; row += 4) {
    const other = recordOf(load<i32>(row, RANKED));
    store<f32>(row, scatter(other, 0xc13fa9a9) - scatter(body, 0xc13fa9a9), OTHER_X);
    store<f32>(row, scatter(other, 0x91e10da5) - scatter(body, 0x91e10da5), OTHER_Y);
  }
}

/** Also lists the walls, out to `wallRange`. Bodies within `touchRange` are listed whether heeded or not. */
export function findNeighbours(body: usize, heedRange: f32, touchRange: f32, wallRange: f32): void {
  const wanted = load<i32>(body, HEEDED);
  let range = greater(touchRange, lesser(heedRange, load<f32>(body, HINT)));
  let count: i32;
  for (;;) {
    count = collectCandidates(body, range);
    const isLast = range >= heedRange;
    if (count >= wanted || isLast) {
      count = findWalls(body, wallRange, count, count >= wanted ? range : farthestOf(count));
      if (count >= wanted || isLast) break;
    }
    range = lesser(heedRange, range * WIDENING);
  }

  if (count > WORTH_CUTTING) {
    const needed = min(max(wanted, countWithin(count, touchRange)), min(count, MOST_NEIGHBOURS));
    keepNearest(count, needed);
    count = needed;
  }
  heededCount = min(wanted, heedRange < range ? countWithin(count, heedRange) : count);
  rankCandidates(count);
  touchableCount = 0;
  while (touchableCount < count && load<f32>(workspace + 4 * touchableCount, RANKED) < touchRange * touchRange) {
    touchableCount++;
  }
  listedCount = max(heededCount, touchableCount);
  fillColumns(body, count);
  if (touchableCount > 0) partCoincident(body);
  if (heededCount < wanted) nextHint = heedRange;
  else nextHint = wanted > 0 ? HINT_MARGIN * sqrt(load<f32>(workspace + 4 * (wanted - 1), RANKED)) : 0;
}
