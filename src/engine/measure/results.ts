// What measuring gives. Everything here is a promise to users. A figure that nothing supports is null.
import type { LevelOfService, Scale } from './level-of-service.ts';

type Position = [x: number, y: number];

export interface LineMeasurement {
  from: Position;
  to: Position;
  /** An index into `Layout.floors`. */
  floor: number;
  /** Metres. */
  width: number;
  /** Crossings either way. */
  count: number;
  /** Only of a recording with fewer than four frames a second: how many of those crossings no frame shows. */
  estimated?: number;
  /** Crossings to the left, and to the right, of someone at `from` who faces `to`. */
  toLeft: number;
  toRight: number;
  /** The times of the first and the last crossing. */
  first: number | null;
  last: number | null;
  /** People a second, from the first crossing to the last. */
  flow: number | null;
  flowPerMetre: number | null;
  /** The same without the first and the last tenth of the crossings. */
  steadyFlow: number | null;
  /** How many had crossed by each time. */
  history: { time: number[]; count: number[] };
}

export type { LevelOfService };

export interface AreaMeasurement {
  shape: Position[][];
  /** An index into `Layout.floors`. */
  floor: number;
  /** Square metres that can be walked on. */
  size: number;
  visits: number;
  /** People a square metre: the mean over time, and the most in any frame. */
  density: number;
  peakDensity: number;
  /** If it was asked for: the mean and the most of the Voronoi density. */
  voronoiDensity?: number;
  peakVoronoiDensity?: number;
  /** Metres a second: all the distance walked inside over all the time spent there. */
  speed: number | null;
  scale: Scale;
  /** On that scale: of the mean density, and of the peak. */
  levelOfService: LevelOfService;
  worstLevelOfService: LevelOfService;
  /** The share of the time, from 0 to 1, spent at each level. */
  timeAtLevel: Record<LevelOfService, number>;
  /** People waiting: in a queue, or held up on their way. */
  meanQueue: number;
  longestQueue: number;
  /** Seconds of waiting in one visit. */
  meanWait: number | null;
  longestWait: number | null;
  /** Seconds from the area's `from`, or else from the start, until the last person had left it. */
  timeToEmpty: number | null;
  /** Means over equal spans of time, each given by its middle. */
  history: { time: number[]; density: number[]; speed: (number | null)[]; queue: number[] };
}

/** Seconds from the start. An end that is null is that of the run. */
export interface MapWindow {
  from: number | null;
  until: number | null;
  scale: Scale;
}

export interface Measurements {
  lines: Record<string, LineMeasurement>;
  areas: Record<string, AreaMeasurement>;
  /** The times for which a report draws maps. */
  maps?: Record<string, MapWindow>;
}

/** Four decimals are finer than anything measured here. */
export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;

export const ratio = (part: number, whole: number): number | null => (whole > 0 ? rounded(part / whole) : null);
