// Stops and vehicles, for programs.
import { remembering } from '../core/numeric/maps.ts';
import { rounded } from '../measure/results.ts';
import { outlineOf } from '../transit/platforms.ts';
import type { Transit } from '../transit/transit.ts';
import type { Vehicle } from '../transit/vehicles.ts';
import type { Stop } from '../world/stops.ts';
import type { World } from '../world/world.ts';
import type { StopDescription, VehicleRecord, VehicleSighting } from './api.ts';

interface Running {
  transit: Transit | undefined;
}

export function describeStop(world: World, stop: Stop): StopDescription {
  const { origin } = world.site;
  const placed = ({ x, y }: { x: number; y: number }): [number, number] => [x + origin.x, y + origin.y];
  const { id: handle, floor, at } = stop.entity;
  const shape = outlineOf(world, stop).map((ring) => ring.map(placed));
  return {
    name: stop.spec.name,
    handle,
    floor,
    elevation: at.z,
    doors: stop.doors.map((door) => placed(door.at)),
    shape,
  };
}

/** Gives those that are at a stop now. */
export function watchVehicles({ world, transit }: Running & { world: World }): () => VehicleSighting[] {
  const described = remembering((stop: Stop) => describeStop(world, stop));
  return () =>
    (transit?.vehicles.current ?? []).flatMap(({ state, stop, line, arrives, departs }) => {
      if (state !== 'in') return [];
      const { name, ...place } = described(transit!.vehicles.stops.get(stop)!);
      return { stop: name, line, arrived: arrives, departs, ...place };
    });
}

/** Those that have come or were cancelled. */
export function vehicleRecords({ transit }: Running): VehicleRecord[] | undefined {
  const recordOf = ({
    stop,
    line,
    state,
    scheduled,
    arrives,
    departs,
    off,
    on,
    leftBehind,
    cleared,
  }: Vehicle): VehicleRecord => ({
    stop: transit!.vehicles.stops.get(stop)!.spec.name,
    line: line ?? null,
    scheduled,
    arrived: state === 'cancelled' ? null : rounded(arrives),
    departed: state === 'gone' ? rounded(departs) : null,
    ...{ off, on, leftBehind },
    timeToClear: cleared === null ? null : rounded(cleared - arrives),
  });
  return transit?.vehicles.all
    .filter(({ state }) => state !== 'due')
    .map(recordOf)
    .sort((a, b) => (a.arrived ?? a.scheduled) - (b.arrived ?? b.scheduled));
}
