// Slopes as a map shows them: lines of equal height, and the edges where the ground ends.
import type { Point, Segment } from '../engine/core/geometry/region.ts';
import type { Polygons } from '../engine/simulation/api.ts';

/** The corners of a convex polygon, with their heights. */
export type Face = (Point & { z: number })[];

export const facesOf = ({ vertices, polygons }: Polygons): Face[] =>
  polygons.map((polygon) => polygon.map((i) => ({ x: vertices[i][0], y: vertices[i][1], z: vertices[i][2] })));

export const heightsOf = (faces: Face[]): [low: number, high: number] =>
  faces.flat().reduce(([low, high], { z }) => [Math.min(low, z), Math.max(high, z)], [Infinity, -Infinity]);

/** For each height, so many metres apart, its pieces of line. The heights are staggered, so that level ground has none. */
export function contoursOf(faces: Face[], step: number): Segment[][] {
  const contours: Segment[][] = [];
  const first = heightsOf(faces)[0] + 0.499 * step;
  for (const face of faces) {
    const [low, high] = heightsOf([face]);
    for (let level = Math.ceil((low - first) / step); first + level * step < high; level++) {
      const z = first + level * step;
      const crossings = face.flatMap((a, i) => {
        const b = face[(i + 1) % face.length];
        const share = (z - a.z) / (b.z - a.z);
        return a.z > z === b.z > z ? [] : { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
      });
      if (crossings.length > 1) (contours[level] ??= []).push([crossings[0], crossings[1]]);
    }
  }
  return contours.filter(Boolean);
}

/** The edges that belong to one polygon alone, such as the sides of a bridge, each with its mean height. */
export function ledgesOf({ vertices, polygons }: Polygons): { edge: Segment; z: number }[] {
  const edges = polygons.flatMap((polygon) => polygon.map((from, i) => [from, polygon[(i + 1) % polygon.length]]));
  const known = new Set(edges.map(([from, to]) => from * vertices.length + to));
  return edges
    .filter(([from, to]) => !known.has(to * vertices.length + from))
    .map((ends) => {
      const [a, b] = ends.map((i) => ({ x: vertices[i][0], y: vertices[i][1], z: vertices[i][2] }));
      return {
        edge: [
          { x: a.x, y: a.y },
          { x: b.x, y: b.y },
        ],
        z: (a.z + b.z) / 2,
      };
    });
}
