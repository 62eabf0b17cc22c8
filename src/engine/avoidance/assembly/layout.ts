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
  carried,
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
  zs,
  // Written by the host when the walls change. Each of the first two begins with a `WallSet`.
  fixedWalls,
  looseWalls,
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
export const WORKSPACE_BYTES = 32768;
export const RECORD_BYTES = 64;
/** Spare entries at the end of a list that is read four at a time. */
export const PADDING = 32;

/** Metres of height within which bodies and walls meet. */
export const LEVEL = 1.2;
/** Metres of height that share a grid of bodies, so that a body looks in at most two, and a grid of walls. */
export const BODY_BAND = 2.4;
export const WALL_BAND = 1.5;

/** The words at the head of some walls. The grid of each band follows. The last three are offsets in bytes. */
export enum WallSet {
  minX,
  minY,
  maxX,
  maxY,
  lowest,
  lastBand,
  starts,
  entries,
  records,
  words = 16,
}

/** A band's grid has at most this many cells for each body. */
export const CELLS_A_BODY = 8;

/** The words of a band's grid, of bodies or of walls. `columns`, `firstCell` and `bodies` are integers. */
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
  /** The heights of its lowest and its highest body. */
  low = 13,
  high,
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

/**
 * An entry of a grid of walls is the piece of a wall that lies in one cell. Entries come in blocks of four, with these
 * vectors. The piece runs `from` and `to` so many metres along the wall, and on for ever at the wall's own ends.
 */
export enum Piece {
  ax,
  ay,
  alongX,
  alongY,
  length,
  from,
  to,
  /** The height at a, and the rise in each metre from there. */
  z,
  slope,
  /** An integer: the offset of the wall's record in bytes, with the top bit set for a barrier. */
  record,
  vectors,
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
