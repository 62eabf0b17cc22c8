// Makes room for flights of stairs: beside each other, and in the floors that they meet or pass through.
import { BoxIndex } from '../core/geometry/box-index.ts';
import { inflate, intersect, subtract, unite } from '../core/geometry/clipping.ts';
import {
  along,
  areaOf,
  boundsOf,
  boxesTouch,
  contains,
  directionTo,
  grown,
  leftOf,
  strip,
} from '../core/geometry/region.ts';
import { distance, type Point, type Region } from '../core/geometry/region.ts';
import { problemAt, refuse, type Problem } from '../core/input/input-error.ts';
import { heightOn, type Face } from '../surface/faces.ts';
import { facesIn } from '../surface/layers.ts';
import { spotAlong } from '../surface/seams.ts';
import { HEADROOM, spotAt, type Spot } from '../surface/spot.ts';
import { legsOf, shapeOf, stepsOf, type Flight, type Steps } from './flight.ts';

const BALUSTRADE = 0.1;
/** Metres. Flights are narrowed to no less than this, and are moved apart if that is not enough. */
const NARROWEST = 0.8;
const TRIES = 4;
/** Metres of floor that are laid from the end of a flight to reach its floor: where there was none, and in an opening. */
const BRIDGED = { anywhere: 1, inOpening: 4 };

export const refuseFlight = ({ name, path }: Flight, key: string, fault: string): never =>
  refuse([...path, key], { code: 'bad-stairs', data: { name, fault } });

export const stepsOrRefusal = (flight: Flight): Steps =>
  stepsOf(flight) ?? refuseFlight(flight, 'via', `turns too tightly for its width of ${flight.width} m`);

export function facesOf(flight: Flight): Face[] {
  const steps = stepsOrRefusal(flight);
  return steps.polygons.flatMap((polygon) => facesIn(steps, polygon, (slope) => slope));
}

/** Whether one lies over the other with too little headroom. */
function collide(a: Face, b: Face): boolean {
  if (a.low - b.high >= HEADROOM || b.low - a.high >= HEADROOM) return false;
  const shared = intersect([a.corners], [b.corners]);
  const rises = shared.flat().map(({ x, y }) => heightOn(a, x, y) - heightOn(b, x, y));
  return areaOf(shared) > 0.02 && Math.min(...rises) < HEADROOM && Math.max(...rises) > -HEADROOM;
}

function collisions(flights: readonly Flight[]): [Flight, Flight][] {
  const faces = flights.flatMap((flight, i) => (flight.belt ? [] : facesOf(flight).map((face) => ({ face, i }))));
  const index = new BoxIndex(faces, ({ face }) => face.box);
  const pairs = faces.flatMap(({ face, i }) =>
    index
      .touching(face.box)
      .flatMap((other) => (other.i > i && collide(face, other.face) ? i * flights.length + other.i : [])),
  );
  return [...new Set(pairs)].map((pair) => [
    flights[Math.floor(pair / flights.length)],
    flights[pair % flights.length],
  ]);
}

/** Narrows two straight flights that run the same way, or opposite ways, until they fit. Returns whether they are such. */
function setSideBySide(a: Flight, b: Flight): boolean {
  const left = leftOf(directionTo(a.from, a.to));
  const [near, far] = [b.from, b.to].map(({ x, y }) => (x - a.from.x) * left.x + (y - a.from.y) * left.y);
  if (a.via.length + b.via.length > 0 || Math.abs(near - far) > 0.3 * distance(b.from, b.to)) return false;
  const sign = near + far < 0 ? -1 : 1;
  const apart = Math.min(sign * near, sign * far);
  const share = Math.max((2 * (apart - BALUSTRADE)) / (a.width + b.width), 0.5);
  for (const flight of [a, b])
    flight.width = Math.min(flight.width, Math.max(Math.floor(100 * share * flight.width) / 100, NARROWEST));
  const shift = Math.max((a.width + b.width) / 2 + BALUSTRADE - apart, 0) / 2;
  for (const [flight, metres] of [[a, -sign * shift] as const, [b, sign * shift] as const])
    [flight.from, flight.to] = [flight.from, flight.to].map((end) => spotAt(along(end, left, metres), end.z));
  return true;
}

export const refuseClash = (a: Flight, b: Flight): never => refuseFlight(b, 'from', `runs into "${a.name}"`);

