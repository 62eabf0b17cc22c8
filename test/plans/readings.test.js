// Plans that do not say what is wall, how large they are or how many storeys they show.
import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3000 800">${body}</svg>`;
/** In centimetres: three rooms of 4 by 4 m along a passage of 1.5 m, with doorways of 85 cm. */
const FLAT = 'M150 50H50V600H1250V50H235M50 200H200M285 200H600M685 200H1000M1085 200H1250M450 200V600M850 200V600';
const flat = (more = '', colour = '#000') =>
  `<path d="${FLAT}" fill="none" stroke="${colour}" stroke-width="8" ${more}/>`;
const text = (words, x, y = 400) => `<text x="${x}" y="${y}" font-size="20" text-anchor="middle">${words}</text>`;
const usesIn = ({ world }) =>
  Object.fromEntries(Object.entries(world.areas).map(([name, { properties }]) => [name, properties?.[0]]));

test.each(['#000', '#bbb', '#fff'])('walls in %s are found, and their doorways give the scale', async (colour) => {
  const plan = await imported('a.svg', svg(flat('', colour)));
  expect(plan.area()).toEqual(near(63, 2));
  expect(plan.exits.map(middleOf)).toEqual([[near(1.9, 0.1), near(7.2, 0.2)]]);
  expect(Object.keys(plan.world.areas).sort()).toEqual(['corridor', 'room 1', 'room 2', 'room 3']);
});

test('sizes that are written in the rooms outrank the doorways', async () => {
  const plan = await imported('a.svg', svg(flat() + text('24 m²', 250) + text('4,9 x 4,9 m', 650)));
  expect(plan.said).toContain('by the sizes that are written in its rooms');
  expect(plan.area()).toEqual(near(98, 8));
});

test('rooms get their uses from labels in four languages, or from what is in them', async () => {
  const bed = '<rect id="Doppelbett" x="950" y="380" width="160" height="200" fill="tan"/>';
  const labels = text('Salle de bain', 250) + text('Cocina', 650) + text('Flur', 650, 130);
  const plan = await imported('a.svg', svg(flat() + labels + bed));
  expect(usesIn(plan)).toEqual({
    'Salle de bain': 'bathroom',
    Cocina: 'kitchen',
    Flur: 'corridor',
    bedroom: 'bedroom',
  });
  expect(plan.world.kinds[plan.thing('Doppelbett').kind].modules).not.toEqual([]);
});

test.each([
  ['in groups', `<g id="Erdgeschoss">${flat()}</g><g id="firstFloor">${flat()}</g>`],
  ['side by side', flat() + flat('transform="translate(1300 20)"')],
])('storeys %s are stacked and joined, and only the lowest has a way in', async (_, body) => {
  const plan = await imported('a.svg', svg(body), { scale: 0.01 });
  expect(Object.keys(plan.world.floors)).toEqual(['level 0', 'level 1']);
  expect([plan.isFloor(2.5, 4, 'level 1'), plan.isFloor(4.5, 4, 'level 1')]).toEqual([true, false]);
  expect([plan.exits.length, plan.cutOff]).toEqual([1, []]);
});

test('what is no building is refused with the flags that would settle it, and is read once it has a scale', async () => {
  const body = svg('<path d="M0 0L900 500M400 0L1200 300" stroke="#000" stroke-width="9"/>');
  expect(await refusal('a.svg', body)).toMatch(/does not read as a building.*surround no room.*--scale/);
  expect((await imported('a.svg', body, { scale: 0.02 })).said).toContain('warning: this does not read as a building');
});

const dxf = (...entities) => `0 SECTION 2 ENTITIES ${entities.join(' ')} 0 ENDSEC 0 EOF`.replaceAll(' ', '\n');
const path = (layer, ...xys) =>
  `0 LWPOLYLINE 8 ${layer} ${xys.map((value, i) => `${i % 2 ? 20 : 10} ${value}`).join(' ')}`;

