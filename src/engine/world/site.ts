// The architecture, which never changes while a simulation runs: floors, and the stairs and lifts between them.
import { subtract, unite } from '../core/geometry/clipping.ts';
import { Outline } from '../core/geometry/outline.ts';
import { along, areaOf, boundsOf, centreOf, directionTo, distance, leftOf, strip } from '../core/geometry/region.ts';
import type { Point, Region } from '../core/geometry/region.ts';
import { regionOf, type Shape } from '../core/geometry/shape.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { Link, Spot } from '../routing/terrain.ts';
import { HUMAN } from './kinds.ts';
import type { WorldSpec } from './schema.ts';

export interface Floor {
  name: string;
  elevation: number;
  walkable: Region;
}

/** A straight flight of stairs or an escalator. It is a deck of its own, numbered after the floors. */
export interface Flight {
  name: string;
  deck: number;
  /** The middles of its two ends, each on its floor. */
  from: Spot;
  to: Spot;
  direction: Point;
  length: number;
  width: number;
  /** An escalator's speed from `from` to `to`, or 0 for stairs. */
  belt: number;
}

export interface Lift {
  name: string;
  at: Point;
  /** Those that it stops at, lowest first. */
  floors: number[];
  capacity: number;
  speed: number;
  stop: number;
}

/** Metres that a floor and a flight each reach into the other, so that people can walk from one onto the other. */
const APRON = 1;
const BALUSTRADE = 0.1;
const BELT_SPEED = 0.5;

/** Positions are 32-bit, so a world that reaches past this many metres is measured from its own middle. */
const NEAR_ORIGIN = 256;

type WrittenFloor = WorldSpec['floors'][string] & { name: string; path: Path };

/** A `walkable` at the top of the world is the floor `ground`, and comes first. */
function floorsIn({ floors, walkable, obstacles }: WorldSpec): WrittenFloor[] {
  const written = Object.entries(floors).map(([name, floor]) => ({ name, ...floor, path: ['world', 'floors', name] }));
  if (walkable) {
    if (written.some(({ name }) => nameKey(name) === 'ground'))
      refuse(['world', 'walkable'], 'this is the floor "ground", which floors has too');
    written.unshift({ name: 'ground', elevation: 0, walkable, obstacles, path: ['world'] });
  } else if (written.length === 0 || obstacles.length > 0) refuse(['world', 'walkable'], '"walkable" is missing');
  if (written.length > LIMITS.floors) refuse(['world', 'floors'], `a world may have at most ${LIMITS.floors} floors`);
  return written;
}

function originOf(floors: readonly WrittenFloor[]): Point {
  const box = boundsOf(floors.flatMap(({ walkable }) => walkable.flat()));
  if (Math.max(box.maxX - box.minX, box.maxY - box.minY) > LIMITS.extent)
    refuse(['world'], `a world may be at most ${LIMITS.extent} m across`);
  if (Object.values(box).every((bound) => Math.abs(bound) <= NEAR_ORIGIN)) return { x: 0, y: 0 };
  const { x, y } = centreOf(box);
  return { x: Math.round(x), y: Math.round(y) };
}

export class Site {
  readonly origin: Point;
  readonly floors: Floor[];
  readonly flights: Flight[];
  readonly lifts: Lift[];
  /** The walkable region of each deck, before any object stands on it. */
  readonly decks: Region[];
  readonly links: Link[];
  private readonly floorNumbers: Map<string, number>;
  private readonly outlines: Outline[] = [];

  constructor(spec: WorldSpec) {
    const written = floorsIn(spec);
    this.origin = originOf(written);
    this.floorNumbers = new Map(written.map(({ name }, floor) => [nameKey(name), floor]));
    this.floors = written.map((floor) => this.floor(floor));
    this.flights = spec.stairs.map((stairs, i) => this.flight(stairs, i));
    this.lifts = spec.lifts.map((lift, i) => this.lift(lift, i));
    this.decks = [
      ...this.floors.map((_, deck) => this.floorDeck(deck)),
      ...this.flights.map(({ from, to, direction, width }) =>
        unite([strip(along(from, direction, -APRON), along(to, direction, APRON), width)]),
      ),
    ];
    this.links = [
      ...this.flights.flatMap((flight) => this.flightLinks(flight)),
      ...this.lifts.flatMap((lift, i) => this.liftLinks(lift, i)),
    ];
  }

  get walkableArea(): number {
    return this.floors.reduce((total, { walkable }) => total + areaOf(walkable), 0);
  }

  local({ x, y }: Point): Point {
    return { x: x - this.origin.x, y: y - this.origin.y };
  }

  region(shape: Shape, path: Path): Region {
    const { minX, minY } = boundsOf(shape.flat());
    this.checkNear({ x: minX, y: minY }, 'shape', path);
    const region = regionOf(shape, this.origin);
    return region.length > 0 ? region : refuse(path, 'this shape has no area');
  }

  /** With no name, the floor written first. */
  floorNamed(name: string | undefined, path: Path): number {
    if (name === undefined) return 0;
    const names = (): string[] => this.floors.map((floor) => floor.name);
    return this.floorNumbers.get(nameKey(name)) ?? refuse(path, unknownName('floor', name, names()));
  }

