import type { Station, StationKey } from '../world/entity.ts';
import type { World } from '../world/world.ts';

/** Undefined once the entity or the service has been removed. */
export function stationAt(world: World, key: StationKey): Station | undefined {
  const entity = key[0] < 0 ? world.personWith?.(-key[0]) : world.entities.get(key[0]);
  for (const station of entity?.stations ?? []) if (station.service.key === key[1]) return station;
  return undefined;
}

/** One visit to one station, from setting out to the finish. */
export interface Errand {
  /** An errand ends before its station is taken out of the world. */
  station: Station;
  /** `approaching` has a slot and walks to its place, where it is `waiting` until the service opens. */
  phase: 'going' | 'queuing' | 'approaching' | 'waiting' | 'using';
  /** The slot or the place in the queue. */
  place: number;
  /** The time at which the phase began. */
  since: number;
  /** Seconds spent queuing and waiting. */
  waited: number;
  /** The step at which the service under way ends, or -1 if that is not known. */
  ends: number;
  /** The service under way, which is the station's own and then each that it sets off. */
  running: Station | undefined;
  /** The id of the person who provides or offers the service under way, or 0. */
  with: number;
  /** Once any have been set off: those that have not yet run, and all of them. */
  reactions: { pending: StationKey[]; fired: StationKey[] } | undefined;
}

export type SavedErrand = Omit<Errand, 'station' | 'running'> & { station: StationKey; running?: StationKey };

export const savedErrand = (errand: Errand): SavedErrand => ({
  ...errand,
  station: errand.station.key,
  running: errand.running?.key,
});

export const restoredErrand = (world: World, saved: SavedErrand): Errand => ({
  ...saved,
  station: stationAt(world, saved.station)!,
  running: saved.running && stationAt(world, saved.running),
});

/** How an errand or a plain walk ended. */
export type Outcome = 'done' | 'failed' | 'gave up';