test('an outline on another layer than the walls is wall too, and a leaf that stands ajar is a door', async () => {
  const ajar = [path('0', 5, 1, 5.45, 1.779), '0 ARC 8 0 10 5 20 1 40 0.9 50 60 51 90'];
  const plan = await imported(
    'a.dxf',
    dxf(path('L2', 0, 0, 9, 0, 9, 7, 0, 7, 0, 0), path('Walls', 5, 0, 5, 7), ...ajar),
  );
  expect(plan.area()).toEqual(near(62.5, 0.5));
  expect([plan.isFloor(5, 1.45), plan.isFloor(5, 3.5), plan.isFloor(5.3, 1.52)]).toEqual([true, false, true]);
});

test('layers that are named for storeys are read apart', async () => {
  const outline = [0, 0, 9, 0, 9, 7, 0, 7, 0, 0];
  const [below, above] = [path('EG_Wand', ...outline, 4, 0, 4, 5), path('1OG_Wand', ...outline, 0, 3, 2, 3)];
  const plan = await imported('a.dxf', dxf(below, above));
  const isOpenOn = (floor) => [plan.isFloor(4, 4.5, floor), plan.isFloor(1, 3, floor)];
  expect(['level 0', 'level 1'].map(isOpenOn)).toEqual([[false, true], [true, false]]); // prettier-ignore
});

test("IMDF's units are rooms on their levels, with the openings from beside them", async () => {
  const feature = (feature_type, id, properties, geometry = null) => ({
    type: 'Feature',
    feature_type,
    id,
    properties,
    geometry,
  });
  const box = (y) => ({ type: 'Polygon', coordinates: [[[200, y], [220, y], [220, y + 6], [200, y + 6], [200, y]]] }); // prettier-ignore
  const door = { type: 'LineString', coordinates: [[202, 6], [203, 6]] }; // prettier-ignore
  const files = {
    'unit.geojson': [
      ...['up', 'down'].map((level_id) => feature('unit', level_id + 1, { category: 'walkway', level_id }, box(0))),
      feature('unit', 'c', { category: 'office', level_id: 'up', name: { de: 'Leitung' } }, box(6)),
    ],
    'level.geojson': [feature('level', 'down', { ordinal: 0 }), feature('level', 'up', { ordinal: 1 })],
    'opening.geojson': [feature('opening', 'o', { category: 'pedestrian', level_id: 'up' }, door)],
  };
  const readBeside = (name) =>
    files[name] && new TextEncoder().encode(JSON.stringify({ type: 'FeatureCollection', features: files[name] }));
  const plan = await imported('unit.geojson', readBeside('unit.geojson'), { readBeside });
  expect(plan.thing('Leitung')).toMatchObject({ floor: 'level 1', properties: ['office'] });
  expect([202.5, 210].map((x) => plan.isFloor(x, 6, 'level 1'))).toEqual([true, false]);
});

test('lengths that are written beside lines give the scale, and the numbers of like rooms do not', async () => {
  const dimension = (words, from, to) =>
    `<path d="M${from} 700H${to}" stroke="#ccc"/>${text(words, (from + to) / 2, 695)}`;
  const lengths = await imported('a.svg', svg(flat() + dimension('6,00', 50, 450) + dimension('12 m', 450, 1250)));
  expect([lengths.said, lengths.area()]).toEqual([expect.stringContaining('lengths that are written'), near(142, 4)]);
  const numbers = [50, 450, 850].map((x, i) => dimension(201 + i, x, x + 400)).join('');
  expect((await imported('a.svg', svg(flat() + numbers))).area()).toEqual(near(63, 2));
});

test('small arcs that hang on no wall do not give the scale', async () => {
  const icons = [250, 650, 1050].map((x) => `<path d="M${x} 400a6 6 0 0 1 6 6" fill="none" stroke="#ccc"/>`);
  expect((await imported('a.svg', svg(flat() + icons.join('')))).area()).toEqual(near(63, 2));
});

test('a box of text beside the plan is no room', async () => {
  const lines = ['Keep calm', 'Call for help', 'Shut the windows'].map((words, i) => text(words, 1480, 200 + 80 * i));
  const box = '<rect x="1310" y="100" width="340" height="400" fill="none" stroke="#000" stroke-width="8"/>';
  const plan = await imported('a.svg', svg(flat() + box + lines.join('')), { scale: 0.01 });
  expect([plan.area(), plan.cutOff]).toEqual([near(63, 2), []]);
});

