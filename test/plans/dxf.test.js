import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

const record = (type, ...pairs) => [0, type, ...pairs.flat(Infinity)];
const line = (layer, x1, y1, x2, y2) => record('LINE', 8, layer, 10, x1, 20, y1, 11, x2, 21, y2);
const polyline = (layer, flags, points) =>
  record(
    'LWPOLYLINE',
    8,
    layer,
    70,
    flags,
    points.map(([x, y, bulge]) => [10, x, 20, y, bulge ? [42, bulge] : []]),
  );
const corners = (x, y, width, height) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]; // prettier-ignore
const box = (layer, ...size) => polyline(layer, 1, corners(...size));
const loose = (layer, ...size) => corners(...size).map((a, i, all) => line(layer, ...a, ...all.at(i - 1)));
const arc = (layer, x, y, radius, from, to) => record('ARC', 8, layer, 10, x, 20, y, 40, radius, 50, from, 51, to);
const insert = (layer, name, x, y, ...more) => record('INSERT', 8, layer, 2, name, 10, x, 20, y, more);
const text = (words, x, y, height) => record('TEXT', 8, 'A-ANNO', 10, x, 20, y, 40, height, 1, words);
const block = (name, ...entities) => [record('BLOCK', 2, name, 10, 0, 20, 0), entities, record('ENDBLK')];
const section = (name, ...content) => [record('SECTION', 2, name), content, record('ENDSEC')];

const dxf = (entities, { units = 6, blocks = [], layers = [] } = {}) =>
  [
    section('HEADER', 9, '$INSUNITS', 70, units),
    section('TABLES', layers),
    section('BLOCKS', blocks),
    section('ENTITIES', entities),
    record('EOF'),
  ]
    .flat(Infinity)
    .join('\r\n');

test("JuPedSim's layers give the floor, obstacles, exits and start areas, and its routes are no walls", async () => {
  const plan = await imported(
    'hall.DXF',
    dxf([
      polyline('JPS-WalkableArea', 0, corners(0, 0, 20, 10)),
      polyline('jps-obstacles', 1, [[4, 5, 1], [6, 5, 1]]), // prettier-ignore
      loose('jps-obstacles', 10, 2, 2, 2),
      box('jps-exits', 19, 4, 1, 2),
      box('jps-distributions', 1, 1, 2, 2),
      line('jps-journeys', 2, 2, 19, 5),
    ]),
  );
  expect(plan.area()).toEqual(near(200 - Math.PI - 4, 0.02));
  expect(plan.things).toEqual([
    { name: 'exit', kind: 'exit', shape: { rect: [19, 4, 1, 2] } },
    { name: 'entrance', shape: { rect: [1, 1, 2, 2] } },
  ]);
  expect(plan.said).toContain('ignored: layers: jps-journeys');
});

/** Two rooms of 5 by 6 m, with a front door in the south wall, a window in the north and a door between. In any unit. */
function house(perMetre, options, layer = 'site$0$A-WALL') {
  const at = (...metres) => metres.map((each) => each * perMetre);
  const walls = [[0, 0, 2, 0.2], [2.9, 0, 7.1, 0.2], [0, 5.8, 6, 0.2], [8, 5.8, 2, 0.2], [0, 0, 0.2, 6], [9.8, 0, 0.2, 6], [5, 0, 0.1, 3], [5, 3.8, 0.1, 2.2]]; // prettier-ignore
  return dxf(
    [
      walls.map((wall) => loose(layer, ...at(...wall))),
      [5.8, 6].map((y) => line('A-OPENING', ...at(6, y, 8, y))),
      arc('A-OPENING', ...at(2, 0.2, 0.9), 0, 90),
      line('A-OPENING', ...at(2, 0.2, 2, 1.1)),
      arc('A-OPENING', ...at(5.1, 3, 0.8), 0, 90),
      line('A-DIMS', ...at(-2, 3, 12, 3)),
      box('S-STEM-WALL', ...at(0, 0, 10, 6)),
      insert('A-FIXT', 'P-Toilet', ...at(-9, 1), 230, -1),
      insert('A-FURN', 'Sofa_3', ...at(1, 2), 50, 90, 70, 2, 44, ...at(1.5)),
      text('%%uKITCHEN', ...at(2, 4, 0.2)),
      text("16'4\" x 18'", ...at(2, 3.7, 0.15)),
    ],
    {
      blocks: [block('P-Toilet', box(0, ...at(0, 0, 0.4, 0.6))), block('Sofa_3', box(0, ...at(0, 0, 1.2, 0.6)))],
      ...options,
    },
  );
}

test("an architect's loose lines become rooms with their doors, things and names", async () => {
  const plan = await imported('house.dxf', house(1000, { units: 4 }));
  expect(plan.area()).toEqual(near(53.3, 0.6));
  expect([plan.isFloor(5.05, 3.4), plan.isFloor(5.05, 2), plan.isFloor(7, 5.9), plan.isFloor(11, 3)]).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(plan.exits.map(middleOf)).toEqual([[near(2.45, 0.1), near(0.35, 0.1)]]);
  expect(middleOf(plan.thing('P-Toilet'))).toEqual([8.8, 1.3]);
  expect(['Sofa_3 1', 'Sofa_3 2'].map((name) => middleOf(plan.thing(name)))).toEqual([[0.7, 2.6], [0.7, 4.1]]); // prettier-ignore
  expect(plan.thing('KITCHEN').kind).toBe('auto');
  expect(middleOf(plan.thing('KITCHEN'))).toEqual([near(2.6, 0.2), near(3, 0.2)]);
  expect(plan.cutOff).toEqual([]);
});

