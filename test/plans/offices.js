// One building in each format: rows of rooms of 5 m, each with a door, a name and a bench, along corridors of 3 m.
import { deflateSync } from 'node:zlib';
import { encode } from 'fast-png';

const USES = ['kitchen', 'office', 'café', 'toilets'];

/** Rectangles are [x, y, width, height] in metres. */
export function officesOf(count) {
  const columns = Math.ceil(Math.sqrt(count));
  const rooms = Array.from({ length: count }, (_, i) => {
    const [x, y] = [3 + 5 * (i % columns), 3 + 8 * Math.floor(i / columns)];
    return { x, y, name: USES[i % USES.length], box: [x, y, 5, 5], bench: [x + 1, y + 3.5, 1.6, 0.5] };
  });
  const [width, height] = [6 + 5 * columns, rooms.at(-1).y + 8];
  const around = ([x, y, w, h]) => [
    [x, y, 1, 0.2], [x + 2, y, w - 1.8, 0.2], [x, y + h, w + 0.2, 0.2], [x, y, 0.2, h], [x + w, y, 0.2, h],
  ]; // prettier-ignore
  return { rooms, width, height, walls: [[0, 0, width, height], ...rooms.map(({ box }) => box)].flatMap(around) };
}

const cornersOf = ([x, y, w, h]) => [[x, y], [x + w, y], [x + w, y + h], [x, y + h], [x, y]]; // prettier-ignore

function dxf({ rooms, walls }) {
  const outline = (layer, box) => [0, 'LWPOLYLINE', 8, layer, 70, 1, ...cornersOf(box).slice(1).flatMap(([x, y]) => [10, x, 20, y])]; // prettier-ignore
  const furnished = rooms.flatMap(({ x, y, name, bench }) => [
    0, 'ARC', 8, 'Doors', 10, x + 1, 20, y + 0.1, 40, 1, 50, 0, 51, 90,
    0, 'TEXT', 8, 'Names', 10, x + 2, 20, y + 2, 40, 0.25, 1, name,
    0, 'INSERT', 8, 'Seats', 2, 'Bench', 10, bench[0], 20, bench[1],
  ]); // prettier-ignore
  return [
    0, 'SECTION', 2, 'HEADER', 9, '$ACADVER', 1, 'AC1027', 9, '$INSUNITS', 70, 6, 0, 'ENDSEC',
    0, 'SECTION', 2, 'BLOCKS', 0, 'BLOCK', 2, 'Bench', outline('0', [0, 0, 1.6, 0.5]), 0, 'ENDBLK', 0, 'ENDSEC',
    0, 'SECTION', 2, 'ENTITIES', walls.flatMap((wall) => outline('Walls', wall)), furnished, 0, 'ENDSEC', 0, 'EOF', '',
  ].flat().join('\n'); // prettier-ignore
}

function svg({ rooms, walls, width, height }) {
  const rect = ([x, y, w, h], more = '') => `<rect x="${x}" y="${y}" width="${w}" height="${h}"${more}/>`;
  const furnished = rooms.flatMap(({ x, y, name, box, bench }, i) => [
    rect(box, ' class="tint"'),
    `<path d="M${x + 2} ${y}a1 1 0 0 1 -1 1" fill="none" stroke="#000" stroke-width="0.02"/>`,
    `<text x="${x + 2}" y="${y + 2}" font-size="0.3">${name}</text>`,
    rect(bench, ` id="Bench_${i}" fill="#ca8"`),
  ]);
  const head = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"><style>.tint { fill: #def }</style>`;
  return [head, ...furnished, ...walls.map((wall) => rect(wall)), '</svg>', ''].join('\n');
}

function geojson({ rooms, width, height }) {
  const onEarth = ([x, y]) => [x / 111_320 + 10, y / 110_574].map((degrees) => Number(degrees.toFixed(8)));
  const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
  const area = (properties, box) => feature(properties, 'Polygon', [cornersOf(box).map(onEarth)]);
  const furnished = rooms.flatMap(({ x, y, name, box, bench }, i) => [
    area({ indoor: 'room', level: '0', name }, box),
    ...(i % 2 ? [feature({ door: 'yes', level: '0' }, 'Point', onEarth([x + 1.5, y]))] : []),
    feature({ amenity: 'bench', level: '0' }, 'Point', onEarth(bench)),
  ]);
  const features = [
    area({ indoor: 'corridor', level: '0;1' }, [0, 0, width, height]),
    feature({ highway: 'steps', level: '0;1' }, 'LineString', [[1.5, 2], [1.5, 8]].map(onEarth)), // prettier-ignore
    ...furnished,
  ];
  return JSON.stringify({ type: 'FeatureCollection', features }, null, 1);
}

