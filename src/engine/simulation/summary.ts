import { rounded } from '../measure/results.ts';
import { recordOf, type ServiceRecord } from '../world/entity.ts';
import type { Stop } from '../world/stops.ts';
import type { Summary } from './api.ts';
import type { Uses } from './resources.ts';
import { vehicleRecords } from './vehicles.ts';

/** Of all its doors together. */
function boardingAt({ entity, doors }: Stop): ServiceRecord {
  const stations = doors.map((door) => door.stations[0]);
  const sum = (key: 'uses' | 'left' | 'waited'): number => stations.reduce((all, station) => all + station[key], 0);
  const longestWait = Math.max(...stations.map((station) => station.longestWait));
  return recordOf({ ...stations[0], entity, uses: sum('uses'), left: sum('left'), waited: sum('waited'), longestWait });
}

export function summarise(
  deps: Uses<'hosts' | 'spec' | 'now' | 'population' | 'world' | 'totals' | 'temperament' | 'transit' | 'clearance'>,
): Summary {
  const { spec, now, population, world, totals, temperament, hosts } = deps;
  const { doses } = temperament.exposure;
  const vehicles = vehicleRecords(deps);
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
    ...deps.clearance.summary(),
    ...(doses && { doses: { ...doses, highest: rounded(doses.highest) } }),
    services: [
      ...world.retired,
      ...stations.filter(({ service }) => !service.boards).map(recordOf),
      ...world.stops.map(boardingAt),
    ],
    ...(vehicles && { vehicles }),
  };
}
