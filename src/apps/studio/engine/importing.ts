import { basename, dirname, join } from 'pathe';
import { inspectWorld } from '../../../files.ts';
import type { Layout } from '../../../index.ts';
import { importPlan, type ImportedPlan, type ImportOptions } from '../../../plans.ts';
import { files as workspace } from './workspace-files.ts';

export interface PlanReading extends ImportedPlan {
  layout: Layout;
}

/** Files that are dropped together have lost their folders, so one is also found by its name alone. */
export async function readPlan(
  name: string,
  files: Map<string, Uint8Array>,
  told: ImportOptions,
): Promise<PlanReading> {
  const readBeside = (path: string): Uint8Array | undefined =>
    files.get(join(dirname(name), path)) ?? files.get(basename(path));
  const filesBeside = [...files.keys()].map((path) => basename(path));
  const imported = await importPlan(name, files.get(name)!, { ...told, readBeside, filesBeside });
  return { ...imported, layout: (await inspectWorld(imported.world, workspace)).layout };
}
