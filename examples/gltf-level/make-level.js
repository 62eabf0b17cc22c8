// Builds level.gltf from boxes, named as a level designer names them: node examples/gltf-level/make-level.js
// To see visitors in it: throngway run examples/gltf-level/level.gltf
import { writeFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';

const document = new Document();
const [scene, buffer] = [document.createScene('Market hall'), document.createBuffer()];

// A unit cube that stands on its origin. Its four corners a face keep the shading flat.
const corners = [0, 1, 2].flatMap((axis) =>
  [1, -1].flatMap((sign) =>
    [[-1, -1], [1, -1], [1, 1], [-1, 1]].flatMap(([u, v]) => {
      const corner = [0, 0.5, 0];
      [sign, sign * u, v].forEach((value, k) => (corner[(axis + k) % 3] += value / 2));
      return corner;
    }),
  ),
); // prettier-ignore
const faces = [0, 4, 8, 12, 16, 20].flatMap((first) => [0, 1, 2, 0, 2, 3].map((k) => first + k));
const positions = document.createAccessor().setType('VEC3').setArray(new Float32Array(corners)).setBuffer(buffer);
const indices = document.createAccessor().setArray(new Uint16Array(faces)).setBuffer(buffer);

function cube(red, green, blue) {
  const material = document.createMaterial().setBaseColorFactor([red, green, blue, 1]).setMetallicFactor(0);
  const primitive = document.createPrimitive().setAttribute('POSITION', positions).setIndices(indices);
  return document.createMesh().addPrimitive(primitive.setMaterial(material));
}

const [STONE, PLASTER, WOOD] = [cube(0.72, 0.69, 0.62), cube(0.9, 0.87, 0.8), cube(0.42, 0.24, 0.11)];
const [RED, BLUE, GREEN] = [cube(0.7, 0.12, 0.08), cube(0.08, 0.3, 0.6), cube(0.12, 0.38, 0.14)];

/** Boxes are [mesh, x, base, z, width, height, depth]. The node's front, +z, is turned by so many degrees. */
function place(name, [x, y, z], degrees, boxes, extras = {}) {
  const half = (degrees * Math.PI) / 360;
  const node = document.createNode(name).setTranslation([x, y, z]).setExtras(extras);
  node.setRotation([0, Math.sin(half), 0, Math.cos(half)]);
  for (const [mesh, ...numbers] of boxes)
    node.addChild(document.createNode().setMesh(mesh).setTranslation(numbers.slice(0, 3)).setScale(numbers.slice(3)));
  scene.addChild(node);
}

function block(name, mesh, [west, south, east, north], base, height) {
  const node = document.createNode(name).setMesh(mesh);
  node.setTranslation([(west + east) / 2, base, -(south + north) / 2]).setScale([east - west, height, north - south]);
  scene.addChild(node);
}

const bench = [[WOOD, 0, 0, 0, 1.8, 0.45, 0.5], [WOOD, 0, 0.45, -0.2, 1.8, 0.4, 0.1]]; // prettier-ignore
const stall = (colour) => [[WOOD, 0, 0, 0, 3, 1, 1], [colour, 0, 2.2, 0.2, 3.2, 0.15, 1.6], [WOOD, 0, 1, -0.45, 3, 1.2, 0.1]]; // prettier-ignore
const machine = (colour) => [[colour, 0, 0, 0, 0.9, 1.8, 0.7]];

block('SM_Floor_Hall', STONE, [0, 0, 36, 22], -0.2, 0.2);
block('SM_Floor_Gallery', STONE, [0, 17, 20, 22], 2.8, 0.2);
block('SM_Wall_North', PLASTER, [0, 21.7, 36, 22], 0, 4.2);
block('SM_Wall_South', PLASTER, [0, 0, 36, 0.3], 0, 1.1);
for (const [side, x, doors] of [
  ['West', 0, 7],
  ['East', 35.7, 9],
]) {
  // prettier-ignore
  block(`SM_Wall_${side}_01`, PLASTER, [x, 0, x + 0.3, doors], 0, 1.1);
  block(`SM_Wall_${side}_02`, PLASTER, [x, doors + 3, x + 0.3, 22], 0, 4.2);
  block(`Entrance_${side}`, GREEN, [Math.min(x, 35), doors, Math.min(x, 35) + 1, doors + 3], 0, 0.02);
}
block('SM_Railing_01', WOOD, [0, 17, 20, 17.1], 3, 1);
block('SM_Railing_02', WOOD, [19.9, 17, 20, 19.4], 3, 1);
for (const x of [5, 12, 19.5]) block('SM_Pillar', PLASTER, [x, 17, x + 0.4, 17.4], 0, 2.8);
const steps = Array.from({ length: 15 }, (_, i) => [STONE, -0.4 * i - 0.2, 0, 0, 0.4, 0.2 * (i + 1), 2]);
place('SM_Stairs_01', [26, 0, -20.5], 0, steps);

place('SM_Fountain_01', [18, 0, -9], 0, [[PLASTER, 0, 0, 0, 3, 0.5, 3], [BLUE, 0, 0.5, 0, 2.4, 0.05, 2.4], [PLASTER, 0, 0.5, 0, 0.4, 1.2, 0.4]]); // prettier-ignore
place('SM_CoffeeStall_01', [9, 0, -1.2], 180, stall(RED));
place('SM_NoodleStall_01', [18, 0, -1.2], 180, stall(GREEN));
place('SM_FlowerStall_01', [27, 0, -1.2], 180, stall(BLUE));
place('SM_Kiosk_B', [30.5, 0, -20.8], 0, stall(RED), { kind: 'bookshop', price: 6 });
place('SM_VendingMachine_01', [35.2, 0, -16], -90, machine(RED));
place('SM_ATM_01', [35.2, 0, -4], -90, machine(BLUE));
place('SM_DrinkingFountain_01', [0.7, 0, -13], 90, [[BLUE, 0, 0, 0, 0.5, 0.9, 0.5]]);
place('SM_Restroom_01', [3, 0, -20.7], 0, [[BLUE, 0, 0, 0, 4, 2.3, 1.8]]);
place('SM_Restroom_02', [8, 0, -20.7], 0, [[BLUE, 0, 0, 0, 4, 2.3, 1.8]]);
[[12, 6.5, 90], [12, 11.5, 90], [24, 6.5, -90], [24, 11.5, -90], [14, 21.2, 0]].forEach(([x, y, degrees], i) =>
  place(`SM_Bench_0${i + 1}`, [x, 0, -y], degrees, bench),
); // prettier-ignore
place('SM_Sofa_01', [14, 3, -21.2], 0, bench);
place('SM_Statue_01', [8, 3, -20.6], 0, [[PLASTER, 0, 0, 0, 0.8, 0.6, 0.8], [GREEN, 0, 0.6, 0, 0.4, 1.3, 0.4]]); // prettier-ignore
place('SM_ArcadeMachine_01', [2, 3, -21.2], 0, machine(RED));

const { json, resources } = await new NodeIO().writeJSON(document);
json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(Object.values(resources)[0]).toString('base64')}`;
writeFileSync(new URL('level.gltf', import.meta.url), `${JSON.stringify(json)}\n`);
