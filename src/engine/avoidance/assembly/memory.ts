// Where things lie in memory. Threads share everything but their workspaces.
import { BODY_BAND, Grid, RECORD_BYTES, Region, WORKSPACE_BYTES } from './layout';

// Facts about the present step, for every thread.
export const PRESENT: usize = 132;
export const SECONDS: usize = 136;
export const WIDEST: usize = 140;
export const ANY_DRIVEN: usize = 144;
export const IS_WALKING: usize = 148;
export const LIST_BYTES: usize = 152;
export const BODIES: usize = 224;
export const BANDS: usize = 228;
export const WIDEST_SPACE: usize = 232;
export const LOWEST: usize = 236;

/** The integers 0 to 15. A constant vector is quicker to load than to build. */
export const LANE_NUMBERS: usize = 160;
/** For each mask of four lanes, the swizzle that packs the chosen lanes to the front. */
export const PACKINGS: usize = 256;
/** For each mask, the offsets of the chosen lanes' records from that of lane 0, packed likewise. */
export const PACKED_RECORDS: usize = 768;

// A body's record. The first two vectors are all that its neighbours read.
export const X: usize = 0;
export const Y: usize = 4;
export const VX: usize = 8;
export const VY: usize = 12;
/** Negative for a driven body. */
export const RADIUS: usize = 16;
export const SPACE: usize = 20;
/** The unit vector of the preferred velocity, or zero for a body that stands. */
export const AIM_X: usize = 24;
export const AIM_Y: usize = 28;
export const SPEED: usize = 32;
export const RANGE: usize = 36;
export const HORIZON: usize = 40;
export const HINT: usize = 44;
export const PREFERRED_X: usize = 48;
export const PREFERRED_Y: usize = 52;
export const SLOT: usize = 56;
/** The number of neighbours to heed. */
export const HEEDED: usize = 60;

export const MOST_NEIGHBOURS = 64;
export const MOST_WALLS = 256;

// A workspace. First the neighbours, a column each, with positions taken from the body's own.
export const COLUMN: usize = 4 * (MOST_NEIGHBOURS + 4);
export const OTHER_X: usize = 0;
export const OTHER_Y: usize = COLUMN;
export const OTHER_VX: usize = 2 * COLUMN;
export const OTHER_VY: usize = 3 * COLUMN;
export const OTHER_RADIUS: usize = 4 * COLUMN;
export const OTHER_SPACE: usize = 5 * COLUMN;
export const OTHER_AIM_X: usize = 6 * COLUMN;
export const OTHER_AIM_Y: usize = 7 * COLUMN;
/** Their keys: see `ranking.ts`. */
export const RANKED: usize = 8 * COLUMN;
export const SETTLING: usize = 3584;
/** The walls nearby, nearest first: each one's address, its distance, and its nearest point from the body. */
export const NEAR_WALLS: usize = 4096;
/** Two sets of half-planes, each plane the velocities v with normal · v ≤ limit. */
export const PLANES: usize = 9216;
export const SPARE_PLANES: usize = 15360;
export const NORMAL_X: usize = 0;
export const NORMAL_Y: usize = 1728;
export const LIMIT: usize = 3456;
/** More columns of neighbours, for `survey.ts`. */
export const SURVEY: usize = 21504;
/** The addresses of walls that may hide a neighbour. There is room for a few more than the most. */
export const SCREENS: usize = 24576;
export const MOST_SCREENS = 1024;

/** This thread's own addresses. The lists of candidates hold squared distances, and the addresses of records. */
export let workspace: usize = 0;
export let candidateKeys: usize = 0;
export let candidateBodies: usize = 0;

export function at(region: Region): usize {
  return load<u32>(4 * region);
}

export function enterWorkspace(thread: i32): void {
  const listBytes = load<i32>(LIST_BYTES);
  workspace = at(Region.workspaces) + thread * WORKSPACE_BYTES;
  candidateKeys = at(Region.candidates) + 2 * thread * listBytes;
  candidateBodies = candidateKeys + listBytes;
}

export function gridOf(band: i32): usize {
  return at(Region.bodyGrids) + 4 * Grid.words * band;
}

/** The band of bodies that holds a height, or the nearest. */
// @inline
export function bandOf(z: f32): i32 {
  return min(max(<i32>((z - load<f32>(LOWEST)) * f32(1 / BODY_BAND)), 0), load<i32>(BANDS) - 1);
}

// @inline
export function heightOf(body: usize): f32 {
  return load<f32>(at(Region.zs) + (body - at(Region.records)) / (RECORD_BYTES / 4));
}

/** The columns and rows that hold two points, given as x, y, x, y. A point off the grid gets the nearest cell. */
// @inline
export function cellsOf(grid: usize, points: v128): v128 {
  const origin = v128.load64_splat(grid + 4 * Grid.left);
  const cells = f32x4.floor(f32x4.mul(f32x4.sub(points, origin), v128.load64_splat(grid + 4 * Grid.columnsAMetre)));
  const within = f32x4.pmin(v128.load64_splat(grid + 4 * Grid.lastColumn), f32x4.pmax(f32x4.splat(0), cells));
  // Added to 2^23, a whole number stands in the low bits: far quicker than WebAssembly's checked conversion.
  const shift = f32x4.splat(8388608);
  return i32x4.sub(f32x4.add(within, shift), shift);
}

/** The cells of the corners of the square that reaches `range` from a body. */
// @inline
export function cellsAround(grid: usize, body: usize, range: f32): v128 {
  const reach = v128.shuffle<f32>(f32x4.splat(-range), f32x4.splat(range), 0, 1, 4, 5);
  return cellsOf(grid, f32x4.add(v128.load64_splat(body, X), reach));
}

// @inline
export function cellAt(grid: usize, column: i32, row: i32): i32 {
  return load<i32>(grid + 4 * Grid.firstCell) + row * load<i32>(grid + 4 * Grid.columns) + column;
}

// @inline
export function cellHolding(grid: usize, point: v128): i32 {
  const cells = cellsOf(grid, point);
  return cellAt(grid, i32x4.extract_lane(cells, 0), i32x4.extract_lane(cells, 1));
}
