// What is doubtful in a file, for `check` and for the commands that run it.
import type { ProfileInput } from '../../engine/agents/schema.ts';
import type { LoadedFile } from '../../import/loading/load.ts';
import { locateAll, locating, plainData } from '../../import/loading/tree.ts';
import { counted } from '../../report/wording.ts';
import type { Scenario } from '../../engine/scenario/schema.ts';
import type { Findings } from '../../engine/simulation/api.ts';
import { checkProfile, checkScenario } from '../../index.ts';
import { describePlanNotes } from './plan-notes.ts';
import { describeWarning } from './terminal.ts';

const MOST_PRINTED = 10;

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
export async function findingsOf(loaded: LoadedFile): Promise<Findings> {
  const { tree, inferences } = loaded;
  const findings = await locating(tree, () => checked(loaded));
  const warnings = [...inferences.warnings, ...findings.warnings.filter((warning) => !inferences.isNoise(warning))];
  return { ...findings, warnings: locateAll(tree, warnings) };
}

/** The lines to print before a file is run. */
export async function describeDoubts(loaded: LoadedFile): Promise<string[]> {
  const { warnings } = await findingsOf(loaded);
  const more = warnings.length - MOST_PRINTED;
  return [
    ...describePlanNotes(loaded.planNotes),
    ...warnings.slice(0, MOST_PRINTED).map(describeWarning),
    ...(more > 0 ? [`throngway check lists ${counted(more, 'more warning')}.`] : []),
  ];
}
