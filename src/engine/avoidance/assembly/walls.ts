// Finds the walls near a body, and the neighbours that they hide.
import { add, all, cross, dot, greater, lanesBelow, lesser, mul, pack, positive, sub } from './lanes';
import { Grid, LEVEL, Piece, Region, Wall, WALL_BAND, WallSet } from './layout';
import { MOST_SCREENS, MOST_WALLS, NEAR_WALLS, SCREENS, SLOT, X, Y } from './memory';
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
/** How many of the candidates have not been found to be hidden. */
let inView = 0;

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

/** Lists a wall that is near, unless it lets the body through. */
function admit(wall: usize, body: usize): void {
  const barrier = load<i32>(wall + 4 * Wall.barrier);
  if (barrier != 0 && !isBarred(load<i32>(body, SLOT), barrier)) return;
  const ax = wallValue(wall, Wall.ax) - load<f32>(body, X);
  const ay = wallValue(wall, Wall.ay) - load<f32>(body, Y);
  const alongX = wallValue(wall, Wall.alongX);
  const alongY = wallValue(wall, Wall.alongY);
  const height = ax * alongY - ay * alongX;
  const foot = -(ax * alongX + ay * alongY);
  const beyond = lesser(greater(foot, 0), wallValue(wall, Wall.length)) - foot;
  const distance = sqrt(height * height + beyond * beyond);
  insertByDistance(wall, distance, height * alongY + beyond * alongX, beyond * alongY - height * alongX);
}

/**
 * The squared distances to the walls of a block. One is not a number unless its wall faces the body on the body's own
 * level, and has its nearest point in this piece.
 */
// @inline
function squaredDistances(block: usize, body: usize, z: f32): v128 {
  const ax = sub(v128.load(block, 16 * Piece.ax), v128.load32_splat(body, X));
  const ay = sub(v128.load(block, 16 * Piece.ay), v128.load32_splat(body, Y));
  const alongX = v128.load(block, 16 * Piece.alongX);
  const alongY = v128.load(block, 16 * Piece.alongY);
  const height = cross(ax, ay, alongX, alongY);
  const foot = f32x4.neg(dot(ax, ay, alongX, alongY));
  const nearest = f32x4.pmin(positive(foot), v128.load(block, 16 * Piece.length));
  const beyond = sub(nearest, foot);
  const rise = sub(add(v128.load(block, 16 * Piece.z), mul(v128.load(block, 16 * Piece.slope), nearest)), all(z));
  const isAside = v128.or(f32x4.lt(height, all(0)), f32x4.ge(f32x4.abs(rise), all(f32(LEVEL))));
  const isElsewhere = v128.or(
    f32x4.lt(foot, v128.load(block, 16 * Piece.from)),
    f32x4.ge(foot, v128.load(block, 16 * Piece.to)),
  );
  return v128.or(dot(height, beyond, height, beyond), v128.or(isAside, isElsewhere));
}

// @inline
function gather(records: usize, field: usize): v128 {
  let lanes = v128.load32_splat(load<usize>(records) + field);
  lanes = v128.load32_lane(load<usize>(records, 4) + field, lanes, 1);
  lanes = v128.load32_lane(load<usize>(records, 8) + field, lanes, 2);
  return v128.load32_lane(load<usize>(records, 12) + field, lanes, 3);
}

/** Drops the candidates that lie behind any of the screens, whose list ends at the address `end`. */
function dropHidden(body: usize, end: usize): void {
  const x = v128.load32_splat(body, X);
  const y = v128.load32_splat(body, Y);
  const zero = all(0);
  v128.store(candidateBodies + 4 * inView, zero);
  let kept = 0;
  for (let first = 0; first < inView; first += 4) {
    const records = candidateBodies + 4 * first;
    const dx = sub(gather(records, X), x);
    const dy = sub(gather(records, Y), y);
    let seen = lanesBelow(first, inView);
    for (let screen = workspace + SCREENS; screen < end; screen += 4) {
      const wall = load<usize>(screen);
      const ax = sub(v128.load32_splat(wall, 4 * Wall.ax), x);
      const ay = sub(v128.load32_splat(wall, 4 * Wall.ay), y);
      const bx = sub(v128.load32_splat(wall, 4 * Wall.bx), x);
      const by = sub(v128.load32_splat(wall, 4 * Wall.by), y);
      const between = v128.and(f32x4.ge(cross(ax, ay, dx, dy), zero), f32x4.ge(cross(dx, dy, bx, by), zero));
      const behind = f32x4.lt(cross(sub(bx, ax), sub(by, ay), sub(dx, ax), sub(dy, ay)), zero);
      seen = v128.andnot(seen, v128.and(between, behind));
    }
    const bits = i32x4.bitmask(seen);
    v128.store(candidateKeys + 4 * kept, pack(v128.load(candidateKeys + 4 * first), bits));
    v128.store(candidateBodies + 4 * kept, pack(v128.load(records), bits));
    kept += popcnt(bits);
  }
  inView = kept;
}

