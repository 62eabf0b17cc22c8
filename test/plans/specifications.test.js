// What each format's specification says, where a reader could go wrong in silence.
import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

/** A room from 0 to 20 each way, so that y on the plan is 20 less y on the page. */
const svg = (body) =>
  imported(
    'a.svg',
    `<s:svg xmlns:s="http://www.w3.org/2000/svg" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
      <s:rect x="-.1" y="-.1" width="20.2" height="20.2" fill="none" stroke="#000" stroke-width=".2"/>${body}</s:svg>`,
    { scale: 1 },
  );
const block = (attributes = '') => `<rect x="5" y="5" width="3" height="3" ${attributes}/>`;
const wall = (attributes) => `<path d="M5 10H15" stroke="#000" stroke-width="1" ${attributes}/>`;
const obstaclesOf = ({ world }) => world.obstacles?.map(({ rect }) => rect).sort() ?? [];
const WHOLE = [[5, 12, 3, 3]];

test.each([
  ['a butt cap', wall(''), [[5, 9.5, 10, 1]]],
  ['a square cap', wall('stroke-linecap="square"'), [[4.5, 9.5, 11, 1]]],
  ['dashes', wall('stroke-dasharray="4 3" stroke-dashoffset="1"'), [[11, 9.5, 4, 1], [5, 9.5, 3, 1]]],
  ['specificity', `<style>g > .a.b { fill: #111 } .a { fill: none } p .a { fill: none !important }</style><g>${block('class="a b"')}</g>`, WHOLE],
  ['importance', `<style>[lang] { fill: none !important }</style>${block('lang="en" style="fill: black"')}`, []],
  ['variables and media', `<style>:root { --k: hsl(0 0% 9%) } rect[x="5"] { fill: var(--k, none) } @media print { * { display: none } }</style>${block()}`, WHOLE],
  ['a dark gradient', `<linearGradient id="g1"><stop/><stop stop-color="#333"/></linearGradient>${block('fill="url(#g1)"')}`, WHOLE],
  ['a terse transform', block('transform="translate(1-1)scale(2)"'), [[11, 5, 6, 6]]],
  ['a turn about its own corner', block('style="transform: rotate(.25turn); transform-box: fill-box; transform-origin: right bottom"'), [[8, 12, 3, 3]]],
  ['a nested viewport', '<svg x="2" y="2" width="6" height="2" viewBox="0 0 1 1" preserveAspectRatio="xMaxYMax"><rect width="100%" height="900%"/></svg>', [[6, 16, 2, 2]]],
  ['a clip path', `<clipPath id="clip1"><rect width="7" height="20"/></clipPath>${block('clip-path="url(#clip1)"')}`, [[5, 12, 2, 3]]],
  ['a mask', `<mask id="mask1"><rect width="20" height="20" fill="#fff"/><rect width="6" height="20"/></mask>${block('mask="url(#mask1)"')}`, [[6, 12, 2, 3]]],
  ['a switch', `<switch><rect width="9" height="9" systemLanguage="xx"/>${block()}<rect width="9" height="9"/></switch>`, WHOLE],
  ['what is not drawn', `${block('visibility="collapse"')}<rect x="5" y="5" width="4" stroke="#000"/><rect x="90" width="50" height="50"/>`, []],
])('SVG follows %s', async (_, body, obstacles) => {
  expect(obstaclesOf(await svg(body))).toEqual(obstacles);
}); // prettier-ignore

/** Takes codes and values that are parted by spaces. An underscore stands for a space. */
const dxf = (entities, { header = '', blocks = '', objects = '' } = {}) =>
  `0 SECTION 2 HEADER ${header} 9 $INSUNITS 70 6 0 ENDSEC 0 SECTION 2 BLOCKS ${blocks} 0 ENDSEC 0 SECTION 2 ENTITIES
   0 LWPOLYLINE 8 WALL 70 1 10 0 20 0 10 20 20 0 10 20 20 20 10 0 20 20 ${entities} 0 ENDSEC
   0 SECTION 2 OBJECTS ${objects} 0 ENDSEC 0 EOF`.replace(/\s+/g, '\n');