test('an SVG whose plan is an embedded picture is refused', async () => {
  const body =
    '<image width="3000" height="800" href="plan.png"/><rect width="300" height="300" fill="none" stroke="#000"/>';
  expect(await refusal('a.svg', svg(body), { scale: 0.01 })).toMatch(/embedded picture: import that as a PNG/);
});

test('storeys are joined where their treads are drawn', async () => {
  const treads = Array.from({ length: 8 }, (_, i) => `<path d="M1120 ${330 + 27 * i}h100" stroke="#000"/>`).join('');
  const body = ['basement', 'main'].map((id) => `<g id="${id}">${flat()}${treads}</g>`).join('');
  const { world } = await imported('a.svg', svg(body), { scale: 0.01 });
  expect(world.lifts).toMatchObject([{ at: [near(11.7, 0.5), near(3.8, 0.5)], floors: ['level -1', 'level 0'] }]);
});

test("sizes under a room's name outrank a DXF file's unit, if that makes the rooms absurd", async () => {
  const room = (x) => `0 MTEXT 8 Text 10 ${x} 20 7 40 1 71 5 1 Office\\P20.0'x15.0'`;
  const header = '0 SECTION 2 HEADER 9 $INSUNITS 70 6 0 ENDSEC '.replaceAll(' ', '\n');
  const walls = [path('Walls', 0, 0, 40, 0, 40, 15, 0, 15, 0, 0), path('Walls', 20, 0, 20, 15)];
  expect((await imported('a.dxf', header + dxf(...walls, room(10), room(30)))).area()).toEqual(near(55.5, 0.5));
});

test('an elevation under a plan is left out, and so are the symbols of its wiring', async () => {
  const box = (y, top) => path('Walls', 0, y, 12, y, 12, top, 0, top, 0, y);
  const names = ['Office', 'Kitchen', 'Bedroom', 'Bath'].map(
    (name, i) => `0 TEXT 8 T 10 ${1 + 3 * i} 20 3 40 0.2 1 ${name}`,
  );
  const lamp = path('E-LITE-WALL', 1, 1, 2, 1, 2, 2, 1, 2, 1, 1);
  const plan = await imported('a.dxf', dxf(box(0, 6), box(-9, -4), lamp, ...names));
  expect([plan.area(), plan.world.floors]).toEqual([near(71.6, 0.2), undefined]);
});

test('stairs and lifts that are mapped on each level are joined, and doors in the outer wall lead out', async () => {
  const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
  const unit = (category, level_id, x, to) =>
    feature({ category, level_id }, 'Polygon', [[[x, 0], [to, 0], [to, 4], [x, 4], [x, 0]]]); // prettier-ignore
  const features = ['0', '1'].flatMap((id) => [
    unit('stairs', id, 200, 207),
    unit('walkway', id, 207, 230),
    unit('elevator', id, 230, 233),
  ]);
  const door = feature({ door: 'yes', level: '0' }, 'Point', [220, 0]);
  const { world, exits, cutOff } = await imported('a.geojson', {
    type: 'FeatureCollection',
    features: [...features, door],
  });
  expect([world.stairs, world.lifts]).toMatchObject([
    [{ from: { at: [near(203.5, 3.5), near(2, 2)] } }],
    [{ at: [231.5, 2] }],
  ]);
  expect(exits.map(middleOf)).toContainEqual([220, near(0.5, 0.5)]);
  expect(cutOff).toEqual([]);
});

test('a block of named shops within the building is no box of text', async () => {
  const hall = '<path d="M150 50H50V750H2900V50H300" fill="none" stroke="#000" stroke-width="15"/>';
  const block =
    '<path d="M1000 250H1900V550H1000ZM1300 250V550M1600 250V550" fill="none" stroke="#000" stroke-width="15"/>';
  const names = ['Alba', 'Brio', 'Cora'];
  const labels = names.map((name, i) => text(name, 1150 + 300 * i)).join('');
  const plan = await imported('a.svg', svg(hall + block + labels), { scale: 0.01 });
  expect(Object.keys(plan.world.areas)).toEqual(expect.arrayContaining(names));
});

