// `throngway/commands`: what each command does with files, as a function that prints nothing. For Node.
// Each loads its code when it is first called, so that a program pays only for those that it uses.
import type * as Check from './commands/check.ts';
import type * as Import from './commands/import.ts';
import type * as Lexicon from './commands/lexicon.ts';
import type * as Measure from './commands/measure.ts';
import type * as Ratings from './commands/ratings.ts';
import type * as Run from './commands/run.ts';
import type * as See from './commands/see.ts';
import type * as Seeds from './commands/seeds.ts';
import type * as Serve from './commands/serve.ts';
import type * as Sweep from './commands/sweep.ts';

export { OrderLog } from './commands/order-log.ts';
export { describePlanNotes } from './commands/plan-notes.ts';
export { UsageError } from './commands/usage-error.ts';
export { listed } from './import/plans/brief.ts';

export type { CheckedFile, CheckOptions, Doubts } from './commands/check.ts';
export type { ImportedFile, ImportFileOptions } from './commands/import.ts';
export type { ListedSense, NamesOptions, Questions, ReadNames } from './commands/lexicon.ts';
export type { MeasuredFile, MeasureOptions } from './commands/measure.ts';
export type { RatedFile, RateOptions } from './commands/ratings.ts';
export type { RunOptions, RunResult } from './commands/run.ts';
export type { SeeFilesOptions, SeenFile } from './commands/see.ts';
export type { SeedsOptions, SeedsResult } from './commands/seeds.ts';
export type { OpenedFile, OpenOptions } from './commands/serve.ts';
export type { SweepFileOptions, SweepFileResult } from './commands/sweep.ts';
export type { PickedSense } from './lexicon/words/senses.ts';
export type { Synset } from './lexicon/words/wordnet.ts';

export const runFile: typeof Run.runFile = async (...given) => (await import('./commands/run.ts')).runFile(...given);

export const runSeeds: typeof Seeds.runSeeds = async (...given) =>
  (await import('./commands/seeds.ts')).runSeeds(...given);

export const sweepFile: typeof Sweep.sweepFile = async (...given) =>
  (await import('./commands/sweep.ts')).sweepFile(...given);

export const checkFile: typeof Check.checkFile = async (...given) =>
  (await import('./commands/check.ts')).checkFile(...given);

export const importFile: typeof Import.importFile = async (...given) =>
  (await import('./commands/import.ts')).importFile(...given);

export const measureFile: typeof Measure.measureFile = async (...given) =>
  (await import('./commands/measure.ts')).measureFile(...given);

export const readNames: typeof Lexicon.readNames = async (...given) =>
  (await import('./commands/lexicon.ts')).readNames(...given);

export const seeFiles: typeof See.seeFiles = async (...given) => (await import('./commands/see.ts')).seeFiles(...given);

export const rateFile: typeof Ratings.rateFile = async (...given) =>
  (await import('./commands/ratings.ts')).rateFile(...given);

export const openFile: typeof Serve.openFile = async (...given) =>
  (await import('./commands/serve.ts')).openFile(...given);