function wkt({ rooms, width, height }) {
  const ring = (box) => `(${cornersOf(box).map((corner) => corner.join(' ')).join(', ')})`; // prettier-ignore
  return `POLYGON (${[[0, 0, width, height], ...rooms.map(({ bench }) => bench)].map(ring).join(',\n')})\n`;
}

/** 1 for each cell that one of the rectangles reaches into. */
function cellsOf({ width, height }, boxes, perMetre) {
  const [across, down] = [width, height].map((metres) => perMetre * (metres + 1));
  const data = new Uint8Array(across * down);
  for (const [x, y, w, h] of boxes.map((box) => box.map((metres) => Math.round(10 * metres * perMetre) / 10)))
    for (let row = Math.floor(y); row < y + h; row++) data.fill(1, row * across + Math.floor(x), row * across + Math.ceil(x + w)); // prettier-ignore
  return { width: across, height: down, data };
}

function map(building) {
  const { width, height, data } = cellsOf(building, building.walls, 1);
  const cells = Array.from(data, (cell) => '.@'[cell]).join('');
  return `type octile\nheight ${height}\nwidth ${width}\nmap\n${cells.replace(new RegExp(`.{${width}}`, 'g'), '$&\n')}`;
}

function png(building) {
  const picture = cellsOf(building, building.walls, 10);
  return encode({ ...picture, channels: 1, data: picture.data.map((cell) => (cell ? 0 : 255)) });
}

function tmx(building) {
  const { width, height, data } = cellsOf(building, building.walls, 1);
  const layer = (name, form, tiles) => `<layer name="${name}" width="${width}" height="${height}"><data ${form}>\n${tiles}\n</data></layer>`; // prettier-ignore
  const seats = cellsOf(building, building.rooms.map(({ x, y }) => [x + 3, y + 3, 1, 1]), 1).data; // prettier-ignore
  const packed = (ids) => deflateSync(Uint32Array.from(ids)).toString('base64');
  return [
    `<map orientation="orthogonal" width="${width}" height="${height}" tilewidth="10" tileheight="10">`,
    '<tileset firstgid="1"><tile id="1" type="stool"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>',
    layer('Collision', 'encoding="base64" compression="zlib"', packed(data)),
    layer('Seats', 'encoding="csv"', seats.map((cell) => 2 * cell).join()),
    '<objectgroup name="Rooms">',
    ...building.rooms.map(({ x, y, name }) => `<object name="${name}" x="${10 * x + 10}" y="${10 * y + 10}" width="40" height="40"/>`),
    '</objectgroup></map>\n',
  ].join('\n'); // prettier-ignore
}

/** Every node shows the same cube, which is moved and stretched. */
function sceneOf({ rooms, walls, width, height }) {
  const corners = Float32Array.from({ length: 24 }, (_, i) => (Math.floor(i / 3) >> (i % 3)) & 1);
  const faces = [[2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1], [1, 3, 7, 5], [0, 4, 6, 2]]; // prettier-ignore
  const indices = Uint16Array.from(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]));
  const node = (name, [x, y, w, h], base, tall) => ({ name, mesh: 0, translation: [x, base, -y - h], scale: [w, tall, h] }); // prettier-ignore
  const parts = [
    node('Floor', [0, 0, width, height], -0.2, 0.2),
    ...walls.map((wall) => node('Wall', wall, 0, 3)),
    ...rooms.flatMap(({ x, y, bench }) => [node('Bench', bench, 0, 0.5), node('Door', [x + 1, y, 1, 0.1], 0, 2)]),
  ];
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ children: parts.map((_, i) => i + 1) }, ...parts],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3' },
      { bufferView: 1, componentType: 5123, count: 36, type: 'SCALAR' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 96 },
      { buffer: 0, byteOffset: 96, byteLength: 72 },
    ],
    buffers: [{ byteLength: 168 }],
  };
  return { json, data: Buffer.concat([corners, indices].map(({ buffer }) => Buffer.from(buffer))) };
}

function gltf(building) {
  const { json, data } = sceneOf(building);
  json.buffers[0].uri = `data:application/octet-stream;base64,${data.toString('base64')}`;
  return JSON.stringify(json, null, 1);
}

function glb(building) {
  const { json, data } = sceneOf(building);
  const written = JSON.stringify(json);
  const text = written.padEnd(4 * Math.ceil(written.length / 4));
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const parts = ['glTF', words(2, 28 + text.length + data.length, text.length), 'JSON', text, words(data.length), 'BIN\0', data]; // prettier-ignore
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** By the ending of the file's name. Each takes what `officesOf` gives. */
export const WRITERS = { dxf, svg, geojson, wkt, map, png, tmx, gltf, glb };
