import { checkScenario } from 'throngway';
import { inferKinds } from 'throngway/lexicon';
import { expect, test } from 'vitest';
import { folderWith } from '../../cli/command.js';

const worldOf = (objects, more) => ({ walkable: { rect: [0, 0, 2000, 40] }, objects, ...more });
const box = (name, x, width, depth) => ({ name, shape: { rect: [x, 2, width, depth] } });
const point = (name, x, more) => ({ name, at: [x, 2], ...more });

/** The first service of each object, or null. */
async function offers(objects, more) {
  const checked = checkScenario({ world: await inferKinds(worldOf(objects, more)) });
  return checked.objects.slice(-objects.length).map(({ services }) => services[0] ?? null);
}

test.each([
  [
    'sit',
    [
      'loveseat_cushions',
      'stoolCounter',
      'Chair_Desk_Mesh',
      'armchair-vintage',
      'CANTEENchair',
      'stoolwithlegs',
      'bar guest seating',
    ],
  ],
  ['wash', ['bathroomcounter_sink', 'Basin_Pedestal_White']],
  ['pour some water', ['building_well_grey', 'SM_Well_02']],
  ['craft', ['Bld_Preset_Blacksmith_03', 'Anvil_Large', 'crafting table']],
  ['read the notice', ['Bounty_Board_01', 'Tavern_Sign']],
  ['look for something', ['kitchen cabinet', 'Cupboard_Plates', 'cabinetTV']],
  ['buy a drink', ['behind the pub counter', 'coffee shop counter']],
  ['pay', ['pharmacy counter', 'Till_02', 'Store_Cash_Register']],
  ['make a snack', ['Kitchen_CounterEnd']],
  ['browse', ['toy shop shelf', 'Clothes_Rack']],
  ['eat at the table', ['Table_Round_Large', 'cafe table']],
  [
    null,
    [
      'straw wagon',
      'Hay_Wagon_02',
      'wall_corner_B',
      'roofCornerRound',
      'Lamp_Desk',
      'Desk_Calendar',
      'Table_Side',
      'Laptop_Cable',
      'Cheese_Board_Top',
    ],
  ],
])('%s is what %j offer', async (service, names) => {
  expect(await offers(names.map((name, i) => point(name, 50 * (i + 1))))).toEqual(names.map(() => service));
});

test('the room tells what a counter, a shelf and a table are for', async () => {
  const areas = {
    "Rosa's": { shape: { rect: [0, 0, 10, 5] }, properties: ['restaurant'] },
    'Kitchen 2': { rect: [10, 0, 10, 5] },
    bookshop: 'POLYGON ((20 0, 30 0, 30 5, 20 5, 20 0))',
    classroom: { rect: [30, 0, 10, 5] },
  };
  const objects = [
    ...[5, 15, 25].map((x) => point('counter', x)),
    ...[16, 26].map((x) => point('shelf', x)),
    ...[7, 37].map((x) => point('table', x)),
  ];
  expect(await offers(objects, { areas })).toEqual([
    ...['buy a drink', 'make a snack', 'pay'],
    ...['look for something', 'browse'],
    ...['eat at the table', 'work'],
  ]);
});

test('size tells a double bed from a single, however it is turned, and a side table from a table', async () => {
  const turned = {
    name: 'bed',
    shape: [
      [30, 2],
      [31.4, 3.4],
      [30.8, 4],
      [29.4, 2.6],
    ],
  };
  const beds = [box('bed', 10, 2, 0.9), box('bed', 20, 2, 1.6), turned];
  const { kinds, objects } = await inferKinds(worldOf(beds));
  expect(objects.map(({ kind }) => kinds[kind].modules)).toEqual([['lying'], ['lying together'], ['lying']]);
  expect(await offers([box('table', 10, 0.45, 0.45), box('table', 20, 1.4, 0.8)])).toEqual([null, 'eat at the table']);
});

test('neighbours tell, but not through a wall or a floor', async () => {
  const tables = [
    point('table', 10),
    point('table', 20),
    point('sofa', 10.8),
    point('sofa', 20.8),
    point('chair', 19.4),
  ];
  expect((await offers(tables)).slice(0, 2)).toEqual([null, 'eat at the table']);
  expect((await offers([point('painting', 5), point('painting', 100), point('bed', 8)])).slice(0, 2)).toEqual([
    null,
    'admire',
  ]);

  const shelves = [point('shelf', 4), point('shelf', 8), point('shelf', 4, { floor: 'loft' }), point('till', 6)];
  const { objects } = await inferKinds(worldOf(shelves, { areas: { annex: { rect: [7, 0, 5, 5] } } }));
  expect(objects.slice(0, 3).map(({ kind }) => kind)).toEqual(['display shelf_01', 'shelf_01', 'shelf_01']);
});

test('check gives the kinds that inferKinds does, and says what told', async () => {
  const names = ['shelf', 'Cash_Register', 'building_smith_red', 'Cake_01', 'Dead_Pleb', 'Paper_Pile', 'Zulu_Shield'];
  const world = worldOf([...names.map((name, i) => point(name, 2 + i)), point('shelf', 90)]);
  const folder = folderWith({ 'world.json': world });
  const kindsOf = ({ objects }) => objects.map(({ kind }) => kind ?? null);
  expect(kindsOf(folder.json('check', 'world.json'))).toEqual(kindsOf(await inferKinds(world)));
  expect(folder.run('check', 'world.json')).toMatch(
    /browsing: it is near Cash_Register\n[^]*rummaging: it is shelf.n.01/,
  );
});
