// Counting-sorts the bodies into a grid for each band of height, so that a row of cells is one run of records.
import { add, all, greater, lesser, mul } from './lanes';
import { CELLS_A_BODY, Grid, RECORD_BYTES, RECORDS_BATCH, Region } from './layout';
import { ANY_DRIVEN, HEEDED, MOST_NEIGHBOURS, PREFERRED_X, RADIUS, SLOT, SPEED, WIDEST, X } from './memory';
import { BANDS, BODIES, PRESENT, WIDEST_SPACE, at, bandOf, cellHolding, gridOf } from './memory';

/** Metres. Each row costs a search a loop of its own and columns cost nothing, so cells are tall and narrow. */
const NARROWEST_CELL: f32 = 0.18;
const CELL_ASPECT: f32 = 9;
/** Metres past which a cell is no taller than it must be, and the square metres past which it is no larger. */
const TALL_CELL: f32 = 4.2;
const LARGE_CELL: f32 = 1;

/** Metres from the origin past which a body counts as absent. */
const FARTHEST: f32 = 1e7;

/** m/s below which a preferred velocity means standing. */
const STANDING: f32 = 1e-3;

/** A value that is not a number must not spread through the crowd. */
// @inline
function areFinite(values: v128): v128 {
  return f32x4.lt(f32x4.abs(values), all(FARTHEST));
}

/** Finds each band's bounds and number of bodies. Notes each body's band in place of its cell, or -1 if it is absent. */
function measureBands(count: i32, bands: i32): void {
  // The top right corner is kept negated, so that one minimum updates all four sides.
  for (let band = 0; band < bands; band++) {
    v128.store(gridOf(band) + 4 * Grid.bounds, all(FARTHEST));
    store<i32>(gridOf(band) + 4 * Grid.bodies, 0);
    store<f32>(gridOf(band) + 4 * Grid.low, FARTHEST);
    store<f32>(gridOf(band) + 4 * Grid.high, -FARTHEST);
  }
  for (let slot = 0; slot < count; slot++) {
    const point = v128.load64_splat(at(Region.position) + 12 * slot);
    const z = load<f32>(at(Region.position) + 12 * slot, 8);
    const isPresent = i32x4.all_true(areFinite(point)) && abs(z) < FARTHEST && !load<u8>(at(Region.carried) + slot);
    const band = isPresent ? bandOf(z) : -1;
    store<i32>(at(Region.cellOfBody) + 4 * slot, band);
    if (band < 0) continue;
    const grid = gridOf(band);
    const sides = v128.shuffle<f64>(point, f32x4.neg(point), 0, 2);
    v128.store(grid + 4 * Grid.bounds, f32x4.pmin(v128.load(grid + 4 * Grid.bounds), sides));
    store<i32>(grid + 4 * Grid.bodies, load<i32>(grid + 4 * Grid.bodies) + 1);
    store<f32>(grid + 4 * Grid.low, lesser(load<f32>(grid + 4 * Grid.low), z));
    store<f32>(grid + 4 * Grid.high, greater(load<f32>(grid + 4 * Grid.high), z));
  }
}

/** Gives each band the finest cells that its bodies pay for, and returns the number of all cells. */
function layGrids(bands: i32): i32 {
  let cells = 0;
  for (let band = 0; band < bands; band++) {
    const grid = gridOf(band);
    const bodies = load<i32>(grid + 4 * Grid.bodies);
    if (bodies == 0) continue;
    const bounds = grid + 4 * Grid.bounds;
    const width = -load<f32>(bounds, 8) - load<f32>(bounds);
    const height = -load<f32>(bounds, 12) - load<f32>(bounds, 4);
    let area = lesser(LARGE_CELL, (0.5 * width * height) / f32(bodies));
    let size: f32, tall: f32;
    for (area = greater(area, CELL_ASPECT * NARROWEST_CELL * NARROWEST_CELL); ; area *= 1.3) {
      tall = lesser(sqrt(CELL_ASPECT * area), greater(TALL_CELL, sqrt(area)));
      size = area / tall;
      if ((width / size + 1) * (height / tall + 1) <= f32(CELLS_A_BODY * bodies)) break;
    }
    const columns = <i32>(width / size) + 1;
    const rows = <i32>(height / tall) + 1;
    store<f32>(grid + 4 * Grid.columnsAMetre, 1 / size);
    store<f32>(grid + 4 * Grid.rowsAMetre, 1 / tall);
    store<i32>(grid + 4 * Grid.columns, columns);
    store<f32>(grid + 4 * Grid.lastColumn, f32(columns - 1));
    store<f32>(grid + 4 * Grid.lastRow, f32(rows - 1));
    store<u64>(grid + 4 * Grid.left, load<u64>(bounds));
    store<i32>(grid + 4 * Grid.firstCell, cells);
    cells += columns * rows;
  }
  return cells;
}

