// Navmeshes that a game engine has baked, which are the ground as they are.
import { along, directionTo, leftOf } from '../../../engine/core/geometry/region.ts';
import { Groups } from '../parts.ts';
import { islandsOf } from './islands.ts';
import type { Links } from './links.ts';
import { upwardness, type Face, type Triangle, type Vertex } from './triangles.ts';

/** Metres: a little less than any engine draws its navmesh back from the walls. */
export const MARGIN = 0.2;
/** Metres: half the width of a passage that anyone can take. */
const PASSABLE = 0.28;

export const isNavmesh = (name: string): boolean => /nav(igation)?[ _.-]?mesh/i.test(name);

const keyOf = ({ x, y, z }: Vertex): string => [x, y, z].map((metres) => Math.round(200 * metres)).join();

/** Whether it joins places by a passage that no body fits, which shows that it was drawn back from the walls. */
export function isInset(faces: readonly Face[], links: Links): boolean {
  const joined = new Groups<string>();
  for (const { corners } of faces) for (const corner of corners) joined.join(keyOf(corners[0]), keyOf(corner));
  const meshes = islandsOf(links, PASSABLE)
    .filter(({ area }) => area > 2)
    .map(({ spots: [first] }) => joined.of(keyOf(links.spots.face[first].corners[0])));
  return new Set(meshes).size < meshes.length;
}

/** A strip along each outer edge. */
export function marginsOf(faces: readonly Face[]): Face[] {
  const edges = faces.flatMap((face) => {
    const corners = face.upwardness < 0 ? face.corners.toReversed() : face.corners;
    return corners.map((a, i) => ({ face, a, b: corners[(i + 1) % 3] }));
  });
  const keys = new Set(edges.map(({ a, b }) => `${keyOf(a)} ${keyOf(b)}`));
  return edges
    .filter(({ a, b }) => !keys.has(`${keyOf(b)} ${keyOf(a)}`))
    .flatMap(({ face, a, b }) => {
      const ahead = directionTo(a, b);
      const beyond = (from: Vertex, on: number): Vertex => ({
        ...along(along(from, leftOf(ahead), -MARGIN), ahead, on),
        z: from.z,
      });
      const [c, d] = [beyond(a, -MARGIN), beyond(b, MARGIN)];
      return ([[a, c, d], [a, d, b]] as Triangle[]).map((corners) => ({ ...face, corners, upwardness: upwardness(corners) })); // prettier-ignore
    });
}
