// Routes, queues and services as they stand, for programs. Asking changes nothing.
import type { Agent } from '../agents/population.ts';
import { routerOf } from '../locomotion/deps.ts';
import type { Point } from '../core/geometry/region.ts';
import { atan2 } from '../core/numeric/portable-math.ts';
import { isWalkIn, type Entity } from '../world/entity.ts';
import type { World } from '../world/world.ts';
import type { AgentDescription, Position, Position3 } from './api.ts';
import { attributesOfEntity } from './attributes.ts';
import type { Uses } from './resources.ts';

export interface Waypoint {
  at: Position;
  /** An index into `Layout.floors`, and the height of the ground. */
  floor: number;
  elevation: number;
}

/** Where one user of a service stands. */
export interface Slot {
  service: string;
  at: Position3;
  /** Radians anticlockwise from the x axis, if its user faces some way. */
  heading: number | undefined;
  /** The id of the person who has it. */
  user: number | undefined;
}

export interface Queue {
  /** Of the object or area that they wait for. */
  handle: number;
  floor: number;
  /** The ids of those who wait, from the head of the queue. */
  waiting: number[];
  /** The object's point, and then the place that each of them has or is walking to. */
  line: Position[];
}

export interface ServiceUse {
  agent: number;
  service: string;
  /** It is 0 for a service that a person offers. */
  handle: number;
  /** The id of that person, or of the provider. */
  with?: number;
}

const positionIn = ({ site: { origin } }: World, { x, y }: Point): Position => [x + origin.x, y + origin.y];

export function routeOf(
  { world, population, steering }: Uses<'world' | 'population' | 'steering'>,
  { slot }: Agent,
): Waypoint[] {
  const { bodies } = population;
  const goal = steering.goals[slot];
  if (!goal || !steering.isWalking(slot) || bodies.carried[slot]) return [];
  const access = steering.accesses.all[steering.walks.access[slot]];
  const stretches = routerOf({ world, population }, slot).route(population.spotOf(slot), goal, access)?.stretches ?? [];
  const spots = stretches.flatMap(({ from, to }, i) => (i === 0 ? [from, to] : to));
  return spots.map((spot) => ({ at: positionIn(world, spot), floor: world.site.floorAt(spot), elevation: spot.z }));
}

export function queuesOf({ world, population, steering }: Uses<'world' | 'population' | 'steering'>): Queue[] {
  return [...world.entities.values()]
    .filter(({ queue }) => queue.length > 0)
    .map(({ id, floor, at, queue }) => {
      const slots = queue.map((agent) => population.byId.get(agent)!.slot);
      const spots = slots.map((slot) => steering.goals[slot] ?? population.spotOf(slot));
      const line = [at, ...spots].map((spot) => positionIn(world, spot));
      return { handle: id, floor, waiting: [...queue], line };
    });
}

export function slotsOf(world: World, { stations }: Entity): Slot[] {
  return stations
    .filter((station) => station.service.offered && !isWalkIn(station))
    .flatMap((station) =>
      world.places.standsAt(station).map(({ goal, facing }, place): Slot => ({
        service: station.service.name,
        at: [...positionIn(world, goal), goal.z],
        heading: facing && atan2(facing.y, facing.x),
        user: station.users[place] || undefined,
      })),
    );
}

export function usesOf({ population, errands }: Uses<'population' | 'errands'>): ServiceUse[] {
  return population.agents.flatMap(({ id, slot }) => {
    const errand = errands.all.bySlot[slot];
    if (errand?.phase !== 'using') return [];
    const { service, entity } = errand.station;
    return {
      agent: id,
      service: service.name,
      handle: Math.max(entity.id, 0),
      ...(errand.with > 0 && { with: errand.with }),
    };
  });
}

type Company = Uses<'world' | 'errands' | 'staff' | 'hosts'>;

/** The id of someone to whom a person is giving a service, or 0. */
export function servedBy({ errands, staff, hosts }: Omit<Company, 'world'>, agent: Agent): number {
  return staff.dutyOf(agent)?.customer ?? hosts.meetingOf(agent)?.users.find((id) => errands.all.ofId(id)?.with) ?? 0;
}

export function occupationOf(deps: Company, agent: Agent): Pick<AgentDescription, 'service' | 'with'> {
  const errand = deps.errands.all.of(agent);
  const other = errand?.with || servedBy(deps, agent);
  return { ...(errand?.running && { service: errand.running.service.name }), ...(other > 0 && { with: other }) };
}

/** What someone who is there for others is doing. */
export function attendanceOf(deps: Company, agent: Agent): { doing: string } | undefined {
  const [duty, meeting] = [deps.staff.dutyOf(agent), deps.hosts.meetingOf(agent)];
  const isServing = servedBy(deps, agent) > 0;
  const counter = duty && deps.world.entities.get(duty.entity);
  if (counter) return { doing: `${isServing ? 'serving' : 'on duty'} at ${counter.spec.name}` };
  return meeting && { doing: `${isServing ? 'with' : 'waiting for'} someone (${meeting.service.name})` };
}

export function shutDoorsOf(world: World): number[] {
  return world.ground.zoning.barriers.flatMap((entity) => {
    if (!entity.nature.lineage.has('door')) return [];
    const { open, locked } = attributesOfEntity(world.vocabulary, entity);
    return !open || locked ? [entity.id] : [];
  });
}