// @inline
function writeRecord(slot: i32, index: i32): void {
  const record = at(Region.records) + RECORD_BYTES * index;
  const zero = all(0);
  const point = v128.load64_zero(at(Region.position) + 12 * slot);
  v128.store32_lane(at(Region.xs) + 4 * index, point, 0);
  v128.store32_lane(at(Region.ys) + 4 * index, point, 1);
  store<f32>(at(Region.zs) + 4 * index, load<f32>(at(Region.position) + 12 * slot, 8));
  const motion = v128.load64_lane(at(Region.velocity) + 8 * slot, point, 1);
  v128.store(record, v128.and(motion, areFinite(motion)), X);

  const wish = v128.load64_splat(at(Region.preferred) + 8 * slot);
  const preferred = v128.and(wish, areFinite(wish));
  const squares = mul(preferred, preferred);
  const pace = f32x4.sqrt(add(squares, v128.shuffle<f32>(squares, squares, 1, 0, 3, 2)));
  const aim = v128.and(f32x4.div(preferred, pace), f32x4.gt(pace, all(STANDING)));
  const radius = f32x4.pmax(all(1e-3), v128.load32_splat(at(Region.radius) + 4 * slot));
  const space = f32x4.pmax(radius, v128.load32_splat(at(Region.personalSpace) + 4 * slot));
  v128.store(record, v128.shuffle<f64>(v128.shuffle<f32>(radius, space, 0, 4, 1, 5), aim, 0, 2), RADIUS);
  if (load<u8>(at(Region.driven) + slot)) {
    v128.store(record, v128.shuffle<f32>(f32x4(-f32x4.extract_lane(radius, 0), 0, 0, 0), space, 0, 4, 2, 3), RADIUS);
  }

  let limits = v128.load32_splat(at(Region.speed) + 4 * slot);
  limits = v128.load32_lane(at(Region.neighbourDistance) + 4 * slot, limits, 1);
  limits = v128.load32_lane(at(Region.timeHorizon) + 4 * slot, limits, 2);
  limits = f32x4.replace_lane(limits, 3, abs(load<f32>(at(Region.scratch) + 4 * slot)));
  v128.store(record, f32x4.pmin(all(FARTHEST), f32x4.pmax(zero, limits)), SPEED);
  v128.store64_lane(record, preferred, 0, PREFERRED_X);
  store<i32>(record, slot, SLOT);
  const heeded = min(max(load<i32>(at(Region.neighbourCount) + 4 * slot), 0), MOST_NEIGHBOURS);
  store<i32>(record, heeded, HEEDED);
}

/** Gives each body the number of its record, in place of its cell. Within a cell they keep the order of their slots. */
export function sortBodies(): void {
  const count = load<i32>(BODIES);
  const bands = load<i32>(BANDS);
  measureBands(count, bands);
  const cells = layGrids(bands);
  const starts = at(Region.cellStarts);
  const cellOfBody = at(Region.cellOfBody);
  memory.fill(starts, 0, 4 * (cells + 1));
  for (let slot = 0; slot < count; slot++) {
    const band = load<i32>(cellOfBody + 4 * slot);
    if (band < 0) continue;
    const cell = cellHolding(gridOf(band), v128.load64_zero(at(Region.position) + 12 * slot));
    store<i32>(starts + 4 * cell, load<i32>(starts + 4 * cell) + 1);
    store<i32>(cellOfBody + 4 * slot, cell);
  }

  // Each cell first holds its end, which filling from the back turns into its start.
  let present = 0;
  for (let cell = 0; cell <= cells; cell++) {
    present += load<i32>(starts + 4 * cell);
    store<i32>(starts + 4 * cell, present);
  }
  let anyDriven = 0;
  let widest: f32 = 1e-3;
  let widestSpace: f32 = 0;
  for (let slot = count - 1; slot >= 0; slot--) {
    const cell = load<i32>(cellOfBody + 4 * slot);
    if (cell < 0) continue;
    const index = load<i32>(starts + 4 * cell) - 1;
    store<i32>(starts + 4 * cell, index);
    store<i32>(cellOfBody + 4 * slot, index);
    anyDriven |= load<u8>(at(Region.driven) + slot);
    widest = greater(widest, load<f32>(at(Region.radius) + 4 * slot));
    widestSpace = greater(widestSpace, load<f32>(at(Region.personalSpace) + 4 * slot));
  }
  store<i32>(ANY_DRIVEN, anyDriven);
  store<f32>(WIDEST, widest);
  store<f32>(WIDEST_SPACE, greater(widest, widestSpace));
  store<i32>(PRESENT, present);

  // One more record, far from everyone, fills the lanes that have no neighbour.
  const nobody = at(Region.records) + RECORD_BYTES * present;
  memory.fill(nobody, 0, RECORD_BYTES);
  store<f32>(nobody, 100 * FARTHEST, X);
}

export function writeRecords(first: i32): void {
  const end = min(first + RECORDS_BATCH, load<i32>(BODIES));
  for (let slot = first; slot < end; slot++) {
    const index = load<i32>(at(Region.cellOfBody) + 4 * slot);
    if (index >= 0) writeRecord(slot, index);
  }
}
