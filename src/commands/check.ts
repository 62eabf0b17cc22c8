// What is doubtful in a file, for `check` and for the commands that run it.
import type { ProfileInput } from '../engine/agents/schema.ts';
import type { Problem } from '../engine/core/input/input-error.ts';
import { disk } from '../import/loading/disk.ts';
import type { Inferences } from '../import/loading/inference.ts';
import { loadFile, peopleIn, type FileKind, type LoadedFile } from '../import/loading/load.ts';
import { withScale } from '../import/loading/plan-world.ts';
import type { PlanNote } from '../import/plans/brief.ts';
import { locateAll, locating, plainData } from '../import/loading/tree.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import type { Findings } from '../engine/simulation/api.ts';
import { checkProfile } from '../engine/simulation/check.ts';
import { checkScenario } from '../simulate.ts';
import { peopleOptionsOf, type PeopleFlags } from './people-flags.ts';
import { writeResolved } from './resolved-file.ts';

export interface CheckOptions extends PeopleFlags {
  /** Of one unit, pixel or tile of a floor plan. */
  scale?: string;
  /** Where to write it as one file of plain data, and whether that may replace a file that differs. */
  out?: string;
  force?: boolean;
  /** Whether a bare world is written without the people who belong there. */
  worldOnly?: boolean;
}

/** What is worth knowing about a file before it is run. */
export interface Doubts {
  planNotes: readonly PlanNote[];
  /** Whom a bare world is given, and why. */
  people: string[];
  warnings: Problem[];
}

export interface CheckedFile extends Findings, Doubts {
  type: FileKind;
  inferred: Inferences['inferred'];
}

function checked(loaded: LoadedFile): Findings {
  if (loaded.kind === 'profile') {
    const warnings = checkProfile(plainData(loaded.tree) as ProfileInput);
    return { walkableArea: 0, objects: [], warnings };
  }
  const scenario = plainData(loaded.tree) as Scenario;
  if (loaded.kind === 'scenario') return checkScenario(scenario);
  // A bare world is read with a clock and with the attributes of visitors, who are not the user's to mend.
  const crowds = [{ name: 'visitors', profile: 'visitors', socket: { spawn: [] } }];
  const findings = checkScenario({ world: scenario.world, starts: '00:00', crowds });
  return { ...findings, warnings: findings.warnings.filter(({ path }) => path[0] === 'world') };
}

/** The warnings have their places, and include those about names. */
async function findingsOf(loaded: LoadedFile): Promise<Findings> {
  const { tree, inferences } = loaded;
  const findings = await locating(tree, () => checked(loaded));
  const warnings = [...inferences.warnings, ...findings.warnings.filter((warning) => !inferences.isNoise(warning))];
  return { ...findings, warnings: locateAll(tree, warnings) };
}

export async function doubtsIn(loaded: LoadedFile, people: string[] = []): Promise<Doubts> {
  return { planNotes: loaded.planNotes, people, warnings: (await findingsOf(loaded)).warnings };
}

export async function checkFile(
  file: string,
  { scale, out, force, worldOnly, ...flags }: CheckOptions = {},
): Promise<CheckedFile> {
  const loaded = await loadFile(disk, file, withScale(scale));
  const findings = await findingsOf(loaded);
  const options = await peopleOptionsOf(flags);
  const populated =
    loaded.kind === 'world' && !worldOnly ? await locating(loaded.tree, () => peopleIn(loaded, options)) : undefined;
  if (out !== undefined) writeResolved(loaded, out, force, populated?.scenario);
  return {
    type: loaded.kind,
    ...findings,
    people: populated?.reasons ?? [],
    inferred: loaded.inferences.inferred,
    planNotes: loaded.planNotes,
  };
}
