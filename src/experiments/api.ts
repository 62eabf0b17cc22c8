// What a program sees of a sweep. Everything here is a promise to users.

/** A run's summary as one level of numbers, under dotted names. A figure that the run does not support is null. */
export type Figures = Record<string, number | null>;

export interface SweepRun {
  /** Its variant's number, from 1. */
  variant: number;
  seed: number;
  /** Empty if it failed. */
  figures: Figures;
  error?: string;
}

/** The 95% confidence interval of something estimated from the runs. An end that they are too few to give is null. */
export type Interval = [low: number | null, high: number | null];

export interface Estimate {
  /** How many runs had the figure. */
  runs: number;
  mean: number;
  interval: Interval;
}

export interface Statistics extends Estimate {
  min: number;
  max: number;
  /** Of this variant less the first that has runs, seed by seed. */
  difference?: Estimate;
}

export interface Evacuation {
  /** The figure taken as the evacuation time: `evacuationTime` after an alarm, and otherwise `timeToEmpty`. */
  figure: string;
  /** The runs that ended with people still inside. They count as longer than all the others. */
  unfinished: number;
  /** Seconds within which 95% of the runs were done, or null if that falls among the unfinished. */
  percentile95: number | null;
  interval: Interval;
}

/** Null where it falls among the unfinished. Its interval assumes no distribution. */
export interface Percentile {
  value: number | null;
  interval: Interval;
}

/** By figure. `unfinished` runs ended with people still there, and count as longer than all the others. */
export type Percentiles = Record<
  string,
  { runs: number; unfinished: number; median: Percentile; percentile95: Percentile }
>;

export interface SweepVariant {
  variant: number;
  /** The value under each varied path. */
  values: Record<string, unknown>;
  /** How many of its runs finished and how many failed, and the first cause. */
  runs: number;
  failed: number;
  error?: string;
  /** If any run of the sweep ended with everyone gone, or had an alarm. */
  evacuation?: Evacuation;
  figures: Record<string, Statistics>;
}

export interface SweepResults {
  title: string;
  seeds: number[];
  /** By variant and then by seed. Those still to do when the sweep was stopped are left out. */
  runs: SweepRun[];
  variants: SweepVariant[];
}

export interface WorkOptions {
  /** How many runs go at once on this machine: one for each core unless said. */
  threads?: number;
  /** Stops the work. */
  signal?: AbortSignal;
  /** Told what a person would want to know, such as that Redis has gone. The wording may change. */
  onNotice?: (message: string) => void;
}

export interface SweepOptions extends WorkOptions {
  /** A `redis://` or `rediss://` URL, through which workers share the runs. With it, `threads` may be 0. */
  redis?: string;
  /** A file in which finished runs are kept, so that the next sweep does only the others. */
  journal?: string;
  /** Called once with what was kept, and again as each run ends. */
  onProgress?: (progress: { done: number; failed: number; total: number }) => void;
}
