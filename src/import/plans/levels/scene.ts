// A level's scale, and its sky.
import { boundsOf } from '../../../engine/core/geometry/region.ts';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import { frameFor, TALLEST, type Evidence } from '../scale.ts';
import { median } from '../shapes.ts';
import { everyNode, piecesIn, type Piece, type SceneNode } from './pieces.ts';
import { spanOf, upwardness } from './triangles.ts';

const tallnessOf = ({ triangles }: Piece): number => spanOf(triangles).high - spanOf(triangles).low;

/** A mesh or two may be as tall as a sky, whereas many tell of a smaller unit. */
function evidenceIn(pieces: Piece[]): Evidence {
  const meshes = pieces.filter(({ role, triangles }) => role !== 'ignored' && triangles.length > 0);
  const tall = meshes.map(tallnessOf).filter((height) => height > TALLEST);
  const isUsual = tall.length >= Math.min(Math.max(3, meshes.length / 5), meshes.length);
  return {
    box: boundsOf(meshes.flatMap(({ triangles }) => triangles)),
    unit: 'unit',
    declared: { metres: 1, because: 'as is usual in a game level' },
    height: isUsual ? median(tall) : undefined,
  };
}

/** Brings the scene to metres, and gives its pieces without those that are not there to be touched. */
export function piecesOf(scene: SceneNode[], file: PlanFile, brief: Brief): Piece[] {
  const nodes = scene.flatMap(everyNode);
  if (nodes.every(({ triangles }) => triangles.length === 0)) file.refuse('the scene has no meshes');
  const frame = frameFor(evidenceIn(piecesIn(scene, brief)), file, brief);
  for (const vertex of new Set(nodes.flatMap(({ at, triangles }) => [at, ...triangles.flat()])))
    Object.assign(vertex, frame.point(vertex), { z: vertex.z * frame.scale });
  const all = piecesIn(scene, brief);
  const ignored = all.filter(({ role, triangles }) => role === 'ignored' && triangles.length > 0);
  brief.list('ignored', 'nodes', ignored.flatMap(({ name }) => name ?? [])); // prettier-ignore
  // Seen from within, a sky's faces look down as much as up, whereas a mountain's look up.
  const isSky = (piece: Piece): boolean =>
    !piece.role &&
    tallnessOf(piece) > TALLEST &&
    piece.triangles.filter((each) => upwardness(each) > 0.7).length < 0.4 * piece.triangles.length;
  if (all.some(isSky)) brief.note('ignored', `meshes over ${TALLEST} m tall, as sky and backdrop`);
  return all.filter((piece) => piece.role !== 'ignored' && !isSky(piece));
}
