// Which ground a measure lies on. On uneven ground it is picked as that of an object is.
import { unite } from '../core/geometry/clipping.ts';
import {
  boundsOf,
  boxesTouch,
  centreOf,
  contains,
  translate,
  type Point,
  type Region,
} from '../core/geometry/region.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { layersOf } from '../surface/layers.ts';
import { areLevel, spotAt, type Heights } from '../surface/spot.ts';
import { Surface } from '../surface/surface.ts';
import { regionFrom, type Level, type Plan } from './frame.ts';

/** The index of a floor, or of the first if none is named. */
export function floorNamed(name: string | undefined, { floors }: Plan, path: Path): number {
  if (name === undefined) return 0;
  const names = floors.map((floor) => floor.name);
  const index = names.findIndex((known) => nameKey(known) === nameKey(name));
  return index >= 0 ? index : refuse([...path, 'floor'], unknownName('floor', name, names));
}

function floorNearest(z: number, { floors }: Plan): number {
  const apart = floors.map(({ elevation }) => Math.abs(elevation - z));
  return apart.indexOf(Math.min(...apart));
}

/** The floor nearest in height to a point and, of several at one height, the one that holds it. */
export function floorFinder(plan: Plan): (x: number, y: number, z: number) => number {
  const { floors } = plan;
  const regions = floors.map(({ walkable }) => regionFrom(walkable));
  const twins = floors.map(({ elevation }) => floors.flatMap((other, i) => (other.elevation === elevation ? i : [])));
  return (x, y, z) => {
    const nearest = floors.length > 1 ? floorNearest(z, plan) : 0;
    return (
      (twins[nearest].length > 1 ? twins[nearest].findLast((floor) => contains(regions[floor], x, y)) : nearest) ??
      nearest
    );
  };
}

interface Stretch {
  /** Its height in the middle. */
  z: number;
  heights: Heights;
  ground: Region;
}

/** The stretch of uneven ground under some points that is nearest a height, and what it covers, from the first point. */
function stretchUnder(points: Point[], z: number, { navmesh }: Plan): Stretch | undefined {
  if (!navmesh) return undefined;
  const [{ x, y }] = points;
  const box = boundsOf(translate([points], -x, -y));
  const vertices = navmesh.vertices.map((vertex) => ({ x: vertex[0] - x, y: vertex[1] - y, z: vertex[2] }));
  const polygons = navmesh.polygons.filter((polygon) => boxesTouch(box, boundsOf([polygon.map((i) => vertices[i])])));
  const { layers } = layersOf({ vertices, polygons }, false, (_, slope) => slope);
  if (layers.length === 0) return undefined;
  const surface = new Surface(layers, []);
  const middle = surface.nearest(spotAt(centreOf(box), z), box.maxX - box.minX + box.maxY - box.minY)?.z ?? z;
  const { low, high } = surface.footprintOf([], box, middle);
  const faces = layers.flatMap(({ height }) => (typeof height === 'number' ? [] : height));
  const own = faces.filter((face) => areLevel(face, { low, high }));
  return { z: middle, heights: { low, high }, ground: unite([own.map(({ corners }) => corners)]) };
}

/** `ground` is given with `heights`, and is measured from the first point. */
export function levelOf(
  points: Point[],
  { floor: name, elevation }: { floor?: string | undefined; elevation?: number | undefined },
  plan: Plan,
  path: Path,
): Level & { ground?: Region } {
  const named = floorNamed(name, plan, path);
  if (name !== undefined && elevation === undefined) return { floor: named };
  const z = elevation ?? plan.floors[named].elevation;
  const floor = name === undefined && elevation !== undefined ? floorNearest(z, plan) : named;
  const stretch = stretchUnder(points, z, plan);
  const { x, y } = centreOf(boundsOf([points]));
  // A floor that is drawn here, and is not that of the uneven ground, lies flat over or under it.
  const isFlat =
    stretch && floorNearest(stretch.z, plan) !== floor && contains(regionFrom(plan.floors[floor].walkable), x, y);
  return stretch && !isFlat ? { floor, heights: stretch.heights, ground: stretch.ground } : { floor };
}