test('views of different sizes are storeys if each shows stairs, with the larger below', async () => {
  const treads = (x) =>
    Array.from({ length: 8 }, (_, i) => `<path d="M${x} ${330 + 27 * i}h100" stroke="#000"/>`).join('');
  const loft = '<rect x="100" y="220" width="600" height="400" fill="none" stroke="#000" stroke-width="8"/>';
  const plan = await imported('a.svg', svg(loft + treads(120) + flat('transform="translate(1000)"') + treads(1070)), {
    scale: 0.01,
  });
  expect([Object.keys(plan.world.floors), plan.exits.length, plan.cutOff]).toEqual([['level 0', 'level 1'], 1, []]);
  expect(plan.isFloor(21, 4, 'level 0')).toBe(true);
});

test('tinted rooms on a layer of walls are floor, a cupboard is opened as the way to a room, and kerned names are whole', async () => {
  const room = (x, width) =>
    `<rect x="${x}" y="100" width="${width}" height="300" fill="#ddd" stroke="#000" stroke-width="8"/>`;
  const name = '<text y="250" font-size="20"><tspan x="1400">B</tspan><tspan x="1412">ATH</tspan></text>';
  const plan = await imported(
    'a.svg',
    svg(`<g id="Walls">${room(100, 1000) + room(1100, 110) + room(1210, 400)}</g>${name}`),
    { scale: 0.01 },
  );
  expect([plan.area(), plan.cutOff, usesIn(plan).BATH]).toEqual([near(43.5, 1), [], 'bathroom']);
});

test('outlines on layers that are named for uses are rooms, and a passage that is open at one end is floor', async () => {
  const box = (layer, y) => path(layer, 0, y, 40, y, 40, y + 5, 0, y + 5, 0, y);
  const walls = [box('Walls', 0), box('Walls', 8), path('Walls', 40, 5, 40, 8)];
  const plan = await imported(
    'a.dxf',
    dxf(...walls, box('Offices', 0), box('Meeting_rooms', 8), path('Doors', 9, 5, 10, 5)),
  );
  expect(usesIn(plan)).toEqual({ office: 'office', 'meeting room': 'meeting room', corridor: 'corridor' });
  expect([plan.isFloor(9.5, 5), plan.isFloor(20, 5), plan.cutOff]).toEqual([true, false, []]);
});

test('a drawing whose unit is wrong by a power of ten is measured by its doorways', async () => {
  const header = '0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC '.replaceAll(' ', '\n');
  // The flat of the SVG tests, four times in a row and in centimetres.
  const runs = [[150, 50, 50, 50, 50, 600, 1250, 600, 1250, 50, 235, 50], [50, 200, 200, 200], [285, 200, 600, 200], [685, 200, 1000, 200], [1085, 200, 1250, 200], [450, 200, 450, 600], [850, 200, 850, 600]]; // prettier-ignore
  const walls = [0, 1200, 2400, 3600].flatMap((by) =>
    runs.map((xys) => path('Walls', ...xys.map((value, i) => value + (i % 2 ? 0 : by)))),
  );
  expect((await imported('a.dxf', header + dxf(...walls))).area()).toEqual(near(260, 8));
});

test('a long, thin hatch is a wall on any layer', async () => {
  const ring = (...xys) => `92 2 72 0 73 1 93 4 ${xys.map((value, i) => `${i % 2 ? 20 : 10} ${value}`).join(' ')} 97 0`;
  const hatch = `0 HATCH 8 0 91 2 ${ring(0, 0, 10, 0, 10, 8, 0, 8)} ${ring(0.8, 0.8, 9.2, 0.8, 9.2, 7.2, 0.8, 7.2)}`;
  expect((await imported('a.dxf', dxf(hatch), { scale: 1 })).area()).toEqual(near(53.8, 0.3));
});

test("plain polygons that have rooms' names are rooms, with walls round them", async () => {
  const feature = (name, x) => ({
    type: 'Feature',
    properties: { name },
    geometry: { type: 'Polygon', coordinates: [[[x, 0], [x + 5, 0], [x + 5, 4], [x, 4], [x, 0]]] }, // prettier-ignore
  });
  const features = ['Office', 'Kitchen', 'Toilets'].map((name, i) => feature(name, 200 + 5 * i));
  const plan = await imported('a.geojson', { type: 'FeatureCollection', features });
  expect([usesIn(plan), plan.isFloor(205, 0.5)]).toEqual([
    { Office: 'office', Kitchen: 'kitchen', Toilets: 'toilet' },
    false,
  ]);
});
