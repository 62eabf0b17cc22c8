// A three.js scene as the plain nodes that a world is made from.
import { DoubleSide, Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D } from 'three';
import type { PlainNode } from '../import/plans/scenes/nodes.ts';

function geometryOf(mesh: Mesh): PlainNode {
  const { geometry, material } = mesh;
  const positions = new Float64Array(3 * (geometry.getAttribute('position')?.count ?? 0));
  const vertex = new Vector3();
  for (let i = 0; 3 * i < positions.length; i++) mesh.getVertexPosition(i, vertex).toArray(positions, 3 * i);
  return {
    positions,
    indices: geometry.index?.array,
    doubleSided: [material].flat().some(({ side }) => side === DoubleSide),
  };
}

/** Lights, cameras, lines, sprites and bones are no part of a place. */
const isPart = (object: Object3D): boolean =>
  !['isLight', 'isCamera', 'isLine', 'isPoints', 'isSprite', 'isBone', 'isThrong'].some((flag) => flag in object);

function nodeOf(object: Object3D, matrix: Matrix4): PlainNode {
  const { name, userData: extras, visible } = object;
  const children = object.children.filter(isPart).map((child) => nodeOf(child, child.matrix));
  const own = { name, extras, ...('isMesh' in object && geometryOf(object as Mesh)) };
  if (!('isInstancedMesh' in object)) return { ...own, matrix: matrix.toArray(), visible, children };
  const { count, instanceMatrix } = object as InstancedMesh;
  const copies = Array.from({ length: count }, (_, i) => ({
    ...own,
    matrix: new Matrix4().fromArray(instanceMatrix.array, 16 * i).toArray(),
  }));
  return { matrix: matrix.toArray(), visible, children: [...copies, ...children] };
}

/** An object and all that is in it, where they now are in the scene, for `importScene`. `userData` gives the extras. */
export function nodesOf(object: Object3D): PlainNode {
  object.updateWorldMatrix(true, true);
  return nodeOf(object, object.matrixWorld);
}