  outlineOf(deck: number): Outline {
    return (this.outlines[deck] ??= new Outline(this.decks[deck]));
  }

  private checkNear(point: Point, what: string, path: Path): void {
    if (distance(point, this.origin) > 3 * LIMITS.extent) refuse(path, `this ${what} lies far from the floor`);
  }

  private floor({ name, elevation, walkable, obstacles, path }: WrittenFloor): Floor {
    const region = subtract(
      this.region(walkable, [...path, 'walkable']),
      obstacles.map((obstacle, i) => this.region(obstacle, [...path, 'obstacles', i])),
    );
    if (region.length === 0) refuse([...path, 'obstacles'], 'the obstacles leave no floor');
    return { name, elevation, walkable: region };
  }

  private lift({ name, at, floors, ...rest }: WorldSpec['lifts'][number], i: number): Lift {
    const path = ['world', 'lifts', i];
    const stops = floors?.map((floor, k) => this.floorNamed(floor, [...path, 'floors', k])) ?? this.floors.keys();
    const ordered = [...new Set(stops)].sort((a, b) => this.floors[a].elevation - this.floors[b].elevation);
    if (ordered.length < 2) refuse(path, 'a lift needs at least two floors');
    return { name: name ?? `lift ${i + 1}`, at: this.local(at), floors: ordered, ...rest };
  }

  private flight({ name, from, to, width, escalator }: WorldSpec['stairs'][number], i: number): Flight {
    const path = ['world', 'stairs', i];
    this.checkNear(from.at, 'point', [...path, 'from', 'at']);
    const start = { ...this.local(from.at), deck: this.floorNamed(from.floor, [...path, 'from', 'floor']) };
    const end = { ...this.local(to.at), deck: this.floorNamed(to.floor, [...path, 'to', 'floor']) };
    const length = distance(start, end);
    if (start.deck === end.deck) refuse([...path, 'to', 'floor'], 'stairs must join two different floors');
    if (length < 1 || length > 500)
      refuse([...path, 'to', 'at'], 'the two ends of stairs must lie 1 to 500 m apart on the plan');
    const belt = escalator === true ? BELT_SPEED : Number(escalator);
    const deck = this.floors.length + i;
    return {
      name: name ?? `${belt ? 'escalator' : 'stairs'} ${i + 1}`,
      deck,
      from: start,
      to: end,
      direction: directionTo(start, end),
      length,
      width,
      belt,
    };
  }

  /** A floor loses the footprint of each flight that meets it, but for a mouth at that flight's end. */
  private floorDeck(deck: number): Region {
    const flights = this.flights.filter(({ from, to }) => from.deck === deck || to.deck === deck);
    if (flights.length === 0) return this.floors[deck].walkable;
    const mouths = flights.map(({ from, to, width, length }) => {
      const [end, other] = from.deck === deck ? [from, to] : [to, from];
      const inwards = directionTo(end, other);
      return strip(along(end, inwards, -0.05), along(end, inwards, Math.min(APRON, 0.45 * length)), width);
    });
    const footprints = flights.map(({ from, to, width }) => strip(from, to, width + 2 * BALUSTRADE));
    return unite([subtract(this.floors[deck].walkable, footprints), ...mouths]);
  }

  /** Several links side by side at each end, so that people use the whole width. */
  private flightLinks({ deck, from, to, direction, length, width, belt }: Flight): Link[] {
    const lanes = Math.max(Math.round(width / 0.6), 1);
    const reach = Math.min(0.6 * APRON, 0.2 * length);
    return [[from, to, 1] as const, [to, from, -1] as const].flatMap(([end, other, sign]) => {
      const climbs = this.floors[other.deck].elevation > this.floors[end.deck].elevation;
      const pace = belt ? belt / HUMAN.speed : climbs ? HUMAN.upstairs : HUMAN.downstairs;
      return Array.from({ length: lanes }, (_, lane) => {
        const across = along(end, leftOf(direction), ((lane + 0.5) / lanes - 0.5) * width);
        const [on, off] = [along(across, direction, sign * reach), along(across, direction, -sign * 0.6 * APRON)];
        const boarding = {
          from: { ...on, deck: end.deck },
          to: { ...on, deck },
          metres: length * Math.max(1 / pace - 1, 0.01),
        };
        const leaving = { from: { ...off, deck }, to: { ...off, deck: end.deck }, metres: 0.01 };
        return belt ? [sign > 0 ? boarding : leaving] : [boarding, leaving];
      }).flat();
    });
  }

  private liftLinks({ at, floors, speed, stop }: Lift, lift: number): Link[] {
    const secondsBetween = (a: number, b: number): number =>
      Math.abs(this.floors[a].elevation - this.floors[b].elevation) / speed;
    const usualWait = secondsBetween(floors[0], floors.at(-1)!) / 2 + stop;
    const landings = floors.map((deck) => ({ ...at, deck }));
    return landings.flatMap((from) =>
      landings
        .filter((to) => to !== from)
        .map((to) => ({
          from,
          to,
          lift,
          metres: HUMAN.speed * (usualWait + stop + secondsBetween(from.deck, to.deck)),
        })),
    );
  }
}
