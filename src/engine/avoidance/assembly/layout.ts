// What the host and the kernel agree on. This file is both TypeScript and AssemblyScript.

/** Blocks of the kernel's memory. The word at 4 × region holds the address of each. */
export enum Region {
  // Copies of the columns of `Bodies`.
  position,
  velocity,
  preferred,
  speed,
  radius,
  personalSpace,
  neighbourDistance,
  neighbourCount,
  timeHorizon,
  deck,
  access,
  pass,
  driven,
  scratch,
  // Made by sorting, in each step.
  bodyGrids,
  cellStarts,
  cellOfBody,
  records,
  xs,
  ys,
  // Written by the host when the walls change.
  wallGrids,
  wallStarts,
  wallEntries,
  walls,
  barredStarts,
  barred,
  /** A `WORKSPACE_BYTES` block for each thread. */
  workspaces,
  /** Two lists for each thread, each with room for every body. */
  candidates,
}

/** Bytes before the first region. */
export const HEADER_BYTES = 1088;
/** The addresses of the words that threads signal by, which have a cache line to themselves. */
export enum Signal {
  untaken = 1024,
  undone = 1028,
  isUnderWay = 1032,
}
/** The address of the number of decks that have a wall grid. */
export const WALLED_DECKS = 128;
export const WORKSPACE_BYTES = 32768;
export const RECORD_BYTES = 64;
/** Spare entries at the end of a list that is read four at a time. */
export const PADDING = 32;

/** A deck's grid has at most this many cells for each body. */
export const CELLS_A_BODY = 3;

/** The words of a deck's grid, of bodies or of walls. `columns`, `firstCell` and `bodies` are integers. */
export enum Grid {
  left,
  bottom,
  columnsAMetre,
  rowsAMetre,
  lastColumn,
  lastRow,
  columns,
  firstCell,
  bodies,
  /** Four words that sorting works in. */
  bounds,
  words = 16,
}

/** The words of a wall from a to b. `barrier` is an integer. */
export enum Wall {
  ax,
  ay,
  bx,
  by,
  /** The unit vector from a to b. */
  alongX,
  alongY,
  length,
  barrier,
  /** The normals of the walls before and after it, or zero where the corner between is hollow. */
  beforeX,
  beforeY,
  afterX,
  afterY,
  words,
}

/** Bodies that a thread takes at a time, to move them and to write their records. */
export const BATCH = 128;
export const RECORDS_BATCH = 1024;

/** The address of the walking model's parameters, which `gait.ts` describes. */
export const GAIT = 512;

export enum Parameter {
  timeGap,
  standOff,
  sideRelief,
  coneRelief,
  creep,
  insistence,
  recoil,
  crowdRange,
  crowdOnset,
  crowdSlowing,
  urging,
  clearance,
  overtaking,
  berth,
  sidestep,
  keepRight,
  shuffle,
  swerve,
  inertia,
  comfort,
  givingWay,
  holdingGround,
  wallComfort,
  wallShyness,
}
