// Uneven ground and stairs, as shapes for the model.
import { BufferGeometry, Color, Float32BufferAttribute, Mesh, MeshLambertMaterial } from 'three';
import { heightsOf, type Face } from '../../../render.ts';

/** Metres. */
const RISER = 0.18;

/** The part of a face above a height, or with a `side` of -1 below it. */
const cut = (face: Face, z: number, side: 1 | -1): Face =>
  face.flatMap((a, i) => {
    const b = face[(i + 1) % face.length];
    const [keepsA, keepsB] = [a, b].map((corner) => side * (corner.z - z) >= 0);
    const share = (z - a.z) / (b.z - a.z);
    const crossing = { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y), z };
    return [...(keepsA ? [a] : []), ...(keepsA === keepsB ? [] : [crossing])];
  });

/** A level face for each step of a flight, and its landings. */
export const treadsOf = (faces: Face[]): Face[] =>
  faces.flatMap((face) => {
    const [low, high] = heightsOf([face]);
    const count = Math.max(1, Math.round((high - low) / RISER));
    const rise = (high - low) / count;
    return Array.from({ length: count }, (_, i) =>
      cut(cut(face, low + i * rise, 1), low + (i + 1) * rise + 1e-9, -1).map(({ x, y }) => ({
        x,
        y,
        z: low + (i + 0.5) * rise,
      })),
    );
  });

/** The faces as a slab of some thickness. */
export function slabOf(faces: Face[], thickness: number): BufferGeometry {
  const nameOf = (a: Face[number], b: Face[number]): string => [a.x, a.y, a.z, b.x, b.y, b.z].join();
  const edges = new Set(faces.flatMap((face) => face.map((a, i) => nameOf(a, face[(i + 1) % face.length]))));
  const corners = faces.flatMap((top) => {
    const bottom = top.map((corner) => ({ ...corner, z: corner.z - thickness }));
    const sides = top
      .map((a, i) => [a, bottom[i], bottom[(i + 1) % top.length], top[(i + 1) % top.length]])
      .filter(([a, , , b]) => !edges.has(nameOf(b, a)));
    return [top, bottom.toReversed(), ...sides].flatMap((face) =>
      face.slice(2).flatMap((c, i) => [face[0], face[i + 1], c]),
    );
  });
  const geometry = new BufferGeometry()
    .setAttribute(
      'position',
      new Float32BufferAttribute(
        corners.flatMap(({ x, y, z }) => [x, z, -y]),
        3,
      ),
    )
    .setAttribute('uv', new Float32BufferAttribute(2 * corners.length, 2));
  geometry.computeVertexNormals();
  return geometry;
}

/** Its colour runs from one at its lowest to another at its highest. */
export function groundOf(faces: Face[], thickness: number, colours: [low: string, high: string]): Mesh {
  const [geometry, [low, high]] = [slabOf(faces, thickness), heightsOf(faces)];
  const positions = geometry.getAttribute('position');
  const [from, to] = colours.map((colour) => new Color(colour));
  const tints = Array.from({ length: positions.count }, (_, i) =>
    new Color().lerpColors(from, to, Math.max(0, positions.getY(i) - low) / Math.max(1, high - low)).toArray(),
  );
  geometry.setAttribute('color', new Float32BufferAttribute(tints.flat(), 3));
  return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true })), {
    castShadow: true,
    receiveShadow: true,
  });
}
