// The places that people queue to get through: doors, gaps in walls, exits, stairs and lifts.
import {
  boundsOf,
  contains,
  distance,
  distanceToBox,
  edgesOf,
  midpoint,
  type Point,
  type Segment,
} from '../../../geometry.ts';
import type { Simulation, Waypoint } from '../../../index.ts';
import { covers, floorNearest, overlap, placed, planOfLayout, type Thing } from '../../../render.ts';

/** Metres from a gate within which someone who is held up counts as in its queue. */
const REACH = 20;
/** Metres: the widest gap that is a gate, and how near to another gate one is a part of that. */
const [WIDEST_GAP, SAME_PLACE] = [2.5, 0.6];
/** Metres of height within which two places are level. */
const FLUSH = 0.05;

const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

const cross = ([a, b]: Segment, [c, d]: Segment): boolean =>
  turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) < 0;

const pointOf = ({ at: [x, y] }: Waypoint): Point => ({ x, y });

const joinsFloors = ({ role }: Thing): boolean => role === 'lift' || role === 'stairs';

/** The flights of a staircase share one. A gap has no handle. */
export const keyOf = ({ handle, name, floors }: Thing): number | string => handle ?? `${floors[0]} ${name}`;

function passes(gate: Thing, from: Waypoint, to: Waypoint, isLast: boolean): boolean {
  const [a, b] = [pointOf(from), pointOf(to)];
  if (gate.role === 'exit') return isLast && to.floor === from.floor && distanceToBox(b, gate.box) < 0.5;
  if (joinsFloors(gate) && Math.abs(from.elevation - to.elevation) < FLUSH) return false;
  return contains(gate.region, b.x, b.y) || edgesOf(gate.region).some((edge) => cross(edge, [a, b]));
}

export class Gates {
  private readonly all: Thing[];
  private readonly rides: Thing[];
  private readonly flights: Thing[];
  private readonly elevations: number[];

  constructor(private readonly simulation: Simulation) {
    const { floors, things } = planOfLayout({ ...simulation.layout(), navmesh: undefined });
    const named = things.filter((thing) => thing.role === 'door' || thing.role === 'exit' || joinsFloors(thing));
    this.elevations = floors.map(({ elevation }) => elevation);
    this.flights = named.filter(({ role }) => role === 'stairs');
    this.rides = named.filter(({ note }) => note === 'lift' || note === 'escalator');
    const gaps = simulation.surface.bottlenecks().flatMap((ends): Thing[] => {
      const [a, b] = ends.map(([x, y]) => ({ x, y }));
      const [at, floor] = [midpoint(a, b), floorNearest(floors, ends[0][2])];
      const isPart = ({ floors: on, box }: Thing): boolean => on.includes(floor) && distanceToBox(at, box) < SAME_PLACE;
      if (distance(a, b) > WIDEST_GAP || named.some(isPart)) return [];
      return [
        { role: 'door', name: `gap at ${at.x.toFixed(1)}, ${at.y.toFixed(1)}`, floors: [floor], ...placed([[a, b]]) },
      ];
    });
    this.all = [...named, ...gaps];
  }

  /** Those on a flight are through its gate, and go at its pace. */
  isOnFlight(at: Point, z: number, floor: number): boolean {
    return (
      Math.abs(z - this.elevations[floor]) > FLUSH &&
      this.flights.some((flight) => flight.floors.includes(floor) && covers(flight, at))
    );
  }

  /** The first that someone's route goes through on their floor. Whoever stands in a queue can only be waiting for a ride. */
  aheadOf(id: number, at: Point, floor: number, isQueuing: boolean): Thing | undefined {
    const near = (isQueuing ? this.rides : this.all).filter(
      ({ floors, box }) => floors.includes(floor) && distanceToBox(at, box) < REACH,
    );
    const route = near.length > 0 ? this.simulation.routeOf(id) : [];
    for (let i = 1; i < route.length && route[i - 1].floor === floor; i++) {
      const [from, to] = [route[i - 1], route[i]];
      const box = boundsOf([[pointOf(from), pointOf(to)]]);
      const away = (gate: Thing): number => distanceToBox(pointOf(from), gate.box);
      const met = near.filter(
        (gate) => (gate.role === 'exit' || overlap(gate.box, box)) && passes(gate, from, to, i === route.length - 1),
      );
      if (met.length > 0) return met.reduce((a, b) => (away(b) < away(a) ? b : a));
    }
    return undefined;
  }
}
