// `throngway/node`: loading and writing files. For Node.
import type { Scenario } from './engine/scenario/schema.ts';
import { disk } from './import/loading/disk.ts';
import { loadScenario as loadFrom } from './import/loading/load.ts';
import type { PeopleOptions } from './inhabitants/populate.ts';

export { disk };
export { writeWhole } from './disk/write-whole.ts';
export { readText } from './import/loading/read-text.ts';
export { loadRatings } from './import/loading/ratings.ts';

/**
 * Reads a scenario, a world or a floor plan from the disk, with the files that it names, as plain data for
 * `createSimulation`. Throws an `InputError` that gives the file, line and column of each fault.
 */
export const loadScenario = (path: string, options?: PeopleOptions): Promise<Scenario> => loadFrom(path, disk, options);
