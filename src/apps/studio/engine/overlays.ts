// What the layers and the inspector show of a run.
import type { Position, Simulation } from '../../../index.ts';
import type { People } from '../../../render.ts';
import type { Rooms } from '../../../report.ts';
import type { Frame, Insight, Polyline } from './frame.ts';
import { strideFor } from './trails.ts';

const [MOST_ROUTES, MOST_CONES] = [120, 300];

const polyline = ({ view: { origin } }: Simulation, line: Position[]): Polyline =>
  new Float32Array(line.flatMap(([x, y]) => [x - origin[0], y - origin[1]]));

export function conesOf(simulation: Simulation, floor: number): Frame['cones'] {
  const { count, ids, positions, floors } = simulation.view;
  const { directions, angles, lengths } = simulation.cones();
  const stride = strideFor(count, MOST_CONES);
  return [...ids.keys()]
    .filter((row) => floors[row] === floor && ids[row] % stride === 0)
    .map((row) => ({
      x: positions[3 * row],
      y: positions[3 * row + 1],
      direction: directions[row],
      angle: angles[row],
      length: lengths[row],
    }));
}

/** Of an even share of the walkers, and of the chosen person. */
export function routesOf(simulation: Simulation, floor: number, ofAll: boolean, chosen?: number): Frame['routes'] {
  const { count, ids } = simulation.view;
  const stride = strideFor(count, MOST_ROUTES);
  return [...ids]
    .filter((id) => id === chosen || (ofAll && id % stride === 0))
    .map((id) => {
      const waypoints = simulation.routeOf(id).filter((waypoint) => waypoint.floor === floor);
      return {
        id,
        line: polyline(
          simulation,
          waypoints.map(({ at }) => at),
        ),
      };
    })
    .filter(({ line }) => line.length > 0);
}

export const queueLinesOf = (simulation: Simulation, floor: number): Frame['queues'] =>
  simulation
    .queues()
    .filter((queue) => queue.floor === floor)
    .map(({ waiting, line }) => ({ length: waiting.length, line: polyline(simulation, line) }));

export const stateOfThing = (simulation: Simulation, handle: number): Insight['thing'] => ({
  waiting: simulation.queues().find((queue) => queue.handle === handle)?.waiting ?? [],
  served: simulation.uses().flatMap((use) => (use.handle === handle ? use.agent : [])),
  description: simulation.describeObject(handle),
});

export function occupantsOf(rooms: Rooms, view: People): Insight['rooms'] {
  const byRoom = Map.groupBy(view.ids, (_, row) => rooms.around(view, row)?.handle);
  return [...byRoom]
    .flatMap(([handle, people]) => (handle === undefined ? [] : { handle, people: people.sort((a, b) => a - b) }))
    .sort((a, b) => b.people.length - a.people.length || a.handle - b.handle);
}
