import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

const idsOf = (rows) => [...rows.join('')].map((cell) => ({ '.': 0, f: 0xa0000002 })[cell] ?? Number(cell));
const WALLS = idsOf(['22222222', 'f......2', '2..22...', '2......2', '22222222']);
const bytes = (ids) => Buffer.from(Uint32Array.from(ids).buffer);
/** A Zstandard frame of one raw block. */
const zstd = (raw) =>
  Buffer.concat([
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, raw.length, ((raw.length << 3) | 1) & 255, raw.length >> 5, 0]),
    raw,
  ]);

const tmx = (body, attributes = 'orientation="orthogonal"') =>
  `<?xml version="1.0"?>\n<map ${attributes} width="8" height="5" tilewidth="16" tileheight="16">${body}</map>`;
const layer = (name, data) => `<layer name="${name}" width="8" height="5">${data}</layer>`;
const csv = (ids) => `<data encoding="csv">\n${ids.join(',')}\n</data>`;
const packed = (compression, data) =>
  `<data encoding="base64" compression="${compression}">\n ${data.toString('base64')}\n</data>`;
const GROUND = layer('Ground', csv(Array(40).fill(1)));

test.each([
  ['CSV', csv(WALLS)],
  ['XML', `<data>${WALLS.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('')}</data>`],
  ['base 64', packed('', bytes(WALLS))],
  ['zlib', packed('zlib', deflateSync(bytes(WALLS)))],
  ['gzip', packed('gzip', gzipSync(bytes(WALLS)))],
  ['Zstandard', packed('zstd', zstd(bytes(WALLS)))],
])('a collision layer in %s blocks its cells', async (_, data) => {
  const plan = await imported('map.tmx', tmx(`${GROUND}<group name="meta">${layer('Collisions', data)}</group>`));
  expect([plan.area(), plan.isFloor(7.5, 2.5), plan.isFloor(3.5, 2.5)]).toEqual([17, true, false]);
});

test('tiles collide by their properties and shapes, in an external tileset', async () => {
  const tileset = `<tileset tilewidth="16" tileheight="16">
    <tile id="0"><properties><property name="collides" type="bool" value="false"/></properties></tile>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="2"><objectgroup><object x="0" y="0" width="8" height="16"/></objectgroup></tile></tileset>`;
  const map = tmx(
    `<tileset firstgid="1" source="../sets/a.tsx"/>${GROUND}${layer('Things', csv(WALLS.with(9, 0x80000003)))}`,
  );
  const plan = await imported('map.tmx', map, { beside: { '../sets/a.tsx': tileset } });
  expect([plan.area(), plan.isFloor(1.25, 3.5), plan.isFloor(1.75, 3.5)]).toEqual([16.5, true, false]);
  expect((await imported('map.tmx', map)).said).toMatch(/warning: these files are not beside the map.*a.tsx/);
});

test('objects are named by themselves, their class, their template, their layer or a table beside the map', async () => {
  const map = tmx(`<tileset firstgid="1" name="all"/>${GROUND}${layer('Blocks', csv(Array(40).fill(0).fill(7, 1, 3)))}
    <group offsetx="16"><objectgroup name="Chair" offsety="16">
      <object gid="5" x="16" y="32" width="16" height="32"><properties><property name="direction" value="left"/></properties></object>
    </objectgroup></group>
    <objectgroup name="Objects">
      <object gid="6" x="0" y="16" width="16" height="16"/>
      <object name="Joe's" class="cafe" x="64" y="0" width="64" height="32"/>
      <object template="atm.tx" x="112" y="64"/>
      <object name="Player spawn" x="16" y="64"><point/></object>
      <object type="exit" x="48" y="64" width="16" height="16"/>
    </objectgroup>
    <objectgroup name="walls"><object x="80" y="48" width="16" height="8" rotation="90"/></objectgroup>`);
  const beside = {
    'atm.tx':
      '<template><object name="ATM"><properties><property name="fee" type="int" value="2"/></properties><point/></object></template>',
    'tile names.csv': 'name;id;remark\r\nbed;7.0;checked\r\n',
  };
  const plan = await imported('map.tmx', map, { beside });
  expect(Object.fromEntries(plan.things.map((thing) => [thing.name, middleOf(thing)]))).toEqual({
    exit: [3.5, 0.5],
    bed: [2, 4.5],
    Chair: [2.5, 3],
    ATM: [7, 1],
    'entrance (Player spawn)': [1, 1],
    "Joe's": [6, 4],
  });
  expect([plan.thing('Chair').facing, plan.thing('ATM').attributes, plan.thing("Joe's").kind]).toEqual([
    180,
    { fee: 2 },
    'cafe',
  ]);
  expect([plan.area(), plan.isFloor(4.75, 1.5)]).toEqual([39.5, false]);
});

test('an infinite map in JSON has floor where its chunks have tiles', async () => {
  const chunks = [-4, 0].map((x) => ({ x, y: 0, width: 4, height: 4, data: Array(16).fill(1).fill(0, 12) }));
  const map = {
    infinite: true,
    width: 10,
    height: 10,
    tilewidth: 32,
    tileheight: 32,
    layers: [{ name: 'a', type: 'tilelayer', chunks }],
  };
  const plan = await imported('map.json', map, { scale: 2 });
  expect(plan.world.walkable).toEqual({ rect: [-8, 14, 16, 6] });
});

test.each([
  ['orientation="isometric"', 17],
  ['orientation="staggered" staggeraxis="y" staggerindex="odd"', 17],
  ['orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even"', 17 * 0.75],
])('a map with %s is laid flat', async (orientation, area) => {
  const plan = await imported('map.tmx', tmx(GROUND + layer('collision', csv(WALLS)), orientation));
  expect(plan.area()).toEqual(near(area, 0.05));
});

test.each([
  [tmx(layer('a', csv([1, 2]))), /the layer "a" has too few tiles for 8 × 5/],
  [tmx(layer('a', packed('zlib', Buffer.from('nonsense')))), /damaged/],
  [tmx(layer('a', packed('lzma', bytes(WALLS)))), /unknown compression "lzma"/],
  ['<tileset/>', /expected a Tiled map/],
])('a broken map is refused with its cause: %#', async (content, cause) => {
  expect(await refusal('a.tmx', content)).toMatch(cause);
});
