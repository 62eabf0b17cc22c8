// Who would come: a crowd's profile, let into an empty field by the engine itself.
import { fieldKey } from '../../../format.ts';
import { createSimulation, type AgentDescription, type Scenario } from '../../../index.ts';
import { spelling, valueAt } from '../text/data.ts';

const SAMPLE = 400;

const entry = (data: unknown, key: string): unknown => valueAt(data, spelling(data, key));

export async function sampleOf(scenario: Scenario, index: number): Promise<AgentDescription[]> {
  const crowd = [entry(scenario, 'crowds')].flat().filter(Boolean)[index];
  if (!crowd) return [];
  const field = { rect: [0, 0, 60, 60] };
  const kept = Object.entries(entry(scenario, 'world') as object).filter(([key]) =>
    ['kinds', 'modules', 'materials'].includes(fieldKey(key)),
  );
  const socket = { entity: entry(entry(crowd, 'socket'), 'entity'), spawn: { area: field, count: SAMPLE } };
  const simulation = await createSimulation({
    starts: entry(scenario, 'starts'),
    world: { walkable: field, ...Object.fromEntries(kept) },
    crowds: [{ name: entry(crowd, 'name'), profile: entry(crowd, 'profile'), socket }],
  } as unknown as Scenario);
  const people: AgentDescription[] = [];
  simulation.on('enter', ({ agent }) => void people.push(simulation.describe(agent)));
  simulation.step();
  simulation.dispose();
  return people;
}