const mline = (x, cuts = '') => `11 ${x} 21 9 12 1 22 0 13 0 23 1 74 2 41 0 41 0 ${cuts} 74 2 41 0.6 41 0 ${cuts}`;
const CLIPPED = {
  blocks: '0 BLOCK 2 B 0 LWPOLYLINE 8 WALL 43 1 10 0 20 0 10 12 20 0 0 ENDBLK',
  objects: `0 DICTIONARY 5 D1 330 F0 0 DICTIONARY 5 D2 330 D1 0 SPATIAL_FILTER 5 D3 330 D2 10 0 20 0 10 9 20 19 71 1
    ${[1, 0, 0, -4, 0, 1, 0, -9, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0].map((value) => `40 ${value}`).join(' ')}`,
};

test.each([
  ['the widths of vertices', '0 LWPOLYLINE 8 WALL 10 4 20 9 40 2 41 2 10 9 20 9', [[4, 8, 5, 2]]],
  ['a multiline with a cut', `0 MLINE 8 WALL 71 1 ${mline(4, '41 2 41 3')} ${mline(9)}`, [[4, 9, 2, 0.6], [7, 9, 2, 0.6]]],
  ['a plane that is turned over', '0 LWPOLYLINE 8 WALL 43 2 10 -4 20 9 10 -9 20 9 230 -1', [[4, 8, 5, 2]]],
  ['a plane that stands upright', '0 CIRCLE 8 WALL 10 9 20 15 30 -4 40 2 210 0 220 -1 230 0', [[6.99, 3.99, 4.02, 0.02]]],
  ['the clipping of a block', '0 INSERT 5 F0 8 WALL 2 B 10 4 20 9', [[4, 8.5, 5, 1]], CLIPPED],
])('DXF follows %s', async (_, entities, obstacles, rest) => {
  expect(obstaclesOf(await imported('a.dxf', dxf(entities, rest)))).toEqual(obstacles);
}); // prettier-ignore

test.each([
  [String.raw`0 MTEXT 10 9 20 9 40 0.3 1 {\fArial;Staff}\~room`, '', 'Staff room'],
  ['0 TEXT 10 9 20 9 40 0.3 1 %%uB%%252ro', '', 'Büro'],
  ['0 TEXT 10 9 20 9 40 0.3 1 B\x81ro', '9 $DWGCODEPAGE 3 dos437', 'Büro'],
])('DXF reads the text %s', async (text, header, name) => {
  const room = `0 LWPOLYLINE 8 WALL 10 12 20 6 10 6 20 6 10 6 20 12 10 12 20 12 10 12 20 7 ${text}`;
  const plan = await imported('a.dxf', new Uint8Array(Buffer.from(dxf(room, { header }), 'latin1')));
  expect(Object.keys(plan.world.areas)).toEqual([name, 'room']);
});

const ring = (x, y, width, height) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]]; // prettier-ignore
const wkt = (code, ...size) => `SRID=${code};POLYGON((${ring(...size).map((point) => point.join(' '))}))`;

test('a declared coordinate system gives true lengths', async () => {
  const crs = { type: 'name', properties: { name: 'urn:ogc:def:crs:EPSG::2227' } };
  const feet = await imported('a.geojson', { type: 'Polygon', crs, coordinates: [ring(6e6, 2.1e6, 100, 100)] });
  expect(feet.area()).toEqual(near(929, 0.5));
  expect((await imported('a.wkt', wkt(3857, 0, 5_621_521, 100, 100))).area()).toEqual(near(5000, 10));
  const metres = await imported('a.wkt', `${wkt(25833, 4e5, 58e5, 9, 9)}\n${wkt(25833, 400_009, 58e5, 9, 9)}`);
  expect(metres.world.walkable).toEqual({ rect: [4e5, 58e5, 18, 9] });
  expect((await imported('a.wkt', wkt(99999, 0, 0, 9, 9))).said).toMatch('warning: EPSG:99999 is not known');
  expect(await refusal('a.wkt', `${wkt(3857, 0, 0, 9, 9)}\n${wkt(2227, 0, 0, 9, 9)}`)).toMatch('mixes');
});

