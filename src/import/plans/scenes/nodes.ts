// A scene that a program holds, as the tree of named triangles that a level is read from.
import { directionTo } from '../../../engine/core/geometry/region.ts';
import { refuse, type Path } from '../../../engine/core/input/input-error.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import { mirrors, times, type Matrix } from '../levels/matrices.ts';
import type { SceneNode } from '../levels/pieces.ts';
import type { Triangle, Vertex } from '../levels/triangles.ts';
import { MOST_POINTS } from '../plan-file.ts';
import { propertiesIn } from '../properties.ts';
import { isCollision } from '../roles.ts';

/** A node of a scene in metres, with y up. It faces its +z. */
export interface PlainNode {
  name?: string;
  /** As a glTF node's: `kind`, `solid`, `walkable` and attributes. */
  extras?: Record<string, unknown>;
  /** From its own coordinates to its parent's: 16 numbers, column by column. */
  matrix?: ArrayLike<number>;
  /** x, y and z of each vertex. */
  positions?: ArrayLike<number>;
  /** Three for each triangle, anticlockwise from outside. Without them, the vertices are taken in threes. */
  indices?: ArrayLike<number>;
  doubleSided?: boolean;
  /** One that is not visible is left out, unless it is named as a collider. */
  visible?: boolean;
  children?: PlainNode[];
}

function trianglesOf(
  { positions = [], indices }: PlainNode,
  place: (point: number[]) => Vertex,
  path: Path,
): Triangle[] {
  const { length } = indices ?? { length: positions.length / 3 };
  if (positions.length % 3 > 0 || length % 3 > 0)
    refuse([...path, positions.length % 3 > 0 || !indices ? 'positions' : 'indices'], 'these are not whole triangles');
  const vertexAt = remembering((i: number) =>
    Number.isInteger(i) && i >= 0 && 3 * i < positions.length
      ? place([positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]])
      : refuse([...path, 'indices'], `there is no vertex ${i}`),
  );
  return Array.from(
    { length: length / 3 },
    (_, i) => [0, 1, 2].map((corner) => vertexAt(indices?.[3 * i + corner] ?? 3 * i + corner)) as Triangle,
  );
}

export function sceneOf(root: PlainNode): SceneNode[] {
  let corners = 0;
  function visit(node: PlainNode, above: Matrix[], path: Path): SceneNode[] {
    if (typeof node !== 'object' || node === null || 'isObject3D' in node)
      refuse(path, 'expected a plain node, such as nodesOf makes of an Object3D');
    const { name = '', matrix, children = [], visible = true } = node;
    if (!visible && !isCollision(name)) return [];
    if (path.length > 4 * LIMITS.nesting) refuse(path, `nodes may nest at most ${2 * LIMITS.nesting} deep`);
    if (matrix && matrix.length !== 16) refuse([...path, 'matrix'], 'expected 16 numbers');
    corners += node.indices?.length ?? (node.positions?.length ?? 0) / 3;
    if (corners > 3 * MOST_POINTS) refuse(path, `the scene has over ${MOST_POINTS} triangles`);
    const matrices = matrix ? [matrix, ...above] : above;
    const place = (point: number[]): Vertex => {
      const [x, up, back] = matrices.reduce<number[]>((moved, each) => times(each, moved), point);
      return Math.abs(x) + Math.abs(up) + Math.abs(back) < 1e9
        ? { x, y: -back, z: up }
        : refuse(path, `"${name}" has a position that is vast, or no number`);
    };
    const triangles = trianglesOf(node, place, path);
    if (matrices.filter(mirrors).length % 2 === 1) for (const triangle of triangles) triangle.reverse();
    const [at, ahead] = [place([0, 0, 0]), place([0, 0, 1])];
    const isLevel = Math.abs(ahead.z - at.z) < Math.abs(ahead.x - at.x) + Math.abs(ahead.y - at.y);
    return [
      {
        names: [name],
        extras: { ...propertiesIn(node.extras) },
        at,
        front: isLevel ? directionTo(at, ahead) : undefined,
        triangles,
        isTwoSided: node.doubleSided ?? false,
        children: children.flatMap((child, i) => visit(child, matrices, [...path, 'children', i])),
      },
    ];
  }
  return visit(root, [], []);
}
