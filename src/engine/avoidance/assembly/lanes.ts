// Short names for arithmetic on four floats at once.
import { RECORD_BYTES } from './layout';
import { LANE_NUMBERS, PACKED_RECORDS, PACKINGS, SETTLING, workspace } from './memory';

// @inline
export function all(value: f32): v128 {
  return f32x4.splat(value);
}

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// @inline
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return add(mul(ax, bx), mul(ay, by));
}

// @inline
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return sub(mul(ax, by), mul(ay, bx));
}

// @inline
export function choose(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

// @inline
export function positive(a: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), a);
}

// @inline
export function withinOne(a: v128): v128 {
  return f32x4.pmin(f32x4.splat(1), positive(a));
}

/** The lanes whose number, counted from `first`, is below `end`. */
// @inline
export function lanesBelow(first: i32, end: i32): v128 {
  return i32x4.gt_s(i32x4.splat(end - first), v128.load(LANE_NUMBERS));
}

// @inline
function swapPairs(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 3, 0, 1);
}

// @inline
export function swapWithinPairs(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 0, 3, 2);
}

// @inline
export function total(a: v128): f32 {
  const pairs = add(a, swapPairs(a));
  return f32x4.extract_lane(add(pairs, swapWithinPairs(pairs)), 0);
}

// @inline
export function least(a: v128): f32 {
  const pairs = f32x4.pmin(a, swapPairs(a));
  return f32x4.extract_lane(f32x4.pmin(pairs, swapWithinPairs(pairs)), 0);
}

/** Unlike the built-in `min`, one instruction. */
// @inline
export function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(all(a), all(b)), 0);
}

// @inline
export function greater(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(all(a), all(b)), 0);
}

/** V8 moves a value that only a loop uses into that loop, to be worked out each time round, unless it was loaded. */
// @inline
export function settledLanes(value: v128): v128 {
  v128.store(workspace, value, SETTLING);
  return v128.load(workspace, SETTLING);
}

// @inline
export function settled(value: usize): usize {
  store<usize>(workspace, value, SETTLING);
  return load<usize>(workspace, SETTLING);
}

/** Stores the first lanes of four vectors as one vector, the second lanes as another, and so on. */
// @inline
export function storeTransposed(
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  first: usize,
  second: usize,
  third: usize,
  fourth: usize,
): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(first, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  v128.store(second, v128.shuffle<f64>(lowAB, lowCD, 1, 3));
  v128.store(third, v128.shuffle<f64>(highAB, highCD, 0, 2));
  v128.store(fourth, v128.shuffle<f64>(highAB, highCD, 1, 3));
}

/** Moves the lanes that a bit mask names to the front. */
// @inline
export function pack(a: v128, bits: i32): v128 {
  return i8x16.swizzle(a, v128.load(16 * bits, PACKINGS));
}

export function writeTables(): void {
  for (let number = 0; number < 16; number++) store<i32>(4 * number, number, LANE_NUMBERS);
  for (let bits = 0; bits < 16; bits++) {
    let to = 16 * bits;
    for (let lane = 0; lane < 4; lane++) {
      if (!(bits & (1 << lane))) continue;
      store<u32>(to, 0x03020100 + 0x04040404 * lane, PACKINGS);
      store<u32>(to, RECORD_BYTES * lane, PACKED_RECORDS);
      to += 4;
    }
  }
}
