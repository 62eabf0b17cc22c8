import fc from 'fast-check';
import { checkScenario, createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

// At 60° north a degree is 55,800 m of longitude and 111,412 m of latitude.
const place = ([x, y]) => [10 + x / 55_800, 60 + y / 111_412];
const feature = (type, coordinates, properties) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
const ring = (x, y, w, h) => [[x, y], [x + w, y], [x + w, y + h], [x, y + h], [x, y]]; // prettier-ignore
const area = (size, tags) => feature('Polygon', [ring(...size).map(place)], tags);
const point = (at, tags) => feature('Point', place(at), tags);
const way = (points, tags) => feature('LineString', points.map(place), tags);
const map = (...features) => ({ type: 'FeatureCollection', features });
const origin = [10, 60];

const GROUND = [
  area([0, 0, 40, 10], { indoor: 'corridor', level: '0' }),
  area([0, 10, 10, 10], { indoor: 'room', shop: 'clothes', name: 'Mode' }),
  area([10, 10, 10, 10], { indoor: 'room', level: 0, amenity: 'toilets' }),
  point([18, 10], { door: 'hinged', level: '0' }),
  point([0, 5], { entrance: 'main', level: '0' }),
  point([40, 5], { entrance: 'emergency' }),
  point([25, 1], { amenity: 'Distributeur de billets de banque' }),
  { type: 'Feature', properties: null, geometry: null },
];
const UPSTAIRS = area([10, 0, 30, 10], { indoor: 'area', level: '1' });

test('rooms are walled and opened onto their corridor, and tags give kinds and ways in', async () => {
  const plan = await imported('station.json', map(...GROUND), { origin });
  expect(plan.area()).toEqual(near(591, 3));
  expect([[5, 10], [10, 15], [18, 10], [15, 10]].map((at) => plan.isFloor(...at))).toEqual([true, false, true, false]); // prettier-ignore
  expect(plan.things.map(({ name, kind }) => [name, plan.world.kinds[kind]?.modules ?? kind])).toEqual([
    ['entrance', 'exit'],
    ['exit', 'exit'],
    ['Distributeur de billets de banque', ['drawing cash']],
    ['Mode', ['shopping']],
    ['toilets', expect.arrayContaining(['toilets'])],
  ]);
  expect(plan.thing('toilets').services['use the toilet'].slots).toEqual(near(40, 1));
  expect(middleOf(plan.thing('Mode'))).toEqual([5, 15]);
  expect(plan.cutOff).toEqual([]);
});

test('levels are joined by their steps, escalators and lifts', async () => {
  const links = [
    way([[28, 3], [20, 3]], { highway: 'steps', level: '0;1', incline: 'down', width: '3' }), // prettier-ignore
    way([[20, 8], [28, 8]], { highway: 'steps', level: '0-1', incline: 'up', conveying: 'backward' }), // prettier-ignore
    point([35, 5], { highway: 'elevator', level: '-1;0;1' }),
  ];
  const { world, cutOff } = await imported('a.geojson', map(...GROUND, UPSTAIRS, ...links), { origin });
  const end = (floor, x, y) => ({ floor, at: [near(x, 0.01), near(y, 0.01)] });
  expect(world.stairs).toEqual([
    { from: end('level 0', 20, 3), to: end('level 1', 28, 3), width: 3 },
    { from: end('level 1', 28, 8), to: end('level 0', 20, 8), width: 1, escalator: true },
  ]);
  expect(world.lifts).toEqual([{ at: [near(35, 0.01), near(5, 0.01)], floors: ['level 0', 'level 1'] }]);
  expect([world.floors['level 1'].elevation, cutOff]).toEqual([4, []]);
});

test('a flight that ends against a wall is cut back, to leave room for stepping off it', async () => {
  const file = map(...GROUND, UPSTAIRS, way([[31, 3], [39.5, 3]], { highway: 'steps', level: '0;1' })); // prettier-ignore
  const [mended, asDrawn] = await Promise.all(
    [false, true].map((asDrawn) => imported('a.geojson', file, { origin, asDrawn })),
  );
  expect([mended, asDrawn].map(({ world }) => world.stairs[0].to.at[0])).toEqual([near(38.5, 0.01), near(39.5, 0.01)]);
});

/** Twenty people on a floor, and how many of them get out. */
async function leaving(world, floor) {
  const spawn = { floor, area: { rect: [12, 1, 6, 8] }, count: 20 };
  const simulation = await createSimulation({
    world,
    crowds: [{ name: 'all', profile: 'walkers', socket: { spawn } }],
  });
  while (!simulation.finished && simulation.time < 200) simulation.step();
  return simulation.summary().left;
}

test('steps keep their turns and their name, also when they are mapped in halves', async () => {
  const halves = [
    way([[22, 2], [26, 2], [28, 2], [28, 5]], { highway: 'steps', level: '0;0.5', incline: 'up', name: 'North' }),
    way([[22, 5], [26, 5]], { highway: 'steps', level: '0.5;1', incline: 'down' }),
  ]; // prettier-ignore
  const { world } = await imported('a.geojson', map(...GROUND.slice(0, 6), UPSTAIRS, ...halves), { origin });
  const at = (x, y) => [near(x, 0.01), near(y, 0.01)];
  expect(world.stairs).toEqual([
    { name: 'North', from: { floor: 'level 0', at: at(22, 2) }, via: [at(28, 2), at(28, 5)], to: { floor: 'level 1', at: at(22, 5) }, width: 2 },
  ]); // prettier-ignore
});

test.each([
  ['a small stairwell', [20, 10, 5, 2.2], [[20.6, 10]]],
  ['a stairwell with no door', [20, 10, 6, 3.3], []],
  ['a stairwell with a door at each end', [20, 10, 8, 3.3], [[20.7, 10], [27.3, 10]]],
])('everyone gets down %s', async (_, size, doors) => {
  const file = map(
    area([0, 0, 40, 10], { indoor: 'corridor', level: '0-2' }),
    area(size, { indoor: 'room', stairs: 'yes', level: '0-2', ref: 'TR1' }),
    point([0, 5], { entrance: 'main', level: '0' }),
    ...doors.map((at) => point(at, { door: 'yes', level: '0-2' })),
  );
  const { world, cutOff } = await imported('a.geojson', file, { origin });
  expect([world.stairs.map(({ name }) => name), world.lifts, cutOff]).toEqual([['TR1', 'TR1'], undefined, []]);
  expect(await leaving(world, 'level 2')).toBe(20);
}); // prettier-ignore

test('however steps are drawn, the engine accepts the flights that are written', async () => {
  const corner = fc.tuple(fc.integer({ min: 8, max: 22 }), fc.integer({ min: -2, max: 12 }));
  const steps = fc.tuple(
    fc.array(corner, { minLength: 2, maxLength: 5 }),
    fc.constantFrom('0;1', '0-2', '0;2'),
    fc.constantFrom(undefined, undefined, 'forward'),
  );
  const property = fc.asyncProperty(fc.array(steps, { minLength: 1, maxLength: 5 }), async (ways) => {
    const drawn = ways.map(([points, level, conveying]) => way(points, { highway: 'steps', level, conveying }));
    const { world } = await imported(
      'a.geojson',
      map(area([0, 0, 30, 10], { indoor: 'area', level: '0-2' }), ...drawn),
      { origin },
    );
    expect(checkScenario({ world }).walkableArea).toBeGreaterThan(800);
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test('a level with no mapped way to it gets stairs, or is reported as cut off, or can be left out', async () => {
  const file = map(...GROUND, UPSTAIRS);
  const [joined, asDrawn, one] = await Promise.all(
    [{}, { asDrawn: true }, { floors: [1] }].map((options) => imported('a.geojson', file, options)),
  );
  expect([joined.world.stairs.length, joined.cutOff]).toEqual([1, []]);
  expect(asDrawn.said).toMatch(/cut off: 300 m² of level 1/);
  expect(one.area()).toEqual(near(300, 0.5));
  expect(await refusal('a.geojson', file, { floors: '7' })).toMatch(/no floor "7", only level 0, level 1/);
});

test('polygons in metres with no tags are floor', async () => {
  const file = map(feature('Polygon', [ring(500_000, 5_000_000, 30, 10), ring(500_005, 5_000_002, 2, 2)], {}));
  const plan = await imported('a.geojson', file);
  expect([plan.area(), plan.isFloor(500_001, 5_000_001), plan.exits.length]).toEqual([296, true, 2]);
});

test.each([
  ['{"type": "FeatureCollection",\n "features": [}', /a.geojson:2:\d+: this is not valid JSON/],
  [[], /expected GeoJSON/],
  [map(point([0, 0], {})), /no rooms, corridors/],
  [map(feature('Polygon', [[['a', 'b']]], {})), /\["a","b"\] is no position/],
])('broken GeoJSON is refused with its cause: %#', async (content, cause) => {
  expect(await refusal('a.geojson', content)).toMatch(cause);
});

test('tags that GDAL has packed into one text give the same world', async () => {
  const packed = [...GROUND, UPSTAIRS].map(({ properties, ...rest }) => {
    const pairs = Object.entries(properties ?? {}).map(([key, value]) => `"${key}"=>"${value}"`);
    return { ...rest, properties: { name: null, other_tags: pairs.join() } };
  });
  const [plain, other] = [map(...GROUND, UPSTAIRS), map(...packed)];
  expect((await imported('a.geojson', other)).world).toEqual((await imported('a.geojson', plain)).world);
});

test("a GIS file's floors are kept apart, and its rooms are named", async () => {
  const room = area([0, 10, 10, 10], { TYPE: 'Room', NAME: 'Cafe', FLOOR: 1 });
  const plan = await imported('a.geojson', map(...[0, 1].map((FLOOR) => area([0, 0, 40, 10], { FLOOR })), room));
  expect(Object.keys(plan.world.floors)).toEqual(['level 0', 'level 1']);
  expect(plan.thing('Cafe').floor).toBe('level 1');
});
