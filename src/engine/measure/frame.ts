// What a measurer reads: the parts of a simulation's view and layout that a recording can supply as well.
import type { Region } from '../core/geometry/region.ts';

type Rings = readonly (readonly (readonly [number, number])[])[];

export const regionFrom = (rings: Rings): Region => rings.map((ring) => ring.map(([x, y]) => ({ x, y })));

export interface Frame {
  count: number;
  ids: ArrayLike<number>;
  /** x, y and z from `origin`. */
  positions: ArrayLike<number>;
  activity: ArrayLike<number>;
  floors: ArrayLike<number>;
  origin: readonly number[];
}

/** Codes of `Frame.activity`, the same as a simulation's. */
export const WALKING = 1;
export const QUEUING = 2;

export interface Plan {
  /** A floor with no `walkable` rings is unknown, and all of it counts as walkable. */
  floors: readonly { name: string; walkable: Rings }[];
  connections: readonly { floors: readonly number[]; shape: Rings }[];
  objects: readonly { name: string; id?: string; floor: number; shape: Rings; solid: boolean }[];
}

/** Times that differ by less are the same frame. */
export const INSTANT = 1e-6;
