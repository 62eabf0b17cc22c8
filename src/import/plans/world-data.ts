// A finished plan as a world that people can read and edit.
import { areaOf, boundsOf, type Point, type Region, type Ring } from '../../engine/core/geometry/region.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { atan2 } from '../../engine/core/numeric/portable-math.ts';
import type { WorldInput } from '../../engine/world/schema.ts';
import type { Landing, Level, Lift, Navmesh, Stairs } from './drawing.ts';
import type { Kinds, Meant } from './meanings.ts';
import { tidyName } from './roles.ts';
import { piecesOf, withoutHoles } from './shapes.ts';

export interface FinishedPlan {
  floors: Map<Level, Region>;
  things: Meant[];
  kinds: Kinds;
  stairs: Stairs[];
  lifts: Lift[];
  navmesh?: Navmesh;
  origin: Point;
}

type Pair = [number, number];
type Shape = Pair[] | { rect: [...Pair, ...Pair] } | string;

const millimetres = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;

export const pairOf = ({ x, y }: Point, origin: Point): Pair => [millimetres(x + origin.x), millimetres(y + origin.y)];

function shapeOf(region: Region, origin: Point): Shape {
  const pairs = (ring: Ring): Pair[] => ring.map((point) => pairOf(point, origin));
  if (region.length > 1) {
    const text = (ring: Ring): string =>
      `(${pairs([...ring, ring[0]])
        .map((pair) => pair.join(' '))
        .join(', ')})`;
    return `MULTIPOLYGON (${piecesOf(region)
      .map((piece) => `(${piece.map(text).join(', ')})`)
      .join(', ')})`;
  }
  const { minX, minY, maxX, maxY } = boundsOf(region);
  const [width, height] = [millimetres(maxX - minX), millimetres(maxY - minY)];
  const isRect = region[0].length === 4 && Math.abs(Math.abs(areaOf(region)) - width * height) < 1e-6;
  return isRect ? { rect: [...pairOf({ x: minX, y: minY }, origin), width, height] } : pairs(region[0]);
}

/** Holes are listed as obstacles, unless an island of floor lies in one. */
function floorOf(region: Region, origin: Point): { walkable: Shape; obstacles?: Shape[] } {
  const [outlines, holes] = [1, -1].map((sign) => region.filter((ring) => sign * areaOf([ring]) > 0));
  const hasIslands = outlines.length > 1 && areaOf(withoutHoles(region)) < areaOf(outlines) - 1e-3;
  if (hasIslands || holes.length === 0) return { walkable: shapeOf(region, origin) };
  return { walkable: shapeOf(outlines, origin), obstacles: holes.map((hole) => shapeOf([hole], origin)) };
}

/** Without the keys that say nothing. */
const said = <T extends object>(record: T): T =>
  Object.fromEntries(
    Object.entries(record).filter(
      ([, value]) => value !== undefined && !(value instanceof Object && Object.keys(value).length === 0),
    ),
  ) as T;

/** Things of one name are numbered, so that reports and expressions can tell them apart. */
function numbered(things: Meant[]): Meant[] {
  const [counts, last] = [new Map<string, number>([['__proto__', 1]]), new Map<string, number>()];
  for (const { name } of things) counts.set(nameKey(name), (counts.get(nameKey(name)) ?? 0) + 1);
  return things.map((thing) => {
    const key = nameKey(thing.name);
    if (counts.get(key) === 1) return thing;
    let number = (last.get(key) ?? 0) + 1;
    while (counts.has(`${key} ${number}`)) number++;
    last.set(key, number);
    return { ...thing, name: `${thing.name} ${number}` };
  });
}

function navmeshOf({ polygons, storeys }: Navmesh, origin: Point): object {
  const numbers = new Map([...new Set(polygons.flat())].map((corner, i) => [corner, i]));
  return {
    floors: Object.fromEntries(storeys.map(({ name, elevation }) => [name, { elevation: millimetres(elevation) }])),
    navmesh: {
      vertices: [...numbers.keys()].map((corner) => [...pairOf(corner, origin), corner.z]),
      polygons: polygons.map((polygon) => polygon.map((corner) => numbers.get(corner))),
    },
  };
}

function groundOf({ floors, navmesh, origin }: FinishedPlan): object {
  if (navmesh) return navmeshOf(navmesh, origin);
  const [[first, floor]] = floors;
  if (floors.size === 1 && millimetres(first.elevation) === 0) return floorOf(floor, origin);
  const storeys = [...floors].map(([{ name, elevation }, region]) => [
    name,
    { elevation: millimetres(elevation), ...floorOf(region, origin) },
  ]);
  return { floors: Object.fromEntries(storeys) };
}

export function worldOf(plan: FinishedPlan): WorldInput {
  const { floors, things, kinds, stairs, lifts, origin } = plan;
  const [ground] = floors.keys();
  const [areas, objects] = [new Map<string, object>(), [] as object[]];
  for (const { name, role, kind, use, level, at, region, solid, facing, attributes, services } of numbered(things)) {
    const isExit = role === 'exit' || role === 'entrance';
    const isArea = role === 'area' || role === 'start';
    const written = said({
      kind: isExit ? 'exit' : kind,
      floor: level === ground || level.sheet ? undefined : level.name,
      elevation: level.sheet && millimetres(level.sheet.heightAt(at)),
      ...(region ? { shape: shapeOf(region, origin) } : { at: pairOf(at, origin) }),
      solid: role === 'object' && region && !solid ? false : undefined,
      facing: facing && Math.round((atan2(facing.y, facing.x) * 180) / Math.PI + 360) % 360,
      properties: isArea && use ? [use] : undefined,
      attributes,
      services,
    });
    if (isArea) areas.set(name, written);
    else objects.push({ name, ...written });
  }
  const landing = ({ level, at }: Landing): object => ({ floor: level.name, at: pairOf(at, origin) });
  // What a designer is likeliest to edit comes first, and the long lists of points last.
  return said({
    format: 1,
    kinds,
    objects,
    areas: Object.fromEntries(areas),
    stairs: stairs.map(({ name, from, via = [], to, width, escalator }) =>
      said({
        name: name && tidyName(name),
        from: landing(from),
        via: via.map((turn) => pairOf(turn, origin)),
        to: landing(to),
        width: millimetres(width),
        escalator: escalator || undefined,
      }),
    ),
    lifts: lifts.map(({ name, at, levels }) =>
      said({ name: name && tidyName(name), at: pairOf(at, origin), floors: levels.map((level) => level.name) }),
    ),
    ...groundOf(plan),
  }) as WorldInput;
}
