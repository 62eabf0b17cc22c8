// Fruin's levels of service.

/** A is free movement, and F a shuffle or a crush. */
export type LevelOfService = 'A' | 'B' | 'C' | 'D' | 'E' | 'F';

export const LEVELS: readonly LevelOfService[] = ['A', 'B', 'C', 'D', 'E', 'F'];

export type Scale = 'walkway' | 'stairs' | 'queue';

/** The least room for each person at the levels A to E, in square feet as he gave it. */
const ROOM: Record<Scale, number[]> = {
  walkway: [35, 25, 15, 10, 5],
  stairs: [20, 15, 10, 7, 4],
  queue: [13, 10, 7, 3, 2],
};
const SQUARE_FOOT = 0.09290304;

/** The most people a square metre at the levels A to E. */
export const densitiesOn = (scale: Scale): number[] => ROOM[scale].map((feet) => 1 / (feet * SQUARE_FOOT));

export const levelAt = (density: number, scale: Scale): LevelOfService =>
  LEVELS.find((_, level) => density * ROOM[scale][level] * SQUARE_FOOT <= 1) ?? 'F';
