// Those who get off the vehicles of a stop, and those who come to catch them.
import { nameKey } from '../../../format.ts';
import { notify } from '../shell/view.ts';
import type { Part } from '../text/part.ts';
import { crowdParts, currentDraft, scenarioPart } from './items.ts';
import { removeParts } from './naming.ts';

const CROWDS = {
  stop: { name: 'arrivals', profile: 'walkers' },
  catches: { name: 'passengers', profile: { extends: 'walkers', ambitions: { leave: { want: 'boarded' } } } },
};

/** The key by which a spawn names its stop. */
export type Journey = keyof typeof CROWDS;

const spawns = (): Part[] => crowdParts().flatMap((crowd) => crowd.at('socket', 'spawn').rows);

export const passengersOf = (stop: Part, journey: Journey): Part | undefined =>
  spawns().find((spawn) => nameKey(spawn.at(journey).text) === nameKey(stop.at('name').text));

/** Where another crowd comes in, or else an exit. */
function wayIn(): object | undefined {
  const entrance = spawns().find(
    (spawn) => spawn.at('area').exists && (spawn.at('rate').exists || spawn.at('catches').exists),
  );
  const exit = currentDraft().things.find(({ role }) => role === 'exit');
  if (!entrance) return exit && { area: exit.name };
  return Object.fromEntries(
    ['area', 'floor', 'elevation'].map((key) => [key, structuredClone(entrance.at(key).value)]),
  );
}

/** So many for each vehicle. */
export function setPassengers(stop: Part, journey: Journey, count: number): void {
  const known = passengersOf(stop, journey);
  if (known) return void (count > 0 ? known.at('count').set(count) : removeParts([known]));
  if (count === 0) return;
  const place = journey === 'catches' ? wayIn() : {};
  if (!place) return notify('Draw an exit first, by which passengers can come in.');
  const spawn = { ...place, [journey]: stop.at('name').text, count };
  const crowd = crowdParts().find((one) => one.at('name').text === CROWDS[journey].name);
  if (crowd) crowd.at('socket', 'spawn').append(spawn);
  else
    scenarioPart()
      .at('crowds')
      .append({ ...structuredClone(CROWDS[journey]), socket: { spawn: [spawn] } });
}
