// What the layers and the inspector show of the engine's insides. Asking changes nothing in the run.
import { routerOf } from '../../../engine/agents/stage.ts';
import { attributesOfEntity } from '../../../engine/simulation/attributes.ts';
import type { Loop } from '../../../engine/simulation/loop.ts';
import type { Simulation } from '../../../engine/simulation/simulation.ts';
import type { Frame, Insight } from './frame.ts';
import { strideFor } from './trails.ts';

const [MOST_ROUTES, MOST_CONES] = [120, 300];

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
export function routesOf({ stage }: Loop, floor: number, ofAll: boolean, chosen?: number): Frame['routes'] {
  const { agents, steering, bodies } = stage.population;
  const stride = strideFor(agents.length, MOST_ROUTES);
  return agents.flatMap(({ id, slot }) => {
    const goal = steering.goals[slot];
    const isWanted = id === chosen || (ofAll && id % stride === 0);
    if (!isWanted || !goal || !steering.isWalking(slot) || bodies.deck[slot] < 0) return [];
    const router = routerOf(stage, slot);
    const route = router.route(steering.spotOf(slot), goal, steering.accesses.all[steering.walks.access[slot]]);
    const spots = route?.spots.filter(({ deck }) => deck === floor) ?? [];
    return [{ id, line: new Float32Array(spots.flatMap(({ x, y }) => [x, y])) }];
  });
}

/** From each object through the places of those who wait for it. */
export function queueLinesOf({ setting: { world, population } }: Loop, floor: number): Frame['queues'] {
  return [...world.entities.values()]
    .filter(({ queue, deck }) => queue.length > 0 && deck === floor)
    .map(({ at, queue }) => {
      const slots = queue.map((id) => population.byId.get(id)!.slot);
      const spots = slots.map((slot) => population.steering.goals[slot] ?? population.steering.spotOf(slot));
      return { length: queue.length, line: new Float32Array([at, ...spots].flatMap(({ x, y }) => [x, y])) };
    });
}

export function usesOf({ setting, errands }: Loop): NonNullable<Frame['uses']> {
  return setting.population.agents.flatMap(({ id, slot }) => {
    const errand = errands.all.bySlot[slot];
    const station = errand?.phase === 'using' ? errand.station : undefined;
    return station ? [{ agent: id, service: station.service.name, handle: station.entity.id }] : [];
  });
}

export function stateOfThing({ setting: { world } }: Loop, handle: number): Insight['thing'] {
  const entity = world.entities.get(handle);
  if (!entity) return undefined;
  const served = entity.stations.flatMap(({ users }) => users.filter(Boolean));
  return { waiting: [...entity.queue], served, attributes: attributesOfEntity(world.vocabulary, entity) };
}

export function shutDoorsOf({ setting: { world } }: Loop): number[] {
  return world.ground.barriers.flatMap((entity) => {
    if (!entity.nature.lineage.has('door')) return [];
    const { open, locked } = attributesOfEntity(world.vocabulary, entity);
    return !open || locked ? [entity.id] : [];
  });
}
