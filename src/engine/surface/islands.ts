// The connected parts of a navmesh.
import type { Navmesh } from './navmesh.ts';

export interface Islands {
  /** By triangle: the number of its island. Islands are numbered in the order of the tiles. */
  of: Int32Array;
  /** Square metres of each. */
  areas: number[];
}

const known = new WeakMap<Navmesh, Islands & { version: number }>();

export function islandsOf(navmesh: Navmesh): Islands {
  const { twins, tiles, version } = navmesh;
  if (known.get(navmesh)?.version === version) return known.get(navmesh)!;
  const islands = { of: new Int32Array(navmesh.tileOf.length).fill(-1), areas: [] as number[], version };
  for (const { mesh, first } of tiles) {
    for (let start = first; start < first + mesh.size; start++) {
      if (islands.of[start] >= 0) continue;
      const island = (islands.of[start] = islands.areas.push(0) - 1);
      for (const open = [start]; open.length > 0;) {
        const triangle = open.pop()!;
        const holder = navmesh.tileHolding(triangle);
        islands.areas[island] += holder.mesh.areaOf(triangle - holder.first);
        for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
          const next = (twins[edge] / 3) | 0;
          if (twins[edge] < 0 || islands.of[next] >= 0) continue;
          islands.of[next] = island;
          open.push(next);
        }
      }
    }
  }
  known.set(navmesh, islands);
  return islands;
}
