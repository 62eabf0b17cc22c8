// The village as three.js objects. Their names are all that the simulation is told about them.
import * as THREE from 'three';

const { smoothstep } = THREE.MathUtils;
const [WIDTH, DEPTH] = [38, 26];
const BRIDGE = { x: 22, y: 11, length: 8 };

const riverAt = (y) => BRIDGE.x + 1.5 * Math.sin((y - BRIDGE.y) / 4);

/** Here and below, x runs east and y north, which is −z in the scene. */
function heightAt(x, y) {
  const fromRiver = Math.abs(x - riverAt(y));
  const hills = 0.5 + 0.5 * Math.sin(x / 4 + 1) * Math.cos(y / 5) + 0.004 * y * y;
  return hills * smoothstep(fromRiver, 4, 11) - 1.2 * (1 - smoothstep(fromRiver, 1, 3));
}

const paint = (color) => new THREE.MeshStandardMaterial({ color, roughness: 0.9, flatShading: true });
const mesh = (geometry, color) => new THREE.Mesh(geometry, paint(color));
const named = (name, object) => Object.assign(object, { name });

/** It stands on (x, y, z) of its parent. */
const box = (color, [width, height, depth], x = 0, y = 0, z = 0) =>
  mesh(new THREE.BoxGeometry(width, height, depth).translate(x, y + height / 2, z), color);

function empty(name, x, z) {
  const marker = named(name, new THREE.Object3D());
  marker.position.set(x, 0, z);
  return marker;
}

/** It faces south, unless it is turned by so many degrees. */
function thing(name, [x, y, degrees = 0], ...parts) {
  const group = named(name, new THREE.Group());
  for (const part of parts) group.add(part);
  group.position.set(x, heightAt(x, y), -y);
  return group.rotateY(THREE.MathUtils.degToRad(degrees));
}

function terrain(margin = 0) {
  const [width, depth] = [WIDTH + 2 * margin, DEPTH + 2 * margin];
  const geometry = new THREE.PlaneGeometry(width, depth, width, depth)
    .rotateX(-Math.PI / 2)
    .translate(WIDTH / 2, 0, -DEPTH / 2);
  const { position } = geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, i) => {
    const [x, y] = [position.getX(i), -position.getZ(i)];
    position.setY(i, heightAt(x, y));
    const bare = Math.max(1 - smoothstep(Math.abs(y - BRIDGE.y), 0.5, 2.2), smoothstep(-heightAt(x, y), 0.1, 0.6));
    return new THREE.Color('#7fae54').lerp(new THREE.Color('#cdb584'), bare).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours.flat(), 3)).computeVertexNormals();
  return new THREE.Mesh(geometry, Object.assign(paint('white'), { vertexColors: true }));
}

function arch(name, [height, depth], y, z) {
  const geometry = new THREE.BoxGeometry(BRIDGE.length, height, depth, 10).translate(0, y, z);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++)
    position.setY(i, position.getY(i) + 0.7 * Math.cos((Math.PI * position.getX(i)) / BRIDGE.length));
  return named(name, mesh(geometry.translate(BRIDGE.x, 0, -BRIDGE.y), name === 'Railing' ? '#6d4a2c' : '#a87b4c'));
}

/** The windows of all the cottages. */
export const glass = new THREE.MeshStandardMaterial({ color: '#39485c', emissive: '#ffc466' });

function cottage([x, y], roof) {
  const gable = new THREE.CylinderGeometry(2.2, 2.2, 4.6, 3)
    .rotateZ(Math.PI / 2)
    .rotateX(-Math.PI / 2)
    .scale(1, 0.5, 1);
  const windows = [-1.25, 1.25].map((aside) =>
    Object.assign(box('', [0.7, 0.7, 0.1], aside, 1.1, 1.5), { material: glass }),
  );
  const parts = [
    box('#efe3c8', [4, 3.4, 3], 0, -1),
    mesh(gable.translate(0, 2.9, 0), roof),
    box('#6d4a2c', [0.9, 2.4, 0.1], 0, -0.5, 1.5),
  ];
  return [thing('Cottage', [x, y], ...parts, ...windows), thing('Doorstep', [x, y - 2])];
}

function stall(place) {
  const poles = [-1.15, 1.15].map((x) => box('#6d4a2c', [0.08, 2.5, 0.08], x));
  const awning = [-2, -1, 0, 1, 2].map((i) => box(i % 2 ? '#f4efe2' : '#c8452f', [0.52, 0.06, 0.9], 0.52 * i, 2.5));
  const loaves = [-0.8, -0.4, 0.5, 0.9].map((x) => box('#d99a46', [0.28, 0.14, 0.4], x, 0.9));
  return thing('Stall', place, box('#a87b4c', [2.4, 1.2, 0.7], 0, -0.3), ...poles, ...awning, ...loaves);
}

const bench = (place) =>
  thing(
    'Bench',
    place,
    box('#8a5d34', [1.8, 0.65, 0.5], 0, -0.2),
    box('#8a5d34', [1.8, 0.45, 0.08], 0, 0.45, -0.21),
    empty('Seat_1', -0.45, 0),
    empty('Seat_2', 0.45, 0),
  );

function well(place) {
  const water = mesh(new THREE.CylinderGeometry(0.5, 0.5, 1.62, 10), '#3f7fa8');
  return thing('Well', place, mesh(new THREE.CylinderGeometry(0.7, 0.75, 1.6, 10), '#9a9a96'), water);
}

const tree = (place) =>
  thing(
    'Tree',
    place,
    box('#6d4a2c', [0.3, 2.6, 0.3], 0, -0.3),
    mesh(new THREE.IcosahedronGeometry(1.25).translate(0, 3.2, 0), '#4f8a43'),
  );

/** `level` is what people walk in, and `scenery` only lies round it. */
export function buildVillage() {
  const river = (length) =>
    new THREE.PlaneGeometry(9, length).rotateX(-Math.PI / 2).translate(BRIDGE.x, -0.45, -DEPTH / 2);
  const level = new THREE.Group().add(
    named('Terrain', terrain()),
    named('Water', mesh(river(DEPTH), '#4a94c4')),
    arch('Bridge_Floor', [0.2, 2.6], -0.1, 0),
    ...[-1.25, 1.25].map((z) => arch('Railing', [0.7, 0.1], 0.35, z)),
    ...cottage([7, 19], '#b5533c'),
    ...cottage([13.5, 20], '#5c6f86'),
    ...cottage([31, 18.5], '#b5533c'),
    stall([14, 14]),
    well([8, 8]),
    bench([9.5, 14]),
    bench([29, 14]),
    ...[
      [3, 14],
      [3, 4],
      [17, 4.5],
      [27, 22],
      [35, 15],
      [30, 5],
      [2.5, 23],
    ].map(tree),
  );
  const scenery = new THREE.Group().add(terrain(24), mesh(river(DEPTH + 48), '#4a94c4'));
  scenery.position.y = -0.02;
  for (const group of [level, scenery]) group.traverse((part) => (part.castShadow = part.receiveShadow = true));
  return { level, scenery };
}
