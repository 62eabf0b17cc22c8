// Where a glTF mesh's vertices are at rest: moved by its morph targets, and then by the joints of its skin.
import type { mat4, Node, Primitive } from '@gltf-transform/core';
import { times } from '../levels/matrices.ts';

const plus = (a: number[], b: number[], share: number): number[] => a.map((value, k) => value + share * b[k]);

/** For each joint of a node's skin, the matrices that lead from the mesh to the scene. */
export function jointsOf(node: Node): (mat4 | number[])[][] | undefined {
  const skin = node.getSkin();
  const bindings = skin?.getInverseBindMatrices();
  return skin
    ?.listJoints()
    .map((joint, i) => [...(bindings?.getArray() ? [bindings.getElement(i, [])] : []), joint.getWorldMatrix()]);
}

/** Gives a vertex by its number: in the scene if there are `joints`, and else in the mesh. */
export function poseOf(primitive: Primitive, node: Node, joints: ReturnType<typeof jointsOf>): (i: number) => number[] {
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  const targets = primitive.listTargets().flatMap((target, k) => {
    const moves = target.getAttribute('POSITION');
    return weights[k] && moves?.getArray() ? { moves, weight: weights[k] } : [];
  });
  const [positions, bound, shares] = ['POSITION', 'JOINTS_0', 'WEIGHTS_0'].map((key) => primitive.getAttribute(key));
  return (i) => {
    let point: number[] = positions!.getElement(i, []);
    for (const { moves, weight } of targets) point = plus(point, moves.getElement(i, []), weight);
    if (!joints) return point;
    const movedBy = (joint: number): number[] => (joints[joint] ?? []).reduce<number[]>((at, m) => times(m, at), point);
    // Draco's are not unpacked, so such a mesh follows its first joint.
    if (!bound?.getArray() || !shares?.getArray()) return movedBy(0);
    const own: number[] = shares.getElement(i, []);
    return bound.getElement<number[]>(i, []).reduce((sum, joint, k) => plus(sum, movedBy(joint), own[k]), [0, 0, 0]);
  };
}
