// Giving the open world the people whom its rooms and things call for.
import { dirname } from 'pathe';
import { lengthOfTime } from '../../../report.ts';
import { freePath, titleOf } from '../files/catalogue.ts';
import { openFile } from '../files/workspace.ts';
import { ask } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { notify } from '../shell/view.ts';
import { edit, Part } from '../text/part.ts';
import { crowdParts, scenarioPart } from '../world/items.ts';
import { addCrowd, savedCrowds } from './adding.ts';

/**
 * Their beds, desks and counters are written into the world, so unless `isInPlace` they get a scenario with a copy of it.
 * Says whether anyone was added.
 */
export async function addInhabitants(isInPlace: boolean): Promise<boolean> {
  const found = await ask((engine) => engine.inhabitants());
  const [error] = useRun.getState().resolution?.errors ?? [];
  if (!found || error) {
    notify(`Mend the world first, or draw its floor. ${error?.message ?? ''}`);
    return false;
  }
  const { starts, duration, world, crowds } = JSON.parse(JSON.stringify(found.scenario));
  const isNew = ({ name }: { name: string }): boolean => crowdParts().every((crowd) => crowd.at('name').text !== name);
  // Only those who belong keep hours.
  if (starts === undefined) {
    const visitors = savedCrowds().find(({ name }) => name === 'visitors')!;
    if (isNew(visitors)) await addCrowd(visitors);
  } else {
    const { file } = scenarioPart();
    const name = `${titleOf(file)} with its people`;
    const path = isInPlace ? file : freePath(name, dirname(file));
    const written = { duration: lengthOfTime(duration), starts, world: { ...world, format: undefined } };
    edit(() => {
      if (isInPlace) for (const [key, value] of Object.entries(written)) Part.of(path).at(key).set(value);
      else Part.of(path).set({ format: 1, name, ...written });
      for (const crowd of crowds.filter(isNew)) Part.of(path).at('crowds').append(crowd);
    });
    openFile(path);
  }
  notify(found.reasons.join(' '));
  return true;
}
