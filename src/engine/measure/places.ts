// Finds the floors, areas and times that measures name.
import { intersect, subtract, unite } from '../core/geometry/clipping.ts';
import { areaOf, translate, type Region } from '../core/geometry/region.ts';
import { regionOf } from '../core/geometry/shape.ts';
import { secondsAt, type Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { AreaSpec } from '../scenario/measures.ts';
import { isUnderfoot, UNDERFOOT } from '../surface/spot.ts';
import { regionFrom, type Plan } from './frame.ts';
import { floorNamed, levelOf } from './levels.ts';
import type { AreaPlace, Method, Period } from './measuring-area.ts';

function outlineOf(
  spec: AreaSpec,
  plan: Plan,
  path: Path,
): { outline: Region[] } & Pick<AreaSpec, 'floor' | 'elevation'> {
  const { shape, floor, elevation } = spec;
  const index = floorNamed(floor, plan, path);
  if (typeof shape !== 'string') {
    const [[[corner]]] = shape;
    return { outline: [translate(regionOf(shape, corner), corner.x, corner.y)], floor, elevation };
  }
  const shaped = plan.objects.filter(
    (known) => known.shape.length > 0 && (floor === undefined || known.floor === index),
  );
  const found = shaped.filter(({ name, id = name }) => [name, id].some((word) => nameKey(word) === nameKey(shape)));
  const names = [...shaped, ...plan.connections.filter(({ slopes }) => slopes)].map(({ name }) => name);
  if (found.length === 0) refuse([...path, 'shape'], unknownName('area', shape, names));
  if (found.some((entity) => entity.floor !== found[0].floor)) {
    refuse(path, `"${shape}" is on several floors: say which, as in {shape: ${shape}, floor: NAME}`);
  }
  const outline = found.map((entity) => regionFrom(entity.shape));
  return { outline, floor: plan.floors[found[0].floor].name, elevation: found[0].elevation };
}

/** The flights of the name that an area gives, unless an area or an object has it. */
function flightsNamed({ shape }: AreaSpec, { connections, objects }: Plan): Plan['connections'] {
  const isMeant = (word: string): boolean => typeof shape === 'string' && nameKey(word) === nameKey(shape);
  if (objects.some(({ name, id = name, shape: own }) => own.length > 0 && (isMeant(name) || isMeant(id)))) return [];
  return connections.filter(({ name, slopes }) => slopes && isMeant(name));
}

function placeOnStairs(flights: Plan['connections']): AreaPlace {
  const regions = flights.map(({ shape }) => regionFrom(shape));
  const { x, y } = regions[0][0][0];
  const all = flights.flatMap(({ slopes }) => slopes!.vertices.map(([, , z]) => z));
  // Those on the floors at its ends are not on it.
  const heights = { low: Math.min(...all) + UNDERFOOT, high: Math.max(...all) - UNDERFOOT };
  const region = translate(unite(regions.map((one) => translate(one, -x, -y))), x, y);
  return {
    region,
    floor: flights[0].floors[0],
    heights,
    size: regions.reduce((sum, one) => sum + areaOf(translate(one, -x, -y)), 0),
  };
}

export function methodOf(spec: AreaSpec, { floor }: AreaPlace, plan: Plan, path: Path): Method {
  const scale = spec.scale ?? (flightsNamed(spec, plan).length > 0 ? 'stairs' : 'walkway');
  if (!spec.voronoi) return { scale };
  const walkable = regionFrom(plan.floors[floor].walkable);
  const { x, y } =
    walkable[0]?.[0] ?? refuse(path, 'the Voronoi density needs the walkable area: give a scenario with --measures');
  const solids = plan.objects.filter((entity) => entity.solid && entity.floor === floor);
  const ground = subtract(
    translate(walkable, -x, -y),
    solids.map(({ shape }) => translate(regionFrom(shape), -x, -y)),
  );
  return { scale, ground: translate(ground, x, y) };
}

export function placeOf(spec: AreaSpec, plan: Plan, path: Path): AreaPlace {
  const flights = flightsNamed(spec, plan);
  if (flights.length > 0) return placeOnStairs(flights);
  const { outline, ...written } = outlineOf(spec, plan, path);
  // Clipping is done near the origin, where its integers are small.
  const { x, y } = outline[0][0]?.[0] ?? refuse(path, 'this shape encloses nothing');
  const local = (region: Region): Region => translate(region, -x, -y);
  const whole = unite(outline.map(local));
  const { floor, heights, ground: uneven } = levelOf(outline.flat(2), written, plan, path);
  const ground = [
    ...plan.floors.flatMap(({ walkable }, i) => (i === floor || heights ? [walkable] : [])),
    ...plan.connections.flatMap((link) => (link.floors.includes(floor) ? [link.shape] : [])),
  ];
  const solids = plan.objects.filter(
    (entity) => entity.solid && (heights ? isUnderfoot(heights, entity.elevation) : entity.floor === floor),
  );
  const walkable =
    heights || ground[0].length > 0
      ? intersect(uneven ? intersect(whole, uneven) : whole, local(regionFrom(ground.flat())))
      : whole;
  const size = areaOf(subtract(walkable, solids.map((solid) => local(regionFrom(solid.shape))))); // prettier-ignore
  if (size <= 0) refuse(path, 'no part of this measuring area can be walked on');
  return { region: translate(whole, x, y), floor, ...(heights && { heights }), size };
}

export function periodOf(spec: Pick<AreaSpec, 'from' | 'until'>, calendar: Calendar, path: Path): Period {
  const from = spec.from === undefined ? -Infinity : secondsAt(spec.from, calendar, [...path, 'from']);
  const until = spec.until === undefined ? Infinity : secondsAt(spec.until, calendar, [...path, 'until']);
  if (until <= from) refuse([...path, 'until'], '"until" must come after "from"');
  return { from, until };
}