test('a drawing in inches that declares millimetres is pointed out, and read by its doors', async () => {
  const drawing = house(1 / 0.0254, { units: 4 });
  const plan = await imported('house.dxf', drawing);
  expect(plan.said).toMatch(/warning: a unit cannot be 1 mm.*0.394 m across\nassumed: a unit is 1 inch/);
  expect(plan.area()).toEqual(near(53.3, 0.6));
  expect((await imported('house.dxf', drawing, { scale: '0.5 ft', ignore: 'A-ANNO' })).said).toMatch(
    /warning: if a unit is 0.152 m, its doors are 5.\d+ m wide/,
  );
});

test('layers can be named as walls or left out, and a name that fits none is warned of', async () => {
  const plan = await imported('house.dxf', house(1, {}, 'L7'), { walls: 'l7', ignore: ['sofa*', 'A-DIMZ'] });
  expect(plan.area()).toEqual(near(53.3, 0.6));
  expect(plan.thing('Sofa_3 1')).toBeUndefined();
  expect(plan.said).toContain('matches "A-DIMZ"; did you mean "A-DIMS"?');
});

test('a door block on an unbroken wall opens it, and frozen layers are left out', async () => {
  const door = block('DOOR90', line(0, 0, 0, 0, 0.9), arc(0, 0, 0, 0.9, 0, 90));
  const entities = [
    box('Walls', 0, 0, 12, 8),
    box('Walls', 0.2, 0.2, 11.6, 7.6),
    line('Walls', 0, 5, 12, 5),
    line('old walls', 6, 0, 6, 8),
  ];
  const layers = record('LAYER', 2, 'OLD WALLS', 70, 1);
  const plan = await imported(
    'a.dxf',
    dxf([entities, insert('Walls', 'DOOR90', 9, 5), insert('0', 'DOOR90', 2, 0.2)], { blocks: door, layers }),
  );
  expect([plan.isFloor(9.45, 5), plan.isFloor(7, 5), plan.isFloor(6, 2), plan.isFloor(9, 5.5)]).toEqual([
    true,
    false,
    true,
    true,
  ]);
  expect(plan.exits.map(middleOf)).toEqual([[near(2.45, 0.1), near(0.35, 0.1)]]);
});

test('with everything on one layer, curves of every type are walls, and a gap is the way in', async () => {
  const plan = await imported(
    'round.dxf',
    dxf([
      arc(0, 0, 0, 10, 5, 355),
      record('ELLIPSE', 10, 0, 20, 5, 11, 2, 21, 0, 40, 0.5),
      record('SPLINE', 71, 2, [0, 0, 0, 1, 1, 1].map((knot) => [40, knot]), 10, -4, 20, -4, 10, 0, 20, 0, 10, 4, 20, -4),
      record('POLYLINE', 70, 0), record('VERTEX', 10, -8, 20, 0), record('VERTEX', 10, -5, 20, 0), record('SEQEND'),
    ]), // prettier-ignore
  );
  expect([[0, 6], [0, -2], [-6, 0], [11, 0], [0, 0]].map((point) => plan.isFloor(...point))).toEqual([false, false, false, false, true]); // prettier-ignore
  expect(plan.exits.map(middleOf)).toEqual([[near(9.6, 0.3), near(0, 0.1)]]);
});

test.each([
  ['AutoCAD Binary DXF\r\n\x1a\0', /a.dxf:1:1: this is binary DXF/],
  ['AC1027\0\0', /DWG/],
  ['0\nSECTION\n2\nENTITIES\n0\nLINE\n10\n1,5', /a.dxf:8:1: expected a number, not "1,5"/],
  ['0\nSECTION\n2\nENTITIES\n0\nLINE', /cut short/],
  ['hello', /expected a DXF group code/],
  [dxf([]), /no lines/],
  [dxf(insert(0, 'A', 0, 0), { blocks: block('A', insert(0, 'A', 1, 1)) }), /the block "A" holds itself/],
])('a broken DXF is refused with its cause: %#', async (content, cause) => {
  expect(await refusal('a.dxf', content)).toMatch(cause);
});

test.each([
  ['Außenwände', 'Öffnungen'],
  ['MUROS', 'Capa 7'],
  ['Стены', 'Проемы'],
  ['Walls', 'Doors and Windows'],
  ['墙体', '门窗'],
  ['Residence Wall System', 'A-OPENING'],
])('walls are found on the layer %s, and windows on %s', async (walls, openings) => {
  const drawing = house(1, {}, walls).replaceAll('A-OPENING', openings).replaceAll('A-DIMS', 'Layer 9');
  const plan = await imported('house.dxf', `\uFEFF${drawing}`);
  expect(plan.area()).toEqual(near(53.3, 0.6));
  expect(plan.exits.map(middleOf)).toEqual([[near(2.45, 0.1), near(0.35, 0.1)]]);
});

test('an outline of loose lines that all but closes is floor, in whatever order they come', async () => {
  const sides = [[20, 10, 0, 10], [1, 0, 20, 0], [0, 0, 0, 10], [20, 10, 20, 0]]; // prettier-ignore
  const plan = await imported('hall.dxf', dxf(sides.map((side) => line('walkablearea', ...side))));
  expect(plan.area()).toBe(200);
});
