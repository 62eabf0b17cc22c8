// Counting-sorts the bodies into a grid for each deck, so that a row of cells is one run of records.
import { greater, lesser } from './lanes';
import { CELLS_A_BODY, Grid, RECORD_BYTES, Region } from './layout';
import { AIM_X, AIM_Y, ANY_DRIVEN, DECK_AND_COUNT, HINT, HORIZON, MOST_NEIGHBOURS, PREFERRED_X } from './memory';
import { PREFERRED_Y, RADIUS, RANGE, SLOT, SPACE, SPEED, VX, VY, WIDEST, X, Y } from './memory';
import { at, cellAt, columnOf, gridOf, rowOf } from './memory';

/** Metres. Each row costs a search a loop of its own and columns cost nothing, so cells are tall and narrow. */
const NARROWEST_CELL: f32 = 0.4;
const CELL_ASPECT: f32 = 3;

/** Metres from the origin past which a body counts as absent. */
const FARTHEST: f32 = 1e7;

/** m/s below which a preferred velocity means standing. */
const STANDING: f32 = 1e-3;

// @inline
function read(column: Region, index: i32): f32 {
  return load<f32>(at(column) + 4 * index);
}

/** A value that is not a number must not spread through the crowd. */
// @inline
function finite(value: f32): f32 {
  return abs(value) < FARTHEST ? value : 0;
}

// @inline
function deckOf(slot: i32): i32 {
  const placed = abs(read(Region.position, 3 * slot)) + abs(read(Region.position, 3 * slot + 1)) < FARTHEST;
  return placed ? load<i32>(at(Region.deck) + 4 * slot) : -1;
}

function measureDecks(count: i32, decks: i32): void {
  for (let deck = 0; deck < decks; deck++) {
    const grid = gridOf(Region.bodyGrids, deck);
    store<f32>(grid + 4 * Grid.left, FARTHEST);
    store<f32>(grid + 4 * Grid.bottom, FARTHEST);
    store<f32>(grid + 4 * Grid.right, -FARTHEST);
    store<f32>(grid + 4 * Grid.top, -FARTHEST);
    store<i32>(grid + 4 * Grid.bodies, 0);
  }
  for (let slot = 0; slot < count; slot++) {
    const deck = deckOf(slot);
    if (deck < 0) continue;
    const grid = gridOf(Region.bodyGrids, deck);
    const x = read(Region.position, 3 * slot);
    const y = read(Region.position, 3 * slot + 1);
    if (x < load<f32>(grid + 4 * Grid.left)) store<f32>(grid + 4 * Grid.left, x);
    if (y < load<f32>(grid + 4 * Grid.bottom)) store<f32>(grid + 4 * Grid.bottom, y);
    if (x > load<f32>(grid + 4 * Grid.right)) store<f32>(grid + 4 * Grid.right, x);
    if (y > load<f32>(grid + 4 * Grid.top)) store<f32>(grid + 4 * Grid.top, y);
    store<i32>(grid + 4 * Grid.bodies, load<i32>(grid + 4 * Grid.bodies) + 1);
  }
}

/** Gives each deck the finest cells that its bodies pay for, and returns the number of all cells. */
function layGrids(decks: i32): i32 {
  let cells = 0;
  for (let deck = 0; deck < decks; deck++) {
    const grid = gridOf(Region.bodyGrids, deck);
    const bodies = load<i32>(grid + 4 * Grid.bodies);
    if (bodies == 0) continue;
    const width = load<f32>(grid + 4 * Grid.right) - load<f32>(grid + 4 * Grid.left);
    const height = (load<f32>(grid + 4 * Grid.top) - load<f32>(grid + 4 * Grid.bottom)) / CELL_ASPECT;
    let size = greater(NARROWEST_CELL, sqrt<f32>((0.5 * width * height) / f32(bodies)));
    while ((width / size + 1) * (height / size + 1) > f32(CELLS_A_BODY * bodies)) size *= 1.25;
    const columns = <i32>(width / size) + 1;
    const rows = <i32>(height / size) + 1;
    store<f32>(grid + 4 * Grid.columnsAMetre, 1 / size);
    store<f32>(grid + 4 * Grid.rowsAMetre, 1 / (size * CELL_ASPECT));
    store<i32>(grid + 4 * Grid.columns, columns);
    store<i32>(grid + 4 * Grid.rows, rows);
    store<i32>(grid + 4 * Grid.firstCell, cells);
    cells += columns * rows;
  }
  return cells;
}