test("OpenStreetMap's units, directions and access are followed", async () => {
  const feature = (type, coordinates, properties) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
  const way = (y, tags) => feature('LineString', [[8, y], [18, y]], { level: '0;1', incline: 'up', ...tags }); // prettier-ignore
  const features = [
    feature('Polygon', [ring(0, 0, 30, 20)], { indoor: 'area', level: '0;1', access: 'private', foot: 'yes' }),
    way(4, { highway: 'steps', width: `4'6"`, conveying: 'yes', oneway: '-1' }),
    way(10, { highway: 'footway', width: '150 cm' }),
    ...[24, 26].map((x) => feature('Point', [x, 16], { highway: 'elevator', level: '0;1' })),
    feature('LineString', [[30, 5], [50, 5]], { highway: 'footway', access: 'no' }),
    feature('Point', [0, 5], { entrance: 'entrance' }),
    feature('Point', [30, 15], { entrance: 'emergency', access: 'no' }),
  ]; // prettier-ignore
  const plan = await imported('a.geojson', { type: 'FeatureCollection', features });
  expect(plan.world.stairs).toMatchObject([
    { width: 1.372, escalator: true, from: { floor: 'level 1' } },
    { width: 1.5 },
  ]);
  expect([plan.world.lifts.length, plan.area()]).toEqual([2, 1200]);
  expect(plan.exits.map(middleOf)).toEqual([[near(29.5, 0.5), 15]]);
});

test("Tiled's offsets and templates place a tile's collision shape", async () => {
  const tileset = `<tileset tilewidth="40" tileheight="40"><tileoffset x="10" y="0"/><tile id="0">
    <image source="a.png" width="20" height="20"/><objectgroup><object width="10" height="20"/></objectgroup></tile></tileset>`;
  const map = `<map width="12" height="12" tilewidth="10" tileheight="10">
    <group offsety="10"><objectgroup><object template="t/a.tx" x="40" y="50"/></objectgroup></group></map>`;
  const template = `<template><tileset firstgid="1" source="../a.tsx"/><object gid="${2 ** 31 + 1}" width="20" height="20"/></template>`;
  const plan = await imported('a.tmx', map, { beside: { 't/a.tx': template, 'a.tsx': tileset } });
  expect(obstaclesOf(plan)).toEqual([[6, 6, 1, 2]]);
});

test('glTF is read as it is shown: with sparse accessors, morph targets and skins, and without what is hidden', async () => {
  const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
  const parts = [
    floats(9, 9, 9, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, -5),
    Buffer.from([0, 1, 2, 0, 2, 3, 2, 0]),
    floats(5, 0, -5),
    floats(0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0),
    Buffer.alloc(16),
    floats(...Array(4).fill([1, 0, 0, 0]).flat()),
  ];
  const four = (bufferView, type, componentType = 5126) => ({ bufferView, type, componentType, count: 4 });
  const sparse = {
    count: 1,
    indices: { bufferView: 1, byteOffset: 6, componentType: 5121 },
    values: { bufferView: 2 },
  };
  const attributes = { POSITION: 0, JOINTS_0: 3, WEIGHTS_0: 4 };
  const plan = await imported('a.gltf', {
    asset: { version: '2.0' },
    buffers: parts.map((part) => ({ uri: `data:application/octet-stream;base64,${part.toString('base64')}` })),
    bufferViews: parts.map(({ length }, buffer) => ({ buffer, byteLength: length })),
    accessors: [
      { ...four(0, 'VEC3'), byteOffset: 12, sparse },
      { ...four(1, 'SCALAR', 5121), count: 6 },
      four(3, 'VEC3'),
      four(4, 'VEC4', 5121),
      four(5, 'VEC4'),
    ],
    meshes: [{ primitives: [{ attributes, indices: 1, targets: [{ POSITION: 2 }] }], weights: [0.5] }],
    skins: [{ joints: [1] }],
    nodes: [
      { name: 'Floor', mesh: 0, skin: 0, scale: [7, 7, 7] },
      { scale: [2, 2, 2] },
      { name: 'Floor', mesh: 0, scale: [9, 9, 9], extensions: { KHR_node_visibility: { visible: false } } },
    ],
  });
  expect(plan.area()).toEqual(near(120, 0.5));
});
