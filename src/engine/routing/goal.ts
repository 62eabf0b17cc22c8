import type { Footprint, Spot } from '../surface/spot.ts';

/** Where a walk ends: on a spot or, with `area`, on first stepping into that. */
export interface Goal extends Spot {
  area?: Footprint;
  /** Tells one area from another. */
  name?: string;
  /** For an exit: its entity's id, and the most people a second that it lets through. */
  exit?: { id: number; flow: number };
  /** A router's shortcut to what it knows of the goal. It is not saved. */
  memo?: unknown;
}

export const goalAt = ({ x, y, z }: Spot): Goal => ({
  x,
  y,
  z,
  area: undefined,
  name: undefined,
  exit: undefined,
  memo: undefined,
});

/** Equal keys mean equal goals. */
export const goalKey = ({ name, x, y, z }: Goal): string => name ?? [x, y, z].join();

export const isSameGoal = (a: Goal | undefined, b: Goal | undefined): boolean =>
  a?.x === b?.x && a?.y === b?.y && a?.z === b?.z && a?.name === b?.name;
