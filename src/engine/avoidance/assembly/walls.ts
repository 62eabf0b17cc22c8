// Finds the walls near a body, and the neighbours that they hide.
import { all, cross, dot, greater, lanesBelow, lesser, pack, positive, sub } from './lanes';
import { Grid, LEVEL, Piece, Region, Wall, WALL_BAND, WallSet } from './layout';
import { MOST_WALLS, NEAR_WALLS, SLOT, X, Y } from './memory';
import { at, candidateBodies, candidateKeys, cellAt, cellsAround, heightOf, workspace } from './memory';

// An entry of `NEAR_WALLS`.
export const WALL: usize = 0;
export const DISTANCE: usize = 4;
export const NEAREST_X: usize = 8;
export const NEAREST_Y: usize = 12;
const ENTRY_BYTES: usize = 16;

/** Metres that a search goes beyond its range, to cover rounding. */
const MARGIN: f32 = 0.02;

export let nearWallCount = 0;

// @inline
export function nearWall(index: i32): usize {
  return workspace + NEAR_WALLS + ENTRY_BYTES * index;
}

// @inline
export function wallValue(wall: usize, word: Wall): f32 {
  return load<f32>(wall + 4 * word);
}

function isBarred(slot: i32, barrier: i32): bool {
  if (load<i32>(at(Region.pass) + 4 * slot) == barrier) return false;
  // The table begins with its number of rows.
  const table = at(Region.barredStarts);
  const access = load<u32>(at(Region.access) + 4 * slot);
  if (access >= load<u32>(table)) return false;
  let low = load<i32>(table + 4 * access, 4);
  let high = load<i32>(table + 4 * access, 8);
  while (low < high) {
    const middle = (low + high) >> 1;
    const found = load<i32>(at(Region.barred) + 4 * middle);
    if (found == barrier) return true;
    if (found < barrier) low = middle + 1;
    else high = middle;
  }
  return false;
}

function insertByDistance(wall: usize, distance: f32, nearestX: f32, nearestY: f32): void {
  // A full list has one more entry, from which the farthest wall drops out.
  let entry = nearWall(nearWallCount);
  for (; entry > nearWall(0) && load<f32>(entry - ENTRY_BYTES, DISTANCE) > distance; entry -= ENTRY_BYTES) {
    v128.store(entry, v128.load(entry - ENTRY_BYTES));
  }
  store<usize>(entry, wall, WALL);
  store<f32>(entry, distance, DISTANCE);
  store<f32>(entry, nearestX, NEAREST_X);
  store<f32>(entry, nearestY, NEAREST_Y);
  nearWallCount = min(nearWallCount + 1, MOST_WALLS);
}

/** Lists a wall that is within range, unless it is on another level or lets the body through. */
function admit(wall: usize, body: usize): void {
  const ax = wallValue(wall, Wall.ax) - load<f32>(body, X);
  const ay = wallValue(wall, Wall.ay) - load<f32>(body, Y);
  const alongX = wallValue(wall, Wall.alongX);
  const alongY = wallValue(wall, Wall.alongY);
  const height = ax * alongY - ay * alongX;
  const foot = -(ax * alongX + ay * alongY);
  const beyond = lesser(greater(foot, 0), wallValue(wall, Wall.length)) - foot;
  const z = wallValue(wall, Wall.z) + wallValue(wall, Wall.slope) * (foot + beyond);
  if (abs(z - heightOf(body)) >= f32(LEVEL)) return;
  const barrier = load<i32>(wall + 4 * Wall.barrier);
  if (barrier != 0 && !isBarred(load<i32>(body, SLOT), barrier)) return;
  const distance = sqrt(height * height + beyond * beyond);
  insertByDistance(wall, distance, height * alongY + beyond * alongX, beyond * alongY - height * alongX);
}

/** A mask of the pieces in a block that hold the nearest point of a wall which faces the body and is within range. */
// @inline
function nearPieces(block: usize, body: usize, range: f32): v128 {
  const ax = sub(v128.load(block + 16 * Piece.ax), v128.load32_splat(body, X));
  const ay = sub(v128.load(block + 16 * Piece.ay), v128.load32_splat(body, Y));
  const alongX = v128.load(block + 16 * Piece.alongX);
  const alongY = v128.load(block + 16 * Piece.alongY);
  const height = cross(ax, ay, alongX, alongY);
  const foot = f32x4.neg(dot(ax, ay, alongX, alongY));
  const beyond = sub(f32x4.pmin(positive(foot), v128.load(block + 16 * Piece.length)), foot);
  const isNear = v128.and(f32x4.ge(height, all(0)), f32x4.lt(dot(height, beyond, height, beyond), all(range * range)));
  const isPast = f32x4.ge(foot, v128.load(block + 16 * Piece.from));
  return v128.and(isNear, v128.and(isPast, f32x4.lt(foot, v128.load(block + 16 * Piece.to))));
}