/** Sets flights that run into each other side by side. Where it cannot, `onClash` throws or gives one of them a belt. */
export function setApart(
  flights: readonly Flight[],
  warnings: Problem[],
  onClash: (a: Flight, b: Flight) => void = refuseClash,
): void {
  const changed = new Map<Flight, Flight>();
  for (let tries = 0, pairs = collisions(flights); pairs.length > 0; tries++, pairs = collisions(flights)) {
    for (const [a, b] of pairs) {
      if (a.belt || b.belt) continue;
      if (tries < TRIES && setSideBySide(a, b)) changed.set(a, b).set(b, a);
      else onClash(a, b);
    }
  }
  for (const [{ name, path, width }, other] of changed)
    warnings.push(problemAt(path, { code: 'narrowed-stairs', data: { name, other: other.name, width } }));
}

/** The part of a convex polygon that lies above a height, or with `sign` -1 below it. */
const beyond = (corners: readonly Spot[], z: number, sign: number): Spot[] =>
  corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length];
    const [isIn, isNextIn] = [sign * (a.z - z) > 0, sign * (b.z - z) > 0];
    const cut = isIn === isNextIn ? [] : [spotAlong(a, b, (distance(a, b) * (z - a.z)) / (b.z - a.z))];
    return isIn ? [a, ...cut] : cut;
  });

/** The part of a flight that leaves no headroom at a height, above or below. */
function tightPart(flight: Flight, z: number): Region {
  if (Math.min(flight.from.z, flight.to.z) >= z + HEADROOM || Math.max(flight.from.z, flight.to.z) <= z - HEADROOM)
    return [];
  const { vertices, polygons } = stepsOrRefusal(flight);
  const corners = polygons.map((polygon) => polygon.map((vertex) => vertices[vertex]));
  return unite(corners.map((ring) => [beyond(beyond(ring, z - HEADROOM, 1), z + HEADROOM, -1)]));
}

/** The floor that leads from the end of a flight to the rest, where another flight's opening or a gap lies between. */
function apronOf(end: Point, outwards: Point, width: number, whole: Region, opened: Region): Region {
  const holds = (region: Region, metres: number): boolean => {
    const { x, y } = along(end, outwards, metres);
    return contains(region, x, y);
  };
  // A gap with floor on both sides is a wall.
  const keepsWalls = [0.02, 0.25, 0.5].some((metres) => holds(whole, -metres));
  for (let metres = 0.02; metres < BRIDGED.inOpening; metres += 0.1) {
    if (holds(opened, metres)) {
      const apron = metres < 0.1 ? [] : strip(end, along(end, outwards, metres + 0.05), width);
      return keepsWalls ? intersect(apron, whole) : apron;
    }
    if (metres > BRIDGED.anywhere && !holds(whole, metres)) break;
  }
  return [];
}

/** A floor loses the whole of each flight that meets it, and of any other flight the part that passes through it. */
export function openFloor(whole: Region, floor: number, z: number, flights: readonly Flight[]): Region {
  const own = flights.filter(({ floors }) => floors.includes(floor));
  const passing = flights.flatMap((flight) => (own.includes(flight) ? [] : [tightPart(flight, z)]));
  const cuts = [
    ...own.map((flight) => shapeOf(flight, BALUSTRADE)),
    ...passing.filter((part) => part.length > 0).map((part) => inflate(part, BALUSTRADE)),
  ];
  const opened = subtract(whole, cuts);
  const aprons = own.flatMap((flight) => {
    const [legs, isStart] = [legsOf(flight), flight.floors[0] === floor];
    const [end, inner] = isStart ? [flight.from, legs[0].b] : [flight.to, legs.at(-1)!.a];
    const apron = apronOf(end, directionTo(inner, end), flight.width, whole, opened);
    if (apron.length === 0) return [];
    const isNear = ({ from, via, to, width }: Flight): boolean =>
      boxesTouch(grown(boundsOf([[from, ...via, to]]), width), boundsOf(apron));
    const others = flights.filter((other) => other !== flight && isNear(other));
    return [
      subtract(
        apron,
        others.map((other) => tightPart(other, z)),
      ),
    ];
  });
  return aprons.length > 0 ? unite([opened, ...aprons]) : opened;
}
