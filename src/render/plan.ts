// What a plan shows, whether it comes from a layout or from an editor's text.
import {
  areaOf,
  boundsOf,
  centreOf,
  contains,
  distance,
  distanceToBox,
  distanceToSegment,
  edgesOf,
  type Box,
  type Point,
  type Region,
  type Segment,
} from '../engine/core/geometry/region.ts';
import type { Measurements } from '../engine/measure/results.ts';
import type { ObjectDescription, Layout, Rings } from '../engine/simulation/api.ts';
import { contoursOf, facesOf, heightsOf, ledgesOf, type Face } from './relief.ts';

export type Role =
  | 'floor'
  | 'wall'
  | 'area'
  | 'object'
  | 'door'
  | 'exit'
  | 'hazard'
  | 'stairs'
  | 'lift'
  | 'entrance'
  | 'counting line'
  | 'measuring area';

export interface Thing {
  role: Role;
  name: string;
  /** Indices into the plan's floors. */
  floors: number[];
  /** Empty for a thing at points. A counting line has its two ends as points. */
  region: Region;
  points: Point[];
  box: Box;
  /** Of uneven ground, or the treads of stairs: for each height, its pieces of line. */
  contours?: Segment[][];
  /** Where uneven ground ends, which it may do above other ground. */
  ledges?: Segment[];
  facing?: Point;
  serves?: boolean;
  /** Whether people walk over it. */
  isFlat?: boolean;
  /** Of a door or an exit. */
  isShut?: boolean;
  handle?: number;
  /** What it is and offers, in a few words. */
  note?: string;
}

export interface Plan<T extends Thing = Thing> {
  floors: { name: string; elevation: number }[];
  things: T[];
}

export const placed = (region: Region, points: Point[] = []): Pick<Thing, 'region' | 'points' | 'box'> => ({
  region,
  points,
  box: boundsOf([...region, points]),
});

export const regionOfRings = (rings: Rings): Region => rings.map((ring) => ring.map(([x, y]) => ({ x, y })));

export const middleOf = ({ box }: Thing): Point => centreOf(box);

export function roleOf({ type, exit, kinds }: Pick<ObjectDescription, 'type' | 'exit' | 'kinds'>): Role {
  if (exit) return 'exit';
  if (kinds.includes('hazard')) return 'hazard';
  if (type === 'area') return 'area';
  return kinds.includes('door') ? 'door' : 'object';
}

/** The index of the floor on whose plan ground of this height is drawn. */
export const floorNearest = (floors: Plan['floors'], z: number): number =>
  floors.reduce(
    (best, { elevation }, i) => (Math.abs(elevation - z) < Math.abs(floors[best].elevation - z) ? i : best),
    0,
  );

export function facesByFloor({ floors, navmesh }: Layout): Face[][] {
  const faces = floors.map((): Face[] => []);
  for (const face of navmesh ? facesOf(navmesh) : []) {
    const [low, high] = heightsOf([face]);
    faces[floorNearest(floors, (low + high) / 2)].push(face);
  }
  return faces;
}

/** Metres. */
const RISER = 0.18;
const MOST_CONTOURS = 24;

function reliefsOf(layout: Layout): Pick<Thing, 'contours' | 'ledges'>[] {
  if (!layout.navmesh) return [];
  const ledges = ledgesOf(layout.navmesh);
  return facesByFloor(layout).map((faces, floor) => {
    const [low, high] = heightsOf(faces);
    const step =
      [0.25, 0.5, 1, 2, 5, 10].find((metres) => high - low <= MOST_CONTOURS * metres) ?? (high - low) / MOST_CONTOURS;
    const own = ledges.filter(({ z }) => floorNearest(layout.floors, z) === floor);
    return { contours: contoursOf(faces, step), ledges: own.map(({ edge }) => edge) };
  });
}

const measuringThings = ({ areas, lines }: Measurements): Thing[] => [
  ...Object.entries(areas).map(([name, { floor, shape }]): Thing => {
    return { role: 'measuring area', name, floors: [floor], ...placed(regionOfRings(shape)) };
  }),
  ...Object.entries(lines).map(([name, { floor, from, to }]): Thing => {
    return { role: 'counting line', name, floors: [floor], ...placed([], regionOfRings([[from, to]]).flat()) };
  }),
];

export function planOfLayout(layout: Layout, measures?: Measurements): Plan {
  const { floors, connections, objects } = layout;
  const reliefs = reliefsOf(layout);
  const things: Thing[] = [
    ...floors.map(({ name, walkable }, i): Thing => {
      return { role: 'floor', name, floors: [i], ...placed(regionOfRings(walkable)), ...reliefs[i] };
    }),
    ...connections.map(({ handle, name, type, floors: joined, shape, slopes }): Thing => {
      const role = type === 'lift' ? 'lift' : 'stairs';
      return {
        handle,
        role,
        name,
        note: type,
        floors: joined,
        contours: slopes && contoursOf(facesOf(slopes), RISER),
        ...placed(regionOfRings(shape)),
      };
    }),
    ...objects
      .filter(({ type }) => type !== 'site')
      .map((entity): Thing => {
        const { handle, name, type, kind, floor, at, shape, services, solid, attributes } = entity;
        const note = [kind ?? type, services.join(', ')].filter(Boolean).join(': ');
        const isShut = attributes.open === false || attributes.locked === true;
        const place = placed(regionOfRings(shape), shape.length > 0 ? [] : [{ x: at[0], y: at[1] }]);
        const look = { role: roleOf(entity), serves: services.length > 0, isFlat: !solid, isShut };
        return { handle, name, note, floors: [floor], ...look, ...place };
      }),
    ...(measures ? measuringThings(measures) : []),
  ];
  return { floors: floors.map(({ name, elevation }) => ({ name, elevation })), things };
}

export const thingsOn = <T extends Thing>({ things }: Plan<T>, floor: number): T[] =>
  things.filter(({ floors }) => floors.includes(floor));

export const boundsOfThings = (things: Pick<Thing, 'box'>[]): Box =>
  boundsOf(
    things.map(({ box }) => [
      { x: box.minX, y: box.minY },
      { x: box.maxX, y: box.maxY },
    ]),
  );

export const covers = ({ region }: Thing, { x, y }: Point): boolean => contains(region, x, y);

/** The smallest thing under a point, or within `reach` metres of it. */
export function thingAt<T extends Thing>(things: T[], at: Point, reach: number): T | undefined {
  const isHit = (thing: T): boolean =>
    distanceToBox(at, thing.box) <= 2 * reach &&
    (covers(thing, at) ||
      thing.points.some((point) => distance(point, at) <= 2 * reach) ||
      edgesOf(thing.region).some(([a, b]) => distanceToSegment(a, b, at) <= reach));
  const sizeOf = ({ region, role }: T): number => Math.abs(areaOf(region.slice(0, 1))) + (role === 'floor' ? 1e9 : 0);
  return things.filter(isHit).sort((a, b) => sizeOf(a) - sizeOf(b))[0];
}
