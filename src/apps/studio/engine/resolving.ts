// From the workspace's files to a scenario, by the command's own loader, with what the editors show of it.
import { inspectFile, type InspectedWorld, type Inspection } from '../../../files.ts';
import { problemsOf } from './refusals.ts';
import { files } from './workspace-files.ts';

export interface Resolution extends Pick<Inspection, 'errors' | 'warnings'> {
  /** The files that were read. */
  files: string[];
  world?: Omit<InspectedWorld, 'data'>;
}

export async function resolve(file: string): Promise<{ inspection: Inspection; resolution: Resolution }> {
  files.asked.clear();
  const inspection = await inspectFile(file, files).catch((error): Inspection => ({
    errors: problemsOf(error),
    warnings: [],
  }));
  const { errors, warnings, world: whole } = inspection;
  const world = whole && {
    layout: whole.layout,
    kinds: whole.kinds,
    inferred: whole.inferred,
    meanings: whole.meanings,
  };
  return { inspection, resolution: { files: [...files.asked], errors, warnings, world } };
}
