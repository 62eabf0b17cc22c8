// From a dropped plan to a world.
import { basename, dirname, join } from 'pathe';
import { reviewPlan, type ImportedPlan, type ImportOptions, type Workings } from '../../../plans.ts';

export type PlanReading = ImportedPlan & Workings;

/** Files that are dropped together have lost their folders, so one is also found by its name alone. */
export function readPlan(name: string, files: Map<string, Uint8Array>, told: ImportOptions): Promise<PlanReading> {
  const readBeside = (path: string): Uint8Array | undefined =>
    files.get(join(dirname(name), path)) ?? files.get(basename(path));
  const filesBeside = [...files.keys()].map((path) => basename(path));
  return reviewPlan(name, files.get(name)!, { ...told, readBeside, filesBeside });
}
