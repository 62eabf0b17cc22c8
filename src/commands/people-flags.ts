// --starts and --crowd.
import { BUILT_IN_PROFILES } from '../engine/agents/built-in.ts';
import type { ProfileInput } from '../engine/agents/schema.ts';
import { entryNamed, suggestion } from '../engine/core/input/names.ts';
import { checkProfile } from '../engine/simulation/check.ts';
import { disk } from '../import/loading/disk.ts';
import { loadFile } from '../import/loading/load.ts';
import { locating, plainData } from '../import/loading/tree.ts';
import type { PeopleOptions } from '../inhabitants/populate.ts';
import { UsageError } from './usage-error.ts';

export interface PeopleFlags {
  starts?: string;
  /** The name of a built-in profile, or a file. */
  crowd?: string;
}

export async function peopleOptionsOf({ starts, crowd }: PeopleFlags): Promise<PeopleOptions> {
  const builtIn = crowd === undefined ? undefined : entryNamed(BUILT_IN_PROFILES, crowd)?.[0];
  if (crowd === undefined || builtIn) return { starts, crowd: builtIn };
  const names = Object.keys(BUILT_IN_PROFILES);
  if (!/\.\w+$/.test(crowd))
    throw new UsageError(
      `--crowd takes a profile's file or one of ${names.join(', ')}, not "${crowd}"${suggestion(crowd, names)}`,
    );
  const { kind, tree } = await loadFile(disk, crowd);
  if (kind !== 'profile') throw new UsageError(`--crowd takes a profile, and "${crowd}" is a ${kind}`);
  const profile = plainData(tree) as ProfileInput;
  await locating(tree, () => checkProfile(profile));
  return { starts, crowd: profile };
}