function findAmong(walls: usize, body: usize, range: f32): void {
  const above = (heightOf(body) - load<f32>(walls + 4 * WallSet.lowest)) * f32(1 / WALL_BAND);
  const grid =
    walls + 4 * (WallSet.words + Grid.words * <i32>lesser(greater(above, 0), load<f32>(walls + 4 * WallSet.lastBand)));
  const starts = walls + load<u32>(walls + 4 * WallSet.starts);
  const entries = walls + load<u32>(walls + 4 * WallSet.entries);
  const records = walls + load<u32>(walls + 4 * WallSet.records);
  const corners = cellsAround(grid, body, range + MARGIN);
  const firstColumn = i32x4.extract_lane(corners, 0);
  const lastColumn = i32x4.extract_lane(corners, 2);
  for (let row = i32x4.extract_lane(corners, 1); row <= i32x4.extract_lane(corners, 3); row++) {
    const first = load<i32>(starts + 4 * cellAt(grid, firstColumn, row));
    const end = load<i32>(starts + 4 * cellAt(grid, lastColumn, row), 4);
    if (first == end) continue;
    for (let entry = first & ~3; entry < end; entry += 4) {
      const block = entries + 4 * Piece.vectors * entry;
      const isOwn = v128.andnot(lanesBelow(entry, end), lanesBelow(entry, first));
      for (let bits = i32x4.bitmask(v128.and(isOwn, nearPieces(block, body, range))); bits; bits &= bits - 1)
        admit(records + 4 * Wall.words * load<i32>(block + 16 * Piece.wall + 4 * ctz(bits)), body);
    }
  }
}

/** Lists the walls within `range` that face the body and stop it. */
export function findWalls(body: usize, range: f32): void {
  nearWallCount = 0;
  findAmong(at(Region.fixedWalls), body, range);
  const loose = at(Region.looseWalls);
  const reach = v128.shuffle<f32>(all(range), all(-range), 0, 1, 4, 5);
  const isBeyond = i32x4.bitmask(f32x4.lt(f32x4.add(v128.load64_splat(body, X), reach), v128.load(loose)));
  // It reaches past the least x and y of their box, and falls short of the most.
  if (isBeyond == 0b1100) findAmong(loose, body, range);
}

// @inline
function gather(records: usize, field: usize): v128 {
  let lanes = v128.load32_splat(load<usize>(records) + field);
  lanes = v128.load32_lane(load<usize>(records, 4) + field, lanes, 1);
  lanes = v128.load32_lane(load<usize>(records, 8) + field, lanes, 2);
  return v128.load32_lane(load<usize>(records, 12) + field, lanes, 3);
}

/** Drops the candidates, all within `range`, that lie behind a real wall. Returns how many are left. */
export function dropHidden(body: usize, count: i32, range: f32): i32 {
  const x = load<f32>(body, X);
  const y = load<f32>(body, Y);
  const zero = all(0);
  v128.store(candidateBodies + 4 * count, zero);
  let kept = 0;
  for (let first = 0; first < count; first += 4) {
    const records = candidateBodies + 4 * first;
    const dx = sub(gather(records, X), all(x));
    const dy = sub(gather(records, Y), all(y));
    let seen = lanesBelow(first, count);
    for (let i = 0; i < nearWallCount && load<f32>(nearWall(i), DISTANCE) < range; i++) {
      const wall = load<usize>(nearWall(i), WALL);
      if (load<i32>(wall + 4 * Wall.barrier) != 0) continue;
      const ax = all(wallValue(wall, Wall.ax) - x);
      const ay = all(wallValue(wall, Wall.ay) - y);
      const bx = all(wallValue(wall, Wall.bx) - x);
      const by = all(wallValue(wall, Wall.by) - y);
      const between = v128.and(f32x4.ge(cross(ax, ay, dx, dy), zero), f32x4.ge(cross(dx, dy, bx, by), zero));
      const behind = f32x4.lt(cross(sub(bx, ax), sub(by, ay), sub(dx, ax), sub(dy, ay)), zero);
      seen = v128.andnot(seen, v128.and(between, behind));
    }
    const bits = i32x4.bitmask(seen);
    v128.store(candidateKeys + 4 * kept, pack(v128.load(candidateKeys + 4 * first), bits));
    v128.store(candidateBodies + 4 * kept, pack(v128.load(records), bits));
    kept += popcnt(bits);
  }
  return kept;
}
