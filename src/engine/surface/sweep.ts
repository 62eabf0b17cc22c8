import { ON_EDGE, sideOf } from '../core/geometry/mesh.ts';
import type { Point } from '../core/geometry/region.ts';
import { nextEdge } from '../core/geometry/triangulation.ts';
import type { Located, Navmesh } from './navmesh.ts';

/** What to do while the view from a point spreads through a mesh. */
export interface Sweeper<T extends Point> {
  /** The items that each triangle holds. */
  items: readonly (readonly T[] | undefined)[];
  /** Called once for each item in view. */
  see(item: T): void;
  /** Whether it is worth looking through the edge between these points, into a triangle. */
  looksThrough(ax: number, ay: number, bx: number, by: number, triangle: number): boolean;
  /** The view spreads towards this point first. */
  towards: Point;
}

/** Five numbers a window: the half-edge looked through, and its right and left bounds relative to the eye. */
const windows: number[] = [];
/** How many of those numbers are in use. A sweep may begin another. */
let depth = 0;

/** Finds the items in view from a point. The cost follows what is in view, not the size of the mesh. */
export function sweep<T extends Point>(mesh: Navmesh, eye: Located, sweeper: Sweeper<T>): void {
  const { coordinates, twins } = mesh;
  const { items, towards } = sweeper;
  const base = depth;
  const open = (edge: number, rightX: number, rightY: number, leftX: number, leftY: number): void => {
    // The two sides of a seam meet only nearly, so a window could otherwise turn back and go round for ever.
    if (twins[edge] < 0 || sideOf(coordinates, edge, eye.x, eye.y) < -ON_EDGE) return;
    windows[depth++] = twins[edge];
    windows[depth++] = rightX;
    windows[depth++] = rightY;
    windows[depth++] = leftX;
    windows[depth++] = leftY;
  };

  for (const item of items[eye.triangle] ?? []) sweeper.see(item);
  for (let edge = 3 * eye.triangle; edge < 3 * eye.triangle + 3; edge++) {
    const next = nextEdge(edge);
    const [rightX, rightY] = [coordinates[2 * edge] - eye.x, coordinates[2 * edge + 1] - eye.y];
    open(edge, rightX, rightY, coordinates[2 * next] - eye.x, coordinates[2 * next + 1] - eye.y);
  }

  while (depth > base) {
    const top = (depth -= 5);
    const edge = windows[top] | 0;
    const rightX = windows[top + 1];
    const rightY = windows[top + 2];
    const leftX = windows[top + 3];
    const leftY = windows[top + 4];
    const rightEdge = nextEdge(edge);
    const leftEdge = nextEdge(rightEdge);
    const through = sweeper.looksThrough(
      coordinates[2 * edge],
      coordinates[2 * edge + 1],
      coordinates[2 * rightEdge],
      coordinates[2 * rightEdge + 1],
      (edge / 3) | 0,
    );
    if (!through) continue;

    const held = items[(edge / 3) | 0];
    if (held) {
      for (const item of held) {
        const dx = item.x - eye.x;
        const dy = item.y - eye.y;
        if (rightX * dy - rightY * dx >= 0 && leftX * dy - leftY * dx <= 0) sweeper.see(item);
      }
    }

    const apexX = coordinates[2 * leftEdge] - eye.x;
    const apexY = coordinates[2 * leftEdge + 1] - eye.y;
    if (rightX * apexY - rightY * apexX <= 0) open(leftEdge, rightX, rightY, leftX, leftY);
    else if (leftX * apexY - leftY * apexX >= 0) open(rightEdge, rightX, rightY, leftX, leftY);
    else if (apexX * (towards.y - eye.y) - apexY * (towards.x - eye.x) > 0) {
      open(rightEdge, rightX, rightY, apexX, apexY);
      open(leftEdge, apexX, apexY, leftX, leftY);
    } else {
      open(leftEdge, apexX, apexY, leftX, leftY);
      open(rightEdge, rightX, rightY, apexX, apexY);
    }
  }
}