function findAmong(walls: usize, body: usize, wallRange: f32, viewRange: f32): void {
  const z = heightOf(body);
  const above = (z - load<f32>(walls + 4 * WallSet.lowest)) * f32(1 / WALL_BAND);
  const grid =
    walls + 4 * (WallSet.words + Grid.words * <i32>lesser(greater(above, 0), load<f32>(walls + 4 * WallSet.lastBand)));
  const starts = walls + load<u32>(walls + 4 * WallSet.starts);
  const entries = walls + load<u32>(walls + 4 * WallSet.entries);
  const records = walls + load<u32>(walls + 4 * WallSet.records);
  const corners = cellsAround(grid, body, greater(wallRange, viewRange) + MARGIN);
  const firstColumn = i32x4.extract_lane(corners, 0);
  const lastColumn = i32x4.extract_lane(corners, 2);
  const screens = workspace + SCREENS;
  let screen = screens;
  for (let row = i32x4.extract_lane(corners, 1); row <= i32x4.extract_lane(corners, 3); row++) {
    const first = load<i32>(starts + 4 * cellAt(grid, firstColumn, row));
    const end = load<i32>(starts + 4 * cellAt(grid, lastColumn, row), 4);
    if (first == end) continue;
    for (let entry = first & ~3; entry < end; entry += 4) {
      const block = entries + 4 * Piece.vectors * entry;
      const isOwn = v128.andnot(lanesBelow(entry, end), lanesBelow(entry, first));
      const squared = squaredDistances(block, body, z);
      const offsets = v128.load(block, 16 * Piece.record);
      // One can see through a barrier.
      const hiding = i32x4.bitmask(
        v128.andnot(v128.and(isOwn, f32x4.lt(squared, all(viewRange * viewRange))), offsets),
      );
      v128.store(screen, pack(i32x4.add(offsets, i32x4.splat(i32(records))), hiding));
      screen += 4 * popcnt(hiding);
      let near = i32x4.bitmask(v128.and(isOwn, f32x4.lt(squared, all(wallRange * wallRange))));
      for (; near; near &= near - 1)
        admit(records + (load<i32>(block + 4 * ctz(near), 16 * Piece.record) & 0x7fffffff), body);
      if (screen < screens + 4 * MOST_SCREENS) continue;
      dropHidden(body, screen);
      screen = screens;
    }
  }
  if (screen > screens) dropHidden(body, screen);
}

/**
 * Lists the walls within `wallRange` that face the body and stop it. Of the first `count` candidates, all within
 * `viewRange`, it drops those that lie behind a real wall, and returns how many are left.
 */
export function findWalls(body: usize, wallRange: f32, count: i32, viewRange: f32): i32 {
  nearWallCount = 0;
  inView = count;
  findAmong(at(Region.fixedWalls), body, wallRange, viewRange);
  const loose = at(Region.looseWalls);
  const range = greater(wallRange, viewRange);
  const reach = v128.shuffle<f32>(all(range), all(-range), 0, 1, 4, 5);
  const isBeyond = i32x4.bitmask(f32x4.lt(f32x4.add(v128.load64_splat(body, X), reach), v128.load(loose)));
  // It reaches past the least x and y of their box, and falls short of the most.
  if (isBeyond == 0b1100) findAmong(loose, body, wallRange, viewRange);
  return inView;
}
