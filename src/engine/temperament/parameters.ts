// The published figures of the five steering parameters. docs/temperament.md has their sources.
import { clamp, exp, log } from '../core/numeric/portable-math.ts';

/** Every row of five in this room is in this order. */
export const STEERING = ['neighbourDistance', 'neighbourCount', 'timeHorizon', 'personalSpace', 'speed'] as const;

export type Row = readonly number[];

export const LEAST: Row = [3, 1, 1, 0.3, 1.2];
export const MOST: Row = [30, 50, 30, 2.5, 2.2];

/** What the types, the classes and PEN each start from. */
export const STUDY_DEFAULTS: Row = [15, 10, 10, 2, 2];
export const CLASS_DEFAULTS: Row = [15, 10, 3, 1, 1.45];
export const PEN_DEFAULTS: Row = [15, 10, 30, 0.8, 1.4];

/** What being high on each scale adds, as shares. Being low takes as much away. */
const HIGH: readonly Row[] = [
  [-0.3, -0.3, 0.3, -0.4, 0.3],
  [0.4, 0.4, -0.4, -0.3, 0],
  [0.8, -0.5, 0.6, 0.8, 0],
];

export const PEN_PRESETS: Readonly<Record<string, Row>> = {
  psychotic: [15, 40, 38, 0.4, 1.55],
  extraverted: [15, 23, 32, 0.4, 1.55],
  neurotic: [15, 9, 29, 1.6, 1.25],
  aggressive: [15, 20, 31, 0.6, 1.55],
  assertive: [15, 23, 32, 0.5, 1.55],
  shy: [15, 7, 30, 1.1, 1.25],
  active: [13, 17, 40, 0.4, 1.55],
  tense: [29, 63, 12, 1.6, 1.55],
  impulsive: [30, 2, 90, 0.4, 1.55],
};

/** What an extraversion of 1 adds, as shares: 0.15 m of 0.45 m, and 0.3 m/s of 1.3 m/s. */
export const EXTRAVERT: Row = [0, 0, 0, -1 / 3, 3 / 13];

/** What a stress of 1 adds, in each parameter's own unit. */
export const STRESSED: Row = [-0.042, -0.188, -0.202, 0.668, 0.684];

export const power = (base: number, exponent: number): number => (exponent === 0 ? 1 : exp(exponent * log(base)));

/** The table's factors for private, public and anxiety levels: 1 is high, −1 is low, and the rest lie on that curve. */
export const factorsAt = (levels: readonly number[]): number[] =>
  STEERING.map((_, i) =>
    levels.reduce(
      (product, level, scale) => product * power(1 + Math.sign(level) * HIGH[scale][i], Math.abs(level)),
      1,
    ),
  );

/** The calibrated walk takes a factor on personal space or pace much weakened, which keeps it within the experiments. */
export const walkingSpace = (factor: number): number => clamp(power(factor, 0.08), 0.98, 1.02);
export const walkingPace = (factor: number): number => clamp(power(factor, 0.3), 0.9, 1.05);
