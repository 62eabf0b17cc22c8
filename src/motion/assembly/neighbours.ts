// Finds a body's nearest visible neighbours, and lays them out in the workspace's columns.
import { all, dot, greater, lesser, pack, sub } from './lanes';
import { Grid, RECORD_BYTES, Region } from './layout';
import {
  DECK_AND_COUNT,
  HINT,
  LANE_NUMBERS,
  MOST_NEIGHBOURS,
  OTHER_RADIUS,
  OTHER_RECORD,
  OTHER_VX,
  OTHER_X,
} from './memory';
import { OTHER_AIM_X, OTHER_AIM_Y, OTHER_SPACE, OTHER_VY, OTHER_Y, PRESENT, RANGE, RANKED, SLOT, X, Y } from './memory';
import { at, candidateBodies, candidateKeys, cellAt, cellsAround, gridOf, workspace } from './memory';
import { WORTH_CUTTING, keepNearest, rankCandidates } from './ranking';
import { DISTANCE, dropHidden, findWalls, nearWall, nearWallCount } from './walls';

/** A search starts this much wider than the last one needed to be. It only decides how fast the answer comes. */
const HINT_MARGIN: f32 = 1.1;
const WIDENING: f32 = 1.4;

/** Metres within which two bodies are on one point. */
const COINCIDENT: f32 = 1e-5;

/** The first so many in the columns are the neighbours that the body heeds. */
export let heededCount = 0;
/** After them come any others that it could touch in this step. */
export let listedCount = 0;
/** The first so many are all that it could touch. */
export let touchableCount = 0;
export let nextHint: f32 = 0;

function collectCandidates(body: usize, index: i32, range: f32): i32 {
  const grid = gridOf(Region.bodyGrids, load<i32>(body, DECK_AND_COUNT) >> 8);
  const corners = cellsAround(grid, body, range);
  const firstColumn = i32x4.extract_lane(corners, 0);
  const width = 4 * (i32x4.extract_lane(corners, 2) + 1 - firstColumn);
  const stride = 4 * load<i32>(grid + 4 * Grid.columns);
  const last = at(Region.cellStarts) + 4 * cellAt(grid, firstColumn, i32x4.extract_lane(corners, 3));
  let row = at(Region.cellStarts) + 4 * cellAt(grid, firstColumn, i32x4.extract_lane(corners, 1));
  const xs = at(Region.xs);
  const toYs = at(Region.ys) - xs;
  const toBodies = candidateBodies - candidateKeys;
  const limit = all(range * range);
  const self = i32x4.splat(index);
  const lanes = v128.load(LANE_NUMBERS);
  const ownX = v128.load32_splat(body, X);
  const ownY = v128.load32_splat(body, Y);
  let key = candidateKeys;
  let first = load<i32>(row);
  let end = load<i32>(row + width);
  // One loop for all rows, which moves on to the next without a branch: how long a row is cannot be predicted.
  do {
    const others = i32x4.add(i32x4.splat(first), lanes);
    const dx = sub(v128.load(xs + 4 * first), ownX);
    const dy = sub(v128.load(xs + 4 * first + toYs), ownY);
    const squared = dot(dx, dy, dx, dy);
    const isOther = v128.andnot(i32x4.gt_s(i32x4.splat(end), others), i32x4.eq(others, self));
    const bits = i32x4.bitmask(v128.and(f32x4.lt(squared, limit), isOther));
    v128.store(key, pack(squared, bits));
    v128.store(key + toBodies, pack(others, bits));
    key += 4 * popcnt(bits);
    const isDone = first + 4 >= end;
    row += select(stride, 0, isDone);
    first = select(load<i32>(row), first + 4, isDone);
    end = load<i32>(row + width);
  } while (row <= last);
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

/** Reads one vector from each of four records, and stores each of its lanes as a vector in a column of its own. */
// @inline
function transpose(
  records: usize,
  offset: usize,
  origin: v128,
  first: usize,
  second: usize,
  third: usize,
  fourth: usize,
): void {
  const a = sub(v128.load(load<usize>(records) + offset), origin);
  const b = sub(v128.load(load<usize>(records, 4) + offset), origin);
  const c = sub(v128.load(load<usize>(records, 8) + offset), origin);
  const d = sub(v128.load(load<usize>(records, 12) + offset), origin);
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(first, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  v128.store(second, v128.shuffle<f64>(lowAB, lowCD, 1, 3));
  v128.store(third, v128.shuffle<f64>(highAB, highCD, 0, 2));
  v128.store(fourth, v128.shuffle<f64>(highAB, highCD, 1, 3));
}

function fillColumns(body: usize): void {
  const work = workspace;
  const records = at(Region.records);
  const end = work + 4 * listedCount;
  v128.store(end, i32x4.splat(<i32>records + RECORD_BYTES * load<i32>(PRESENT)), OTHER_RECORD);
  const origin = v128.load64_zero(body, X);
  for (let row = work; row < end; row += 16) {
    const four = row + OTHER_RECORD;
    transpose(four, 0, origin, row + OTHER_X, row + OTHER_Y, row + OTHER_VX, row + OTHER_VY);
    transpose(four, 16, all(0), row + OTHER_RADIUS, row + OTHER_SPACE, row + OTHER_AIM_X, row + OTHER_AIM_Y);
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
    const other = load<usize>(row, OTHER_RECORD);
    store<f32>(row, scatter(other, 0xc13fa9a9) - scatter(body, 0xc13fa9a9), OTHER_X);
    store<f32>(row, scatter(other, 0x91e10da5) - scatter(body, 0x91e10da5), OTHER_Y);
  }
}

/** Also lists the walls, out to `wallRange` at least. Bodies within `touchRange` are listed whether heeded or not. */
export function findNeighbours(body: usize, index: i32, touchRange: f32, wallRange: f32): void {
  const wanted = load<i32>(body, DECK_AND_COUNT) & 255;
  const heedRange = load<f32>(body, RANGE);
  let range = greater(touchRange, lesser(heedRange, load<f32>(body, HINT)));
  let count: i32;
  for (;;) {
    count = collectCandidates(body, index, range);
    const isLast = range >= heedRange;
    if (count >= wanted || isLast) {
      findWalls(body, count > 0 ? greater(range, wallRange) : wallRange);
      if (nearWallCount > 0 && load<f32>(nearWall(0), DISTANCE) < range) count = dropHidden(body, count, range);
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
  touchableCount = countWithin(count, touchRange);
  listedCount = max(heededCount, touchableCount);
  rankCandidates(count);
  fillColumns(body);
  partCoincident(body);
  if (heededCount < wanted) nextHint = heedRange;
  else nextHint = wanted > 0 ? HINT_MARGIN * sqrt(load<f32>(workspace + 4 * (wanted - 1), RANKED)) : 0;
}
