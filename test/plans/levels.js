// Game levels for tests, and questions about the ground that is found in them.
import { Document, NodeIO } from '@gltf-transform/core';
import { expect } from 'vitest';

const inGltf = ([x, y, z]) => [x, z, -y];
const cornersOf = ([a, b, c, d]) => [a, b, c, a, c, d].flatMap(inGltf);

/** The triangles of a box, given in the world's axes, in glTF's. It may be turned about its first corner, and rise along its width. */
export function box(x, y, width, depth, base, height, { turn = 0, rise = 0 } = {}) {
  const corner = (i) => {
    const [u, v] = [i & 1 ? width : 0, i & 2 ? depth : 0];
    const z = base + (i & 4 ? height : 0) + (i & 1 ? rise : 0);
    return [x + u * Math.cos(turn) - v * Math.sin(turn), y + u * Math.sin(turn) + v * Math.cos(turn), z];
  };
  const faces = [[4, 5, 7, 6], [0, 2, 3, 1], [0, 1, 5, 4], [3, 2, 6, 7], [1, 3, 7, 5], [2, 0, 4, 6]]; // prettier-ignore
  return faces.flatMap((face) => cornersOf(face.map(corner)));
}

/** A sheet of so many quads each way, from a function of two numbers from 0 to 1. */
export const sheet = (across, along, point) =>
  Array.from({ length: across * along }, (_, n) => {
    const [i, j] = [n % across, Math.floor(n / across)];
    return cornersOf([[i, j], [i + 1, j], [i + 1, j + 1], [i, j + 1]].map(([u, v]) => point(u / across, v / along))); // prettier-ignore
  }).flat();

/** A rectangle that rises from west to east. */
export const slab = (x, y, width, depth, west, east = west) =>
  sheet(1, 1, (u, v) => [x + u * width, y + v * depth, west + u * (east - west)]);

export const insideOut = (triangles) => triangles.map((_, i) => triangles[i + [0, 3, -3][Math.floor(i / 3) % 3]]);

/** Nodes are [name, triangles, {any of glTF's own keys, doubleSided, children}]. */
export function level(nodes) {
  const document = new Document();
  const buffer = document.createBuffer();
  const nodeOf = ([name, triangles, keys = {}]) => {
    const { children = [], extras = {}, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = keys;
    const node = document.createNode(name).setExtras(extras);
    node.setTranslation(translation).setRotation(rotation).setScale(scale);
    for (const child of children) node.addChild(nodeOf(child));
    if (!triangles) return node;
    const positions = document.createAccessor().setType('VEC3').setArray(new Float32Array(triangles)).setBuffer(buffer);
    const primitive = document.createPrimitive().setAttribute('POSITION', positions);
    if (keys.doubleSided) primitive.setMaterial(document.createMaterial().setDoubleSided(true));
    return node.setMesh(document.createMesh().addPrimitive(primitive));
  };
  const scene = document.createScene();
  for (const node of nodes) scene.addChild(nodeOf(node));
  return document;
}

export const glb = (nodes) => new NodeIO().writeBinary(level(nodes));

const side = (a, b, p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

/** Checks that a navmesh is sound, and gives its area, the areas of its joined parts, and its heights at a point. */
export function groundOf({ navmesh: { vertices, polygons } }) {
  const rings = polygons.map((polygon) => polygon.map((vertex) => vertices[vertex]));
  const isConvex = (ring) => ring.every((b, i) => side(ring.at(i - 2), ring.at(i - 1), b) > 0);
  expect(rings.filter((ring) => !isConvex(ring))).toEqual([]);
  const owners = new Map(polygons.flatMap((polygon, p) => polygon.map((b, i) => [`${polygon.at(i - 1)} ${b}`, p])));
  expect(owners.size, 'no edge is used twice in one direction').toBe(polygons.flat().length);

  const fans = rings.map((ring) => ring.slice(2).map((c, i) => [ring[0], ring[i + 1], c]));
  const [parts, seen] = [[], new Set()];
  for (const first of polygons.keys()) {
    if (seen.has(first)) continue;
    const part = new Set([first]);
    for (const p of part) {
      seen.add(p);
      polygons[p].forEach((b, i) => part.add(owners.get(`${b} ${polygons[p].at(i - 1)}`) ?? p));
    }
    parts.push([...part].flatMap((p) => fans[p]).reduce((sum, triangle) => sum + side(...triangle) / 2, 0));
  }
  return {
    area: parts.reduce((sum, part) => sum + part),
    parts: parts.sort((a, b) => b - a),
    heightsAt(x, y) {
      const heights = fans.flat().flatMap(([a, b, c]) => {
        const shares = [[b, c], [c, a], [a, b]].map((edge) => side(...edge, [x + 1e-6, y + 2e-6]) / side(a, b, c)); // prettier-ignore
        return shares.every((share) => share > 0) ? shares[0] * a[2] + shares[1] * b[2] + shares[2] * c[2] : [];
      });
      return heights.sort((a, b) => a - b);
    },
  };
}