// @inline
function writeRecord(slot: i32, index: i32): void {
  const record = at(Region.records) + RECORD_BYTES * index;
  const x = read(Region.position, 3 * slot);
  const y = read(Region.position, 3 * slot + 1);
  store<f32>(at(Region.xs) + 4 * index, x);
  store<f32>(at(Region.ys) + 4 * index, y);
  store<f32>(record, x, X);
  store<f32>(record, y, Y);
  store<f32>(record, finite(read(Region.velocity, 2 * slot)), VX);
  store<f32>(record, finite(read(Region.velocity, 2 * slot + 1)), VY);

  const isDriven = load<u8>(at(Region.driven) + slot) != 0;
  const radius = greater(1e-3, read(Region.radius, slot));
  if (isDriven) store<i32>(ANY_DRIVEN, 1);
  if (radius > load<f32>(WIDEST)) store<f32>(WIDEST, radius);
  store<f32>(record, isDriven ? -radius : radius, RADIUS);
  store<f32>(record, greater(radius, read(Region.personalSpace, slot)), SPACE);

  const preferredX = finite(read(Region.preferred, 2 * slot));
  const preferredY = finite(read(Region.preferred, 2 * slot + 1));
  const pace = sqrt(preferredX * preferredX + preferredY * preferredY);
  const scale: f32 = pace > STANDING && !isDriven ? 1 / pace : 0;
  store<f32>(record, preferredX * scale, AIM_X);
  store<f32>(record, preferredY * scale, AIM_Y);
  store<f32>(record, preferredX, PREFERRED_X);
  store<f32>(record, preferredY, PREFERRED_Y);

  store<f32>(record, lesser(FARTHEST, greater(0, read(Region.speed, slot))), SPEED);
  store<f32>(record, lesser(FARTHEST, greater(0, read(Region.neighbourDistance, slot))), RANGE);
  store<f32>(record, greater(0.01, read(Region.timeHorizon, slot)), HORIZON);
  store<f32>(record, read(Region.scratch, slot), HINT);
  store<i32>(record, slot, SLOT);
  const heeded = min(max(load<i32>(at(Region.neighbourCount) + 4 * slot), 0), MOST_NEIGHBOURS);
  store<i32>(record, (load<i32>(at(Region.deck) + 4 * slot) << 8) | heeded, DECK_AND_COUNT);
}

/** Returns the number of bodies present. Within a cell they keep the order of their slots. */
export function sortBodies(count: i32, decks: i32): i32 {
  measureDecks(count, decks);
  const cells = layGrids(decks);
  const starts = at(Region.cellStarts);
  const cellOfBody = at(Region.cellOfBody);
  memory.fill(starts, 0, 4 * (cells + 1));
  for (let slot = 0; slot < count; slot++) {
    const deck = deckOf(slot);
    let cell = -1;
    if (deck >= 0) {
      const grid = gridOf(Region.bodyGrids, deck);
      const column = columnOf(grid, read(Region.position, 3 * slot));
      cell = cellAt(grid, column, rowOf(grid, read(Region.position, 3 * slot + 1)));
      store<i32>(starts + 4 * cell, load<i32>(starts + 4 * cell) + 1);
    }
    store<i32>(cellOfBody + 4 * slot, cell);
  }

  // Each cell first holds its end, which filling from the back turns into its start.
  let present = 0;
  for (let cell = 0; cell <= cells; cell++) {
    present += load<i32>(starts + 4 * cell);
    store<i32>(starts + 4 * cell, present);
  }
  store<i32>(ANY_DRIVEN, 0);
  store<f32>(WIDEST, 0);
  for (let slot = count - 1; slot >= 0; slot--) {
    const cell = load<i32>(cellOfBody + 4 * slot);
    if (cell < 0) continue;
    const index = load<i32>(starts + 4 * cell) - 1;
    store<i32>(starts + 4 * cell, index);
    writeRecord(slot, index);
  }

  // One more record, far from everyone, fills the lanes that have no neighbour.
  const nobody = at(Region.records) + RECORD_BYTES * present;
  memory.fill(nobody, 0, RECORD_BYTES);
  store<f32>(nobody, 100 * FARTHEST, X);
  return present;
}
