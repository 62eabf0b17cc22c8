import { recordOf } from '../world/entity.ts';
import type { Summary } from './api.ts';
import type { Uses } from './resources.ts';

export function summarise({
  spec,
  now,
  population,
  world,
  totals,
  temperament,
  hosts,
}: Uses<'hosts' | 'spec' | 'now' | 'population' | 'world' | 'totals' | 'temperament'>): Summary {
  const stations = [...world.entities.values(), hosts.everyone].flatMap((entity) => entity.stations);
  return {
    seed: spec.seed,
    time: now.time,
    spawned: population.spawned,
    left: totals.left - totals.returned,
    present: now.population,
    peak: totals.peak,
    meanStay: totals.left > 0 ? totals.stayed / totals.left : null,
    ...temperament.emergency.summary,
    services: [...world.retired, ...stations.map(recordOf)],
  };
}
