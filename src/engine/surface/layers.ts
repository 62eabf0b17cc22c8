// Sorts polygons with height into layers, each of which can be drawn on a plan without lying over itself.
import { BoxIndex } from '../core/geometry/box-index.ts';
import { enclosedBy } from '../core/geometry/clipping.ts';
import { along, areaOf, crossing, edgesOf, grown, side, type Point, type Region } from '../core/geometry/region.ts';
import { distanceToFace, faceOf, heightOn, type Face } from './faces.ts';
import type { Spot } from './spot.ts';

/** Ground that does not lie over itself: a floor, a flight of stairs, or a part of uneven ground. */
export interface Layer {
  region: Region;
  /** The height of a floor, or the faces of any other ground. */
  height: number | readonly Face[];
  /** Whether it is part of a flight of stairs, where nobody is put and nothing stands. */
  isStairs: boolean;
  /** Of that flight: the ids by which it is barred to those who would go up and down, and the height of its middle. */
  flight?: { up: number; down: number; middle: number; isRamp?: boolean };
}

/** Convex polygons, anticlockwise. Two are joined where they share two vertices. */
export interface Polygons {
  vertices: readonly Spot[];
  polygons: readonly (readonly number[])[];
}

/** Square metres on the plan. A smaller triangle stands upright, like a riser, and only joins its neighbours. */
const UPRIGHT = 1e-7;
/** Metres. Faces that touch on the plan and differ in height by more than a step there go into different layers. */
const TOUCHING = 0.02;
const STEP = 0.3;

/** The polygon on the far side of each edge, and that edge's number there. */
type Twins = ([polygon: number, edge: number] | undefined)[][];

function twinsOf({ vertices, polygons }: Polygons): Twins {
  const twins: Twins = polygons.map((polygon) => polygon.map(() => undefined));
  const open = new Map<number, [number, number]>();
  polygons.forEach((polygon, p) =>
    polygon.forEach((from, e) => {
      const to = polygon[(e + 1) % polygon.length];
      const twin = open.get(to * vertices.length + from);
      if (!twin) return void open.set(from * vertices.length + to, [p, e]);
      open.delete(to * vertices.length + from);
      twins[p][e] = twin;
      twins[twin[0]][twin[1]] = [p, e];
    }),
  );
  return twins;
}

/** The closed lines where the ground ends, with the ground on their left. */
function outlinesOf({ vertices, polygons }: Polygons, twins: Twins): Spot[][] {
  const isDone = twins.map((edges) => edges.map((twin) => twin !== undefined));
  const outlines: Spot[][] = [];
  polygons.forEach((polygon, first) =>
    polygon.forEach((_, firstEdge) => {
      const outline: Spot[] = [];
      for (let [p, e] = [first, firstEdge]; !isDone[p][e];) {
        isDone[p][e] = true;
        outline.push(vertices[polygons[p][e]]);
        // Turn about the end of the edge, through the polygons that meet there, to the next edge with no twin.
        for (e = (e + 1) % polygons[p].length; twins[p][e]; e = (e + 1) % polygons[p].length) [p, e] = twins[p][e]!;
      }
      if (outline.length > 0) outlines.push(outline);
    }),
  );
  return outlines;
}

/** The points on the plan at which two faces meet or lie over each other. */
function contactsOf(a: Face, b: Face): Point[] {
  const crossings = edgesOf([a.corners]).flatMap(([from, to]) =>
    edgesOf([b.corners]).flatMap((edge) => {
      const share = crossing(from, to, ...edge);
      return share < 0 ? [] : along(from, { x: to.x - from.x, y: to.y - from.y }, share);
    }),
  );
  const cornersOn = (one: Face, other: Face): Point[] =>
    one.corners.filter((corner) => distanceToFace(other, corner) < TOUCHING);
  return [...crossings, ...cornersOn(a, b), ...cornersOn(b, a)];
}

function clash(a: Face, b: Face): boolean {
  if (Math.max(a.high - b.low, b.high - a.low) <= STEP) return false;
  if (a.corners.filter((corner) => b.corners.includes(corner)).length > 1) return false;
  return contactsOf(a, b).some(({ x, y }) => Math.abs(heightOn(a, x, y) - heightOn(b, x, y)) > STEP);
}

export function facesIn({ vertices }: Polygons, polygon: readonly number[], uphillOf: (slope: Point) => Point): Face[] {
  const [first, ...others] = polygon.map((vertex) => vertices[vertex]);
  return others
    .slice(1)
    .map((last, i): Face['corners'] => [first, others[i], last])
    .filter((corners) => side(...corners) > 2 * UPRIGHT)
    .map((corners) => faceOf(corners, uphillOf));
}

/** `uphillOf` gives a face of a polygon its `uphill`. */
export function layersOf(
  mesh: Polygons,
  isStairs: boolean,
  uphillOf: (polygon: number, slope: Point) => Point,
): { layers: Layer[]; outlines: Spot[][] } {
  const twins = twinsOf(mesh);
  const faces = mesh.polygons.map((polygon, p) => facesIn(mesh, polygon, (slope) => uphillOf(p, slope)));
  const index = new BoxIndex(faces.flat(), ({ box }) => grown(box, TOUCHING));
  const isTaken = faces.map(() => false);
  const layers: Layer[] = [];
  // Large polygons go first, so that a floor stays whole and what rises from it is split off.
  const areas = faces.map((own) => areaOf(own.map(({ corners }) => corners)));
  for (const seed of [...faces.keys()].sort((a, b) => areas[b] - areas[a])) {
    if (isTaken[seed]) continue;
    const taken = new Set<Face>();
    const fits = (face: Face): boolean =>
      !index.touching(face.box).some((other) => taken.has(other) && clash(face, other));
    const reached = new Set([seed]);
    for (const p of reached) {
      if (isTaken[p] || !faces[p].every(fits)) continue;
      isTaken[p] = true;
      for (const face of faces[p]) taken.add(face);
      for (const twin of twins[p]) if (twin) reached.add(twin[0]);
    }
    const region = enclosedBy(Array.from(taken, ({ corners }) => corners));
    if (region.length > 0) layers.push({ region, height: [...taken], isStairs });
  }
  return { layers, outlines: outlinesOf(mesh, twins) };
}
