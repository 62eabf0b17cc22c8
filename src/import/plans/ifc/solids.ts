// The plan of a solid: its section at a height, and its faces between two.
import { enclosedBy, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, type Point, type Region, type Ring } from '../../../engine/core/geometry/region.ts';
import { upwardness, type Triangle, type Vertex } from '../levels/triangles.ts';
import { stroke } from '../shapes.ts';
import type { Element } from './elements.ts';
import type { Mesh, Model } from './model.ts';

/** Whatever way each winds. */
export const coveredBy = (rings: readonly Ring[]): Region =>
  enclosedBy(rings.map((ring) => (areaOf([ring]) < 0 ? ring.toReversed() : ring)));

export function sectionOf({ meshes, low, high }: Element, z: number, { api }: Model): Region {
  if (z <= low || z >= high) return [];
  const sections = meshes.map(({ positions, indices }) => {
    const cut = api.SectionMesh(positions, indices, { point: [0, 0, z], normal: [0, 0, 1] });
    const pointAt = (all: Float64Array, i: number): Point => ({ x: all[3 * i], y: all[3 * i + 1] });
    const caps = Array.from({ length: cut.capIndices.length / 3 }, (_, i) =>
      Array.from(cut.capIndices.subarray(3 * i, 3 * i + 3), (corner) => pointAt(cut.capPositions, corner)),
    );
    if (cut.openChains + cut.earcutFailures === 0) return coveredBy(caps);
    // A shape that is not closed is in the way with its faces.
    const lines = Array.from({ length: cut.lines.length / 6 }, (_, i) =>
      [0, 1].map((k) => pointAt(cut.lines, 2 * i + k)),
    );
    return unite([coveredBy(caps), stroke(lines, 0.03, 'square')]);
  });
  return sections.flat();
}

/** Turned to face outwards, which a mirrored or careless shape's do not. */
function trianglesOf({ positions, indices }: Mesh): Triangle[] {
  const vertexAt = (i: number): Vertex => ({ x: positions[3 * i], y: positions[3 * i + 1], z: positions[3 * i + 2] });
  const triangles = Array.from(
    { length: indices.length / 3 },
    (_, i) => [0, 1, 2].map((k) => vertexAt(indices[3 * i + k])) as Triangle,
  );
  const volume = triangles.reduce(
    (total, each) => total + areaOf([each]) * (each[0].z + each[1].z + each[2].z - 3 * positions[2]),
    0,
  );
  return volume < 0 ? triangles.map((each) => each.reverse() as Triangle) : triangles;
}

/** The faces that look up, with at least that cosine of their slope. */
export const topsOf = ({ meshes }: Element, least: number): Triangle[] =>
  meshes.flatMap(trianglesOf).filter((triangle) => upwardness(triangle) >= least);

export const footprintOf = ({ meshes }: Element): Region => coveredBy(meshes.flatMap(trianglesOf));

function beyond(polygon: Vertex[], z: number, sign: number): Vertex[] {
  return polygon.flatMap((a, i) => {
    const b = polygon[(i + 1) % polygon.length];
    const [isIn, goesOn] = [sign * (a.z - z) >= 0, sign * (b.z - z) >= 0];
    const share = (z - a.z) / (b.z - a.z);
    const cut = isIn === goesOn ? [] : [{ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), z }];
    return isIn ? [a, ...cut] : cut;
  });
}

/** The plan of what lies between two heights. */
export const between = (triangles: readonly Triangle[], low: number, high: number): Region =>
  coveredBy(triangles.map((each) => beyond(beyond(each, low, 1), high, -1)).filter(({ length }) => length > 2));

/** Where a roof comes down so far that it is in the way. */
export const eavesOf = (roof: Element, low: number, high: number): Region =>
  roof.low < high && roof.high > low ? between(roof.meshes.flatMap(trianglesOf), low, high) : [];
