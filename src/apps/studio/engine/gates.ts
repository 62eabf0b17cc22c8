// The places that people queue to get through: doors, exits, lifts and escalators.
import { contains, distanceToBox, edgesOf, type Point, type Segment } from '../../../geometry.ts';
import type { Layout, Waypoint } from '../../../index.ts';
import { planOfLayout, type Thing } from '../../../render.ts';

/** Metres from a gate within which someone who is held up counts as in its queue. */
const REACH = 20;

const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

const cross = ([a, b]: Segment, [c, d]: Segment): boolean =>
  turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

const pointOf = ({ at: [x, y] }: Waypoint): Point => ({ x, y });

export const isRide = ({ role }: Thing): boolean => role === 'lift' || role === 'stairs';

export const gatesOf = (layout: Layout): Thing[] =>
  planOfLayout({
    ...layout,
    navmesh: undefined,
    connections: layout.connections.filter(({ type }) => type === 'lift' || type === 'escalator'),
  }).things.filter((thing) => thing.role === 'door' || thing.role === 'exit' || isRide(thing));

export const gatesNear = (gates: Thing[], at: Point, floor: number): Thing[] =>
  gates.filter(({ floors, box }) => floors.includes(floor) && distanceToBox(at, box) < REACH);

function passes(gate: Thing, from: Waypoint, to: Waypoint, isLast: boolean): boolean {
  const [a, b] = [pointOf(from), pointOf(to)];
  if (gate.role === 'exit') return isLast && to.floor === from.floor && distanceToBox(b, gate.box) < 0.5;
  if (isRide(gate) && from.floor === to.floor) return false;
  return contains(gate.region, b.x, b.y) || edgesOf(gate.region).some((edge) => cross(edge, [a, b]));
}

/** The first of the gates that a route goes through before it has left its floor. */
export function firstOn(route: Waypoint[], gates: Thing[]): Thing | undefined {
  for (let i = 1; i < route.length && route[i - 1].floor === route[0].floor; i++) {
    const away = ({ box }: Thing): number => distanceToBox(pointOf(route[i - 1]), box);
    const met = gates.filter((gate) => passes(gate, route[i - 1], route[i], i === route.length - 1));
    if (met.length > 0) return met.reduce((a, b) => (away(b) < away(a) ? b : a));
  }
  return undefined;
}
