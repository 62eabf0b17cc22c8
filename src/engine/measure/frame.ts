// What a measurer reads: the parts of a simulation's view and layout that a recording can supply as well.
import type { Region } from '../core/geometry/region.ts';
import { isUnderfoot, type Heights } from '../surface/spot.ts';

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

/** Whether the person in a row of the frame counts. */
export type Selection = (row: number) => boolean;

/** Codes of `Frame.activity`, the same as a simulation's. */
export const WALKING = 1;
export const QUEUING = 2;

export interface Plan {
  /** A floor with no `walkable` rings is unknown, and all of it counts as walkable. */
  floors: readonly { name: string; elevation: number; walkable: Rings }[];
  navmesh?: { vertices: readonly (readonly number[])[]; polygons: readonly (readonly number[])[] };
  connections: readonly { name: string; floors: readonly number[]; shape: Rings; slopes?: Plan['navmesh'] }[];
  objects: readonly {
    name: string;
    id?: string;
    floor: number;
    at: readonly number[];
    elevation: number;
    shape: Rings;
    solid: boolean;
    exit: boolean;
  }[];
}

/** The ground that a measure lies on: a floor or, where the ground is uneven, what lies between two heights. */
export interface Level {
  floor: number;
  heights?: Heights | undefined;
}

export const isOn = ({ floor, heights }: Level, { floors, positions, origin }: Frame, row: number): boolean =>
  heights ? isUnderfoot(heights, positions[3 * row + 2] + origin[2]) : floors[row] === floor;

/** Times that differ by less are the same frame. */
export const INSTANT = 1e-6;
