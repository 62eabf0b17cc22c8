// A glTF scene as a tree of nodes with their triangles, in the world's axes: x east, y north and z up.
import { MathUtils, Primitive, type Accessor, type mat4, type Node, type vec3, type vec4 } from '@gltf-transform/core';
import { directionTo } from '../../../engine/core/geometry/region.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { PlanFile } from '../plan-file.ts';
import { mirrors, times } from '../levels/matrices.ts';
import type { SceneNode } from '../levels/pieces.ts';
import type { Triangle, Vertex } from '../levels/triangles.ts';
import { propertiesIn } from '../properties.ts';
import { isCollision } from '../roles.ts';
import { documentIn, instancingOf, MOST_TRIANGLES } from './gltf-document.ts';
import { jointsOf, poseOf } from './gltf-pose.ts';

/** Beyond any sky, and short of where sums and products overflow. */
const FARTHEST = 1e30;

const primitivesOf = (node: Node): Primitive[] => node.getMesh()?.listPrimitives() ?? [];

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

function trianglesIn(primitive: Primitive): number {
  const [corners, mode] = [
    (primitive.getIndices() ?? primitive.getAttribute('POSITION'))!.getCount(),
    primitive.getMode(),
  ];
  if (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) return Math.max(corners - 2, 0);
  return mode === TRIANGLES ? Math.floor(corners / 3) : 0;
}

function cornersOf(primitive: Primitive): number[][] {
  const [order, mode] = [primitive.getIndices()?.getArray(), primitive.getMode()];
  const placesOf = (i: number): number[] => {
    if (mode === TRIANGLE_STRIP) return [i, i + 1 + (i % 2), i + 2 - (i % 2)];
    return mode === TRIANGLE_FAN ? [0, i + 1, i + 2] : [3 * i, 3 * i + 1, 3 * i + 2];
  };
  return Array.from({ length: trianglesIn(primitive) }, (_, i) => placesOf(i).map((place) => order?.[place] ?? place));
}

/** `matrices` lead from the mesh outwards to the scene. */
function placed(node: Node, matrices: mat4[], file: PlanFile): SceneNode {
  const joints = jointsOf(node);
  const vertexOf = (position: number[], through = matrices): Vertex => {
    const [x, up, back] = through.reduce((point, matrix) => times(matrix, point), position);
    return Math.abs(x) + Math.abs(up) + Math.abs(back) < FARTHEST
      ? { x, y: -back, z: up }
      : file.refuse(`"${node.getName()}" has a position that is vast, or no number`);
  };
  const isMirrored = matrices.filter(mirrors).length % 2 === 1;
  const triangles = primitivesOf(node).flatMap((primitive) => {
    const positions = primitive.getAttribute('POSITION')!;
    const pose = poseOf(primitive, node, joints);
    // Many meshes may each use a few vertices of one long list.
    const vertexAt = remembering((i: number) =>
      i < positions.getCount()
        ? vertexOf(pose(i), joints ? [] : matrices)
        : file.refuse(`"${node.getName()}" names a vertex that it lacks`),
    );
    return cornersOf(primitive).map((three) => (isMirrored ? three.reverse() : three).map(vertexAt) as Triangle);
  });
  const [at, ahead] = [vertexOf([0, 0, 0]), vertexOf([0, 0, 1])];
  const isLevel = Math.abs(ahead.z - at.z) < Math.abs(ahead.x - at.x) + Math.abs(ahead.y - at.y);
  const extras = { ...propertiesIn(node.getMesh()?.getExtras()), ...propertiesIn(node.getExtras()) };
  const names = [node.getName(), node.getMesh()?.getName() ?? ''];
  const isTwoSided = primitivesOf(node).some((primitive) => primitive.getMaterial()?.getDoubleSided());
  return {
    names,
    extras,
    at,
    front: isLevel ? directionTo(at, ahead) : undefined,
    triangles,
    isTwoSided,
    children: [],
  };
}

/** The moves, turns and sizes of a node's copies. */
type Instancing = (Accessor | undefined)[];

const copiesIn = (instancing: Instancing): number | undefined => instancing.find(Boolean)?.getCount();

const matrixOf = ([moves, turns, sizes]: Instancing, i: number): mat4 =>
  MathUtils.compose(
    moves?.getElement<vec3>(i, [0, 0, 0]) ?? [0, 0, 0],
    turns?.getElement<vec4>(i, [0, 0, 0, 1]) ?? [0, 0, 0, 1],
    sizes?.getElement<vec3>(i, [1, 1, 1]) ?? [1, 1, 1],
    [] as unknown as mat4,
  );

export async function sceneIn(file: PlanFile): Promise<SceneNode[]> {
  const { document, json } = await documentIn(file);
  const root = document.getRoot();
  const accessors = root.listAccessors();
  const written = new Map(root.listNodes().map((node, i) => [node, json.nodes![i]]));
  const instancings = new Map<Node, Instancing>(
    Array.from(written, ([node, given]) => [
      node,
      ['TRANSLATION', 'ROTATION', 'SCALE'].map((key) => accessors[instancingOf(given)[key] ?? -1]),
    ]),
  );

  /** A copy with few triangles or none costs as much as a box does. */
  function weightOf(node: Node, depth: number): number {
    if (depth > 2 * LIMITS.nesting) file.refuse(`nodes may nest at most ${2 * LIMITS.nesting} deep`);
    const own = primitivesOf(node).reduce((total, primitive) => total + Math.max(trianglesIn(primitive), 1), 0);
    const copies = Math.max(own, 12) * (copiesIn(instancings.get(node)!) ?? 1);
    return node.listChildren().reduce((total, child) => total + weightOf(child, depth + 1), copies);
  }

  function visit(node: Node, above: mat4[]): SceneNode[] {
    // The library takes a matrix apart, which fails for one that flattens.
    const { matrix = node.getMatrix(), extensions } = written.get(node)!;
    const { visible = true } = (extensions?.KHR_node_visibility ?? {}) as { visible?: boolean };
    const isShrunkAway = matrix.slice(0, 12).every((value) => value === 0);
    if (isShrunkAway || (!visible && !isCollision(node.getName()))) return [];
    const [matrices, instancing] = [[matrix as mat4, ...above], instancings.get(node)!];
    const [children, length] = [node.listChildren().flatMap((child) => visit(child, matrices)), copiesIn(instancing)];
    if (length === undefined) return [{ ...placed(node, matrices, file), children }];
    return [
      ...Array.from({ length }, (_, i) => placed(node, [matrixOf(instancing, i), ...matrices], file)),
      ...children,
    ];
  }

  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  if (tops.reduce((total, node) => total + weightOf(node, 0), 0) > MOST_TRIANGLES)
    file.refuse(`the scene has over ${MOST_TRIANGLES} triangles`);
  return tops.flatMap((node) => visit(node, []));
}
