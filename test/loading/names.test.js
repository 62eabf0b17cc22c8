import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { checkScenario, createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COMMAND, folderWith } from '../cli/command.js';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const worldOf = (things, extra = {}) => ({
  walkable: { rect: [0, 0, 200, 10] },
  objects: things.map((thing, i) => ({ at: [3 + 3 * i, 4], ...(typeof thing === 'string' ? { name: thing } : thing) })),
  ...extra,
});
const load = (scenario) => loadScenario(folderWith({ 'a.json': scenario }).path('a.json'));
const objectsIn = async (...world) => checkScenario(await load({ world: worldOf(...world) })).objects;

test.each([
  [
    'sit',
    ['SM_Settee_01a', 'barstool.004', 'Pews', 'Bench_Cast_Iron', 'picnic table'],
    ['toilet', 'table', 'bench press', 'Bench_Broken'],
  ],
  ['lie down', ['BunkBed', 'hammock'], ['flower bed', 'dog bed']],
  ['drink water', ['bottle refill station'], ['pet drinking fountain']],
  ['pour some water', ['tap'], ['hydrant']],
  [
    'buy a drink',
    ['tearoom', 'BP_JuiceBar', 'coffee cart', 'refreshment kiosk'],
    ['TicketVendingMachine', 'coffee table', 'phone booth'],
  ],
  [
    'buy a snack',
    ['Pâtisserie', 'taco truck', 'hot dog stand', 'Stall_Fruit'],
    ['TV stand', 'truck', 'photo booth', 'Sign_Cafe'],
  ],
  ['have a meal', ['bistro', 'pub'], ['kiosk']],
  ['use the toilet', ['lavatories', 'urinal', 'Gents', "Women's room"], ['toilet paper', 'toilet sign']],
  ['withdraw cash', ['ATM', 'bank', 'ATM kiosk'], ['cash desk', 'canal bank']],
  ['buy a ticket', ['box office', 'ticket machine', 'fare machine'], ['ticket', 'broken ticket machine']],
  ['play', ['slide', 'seesaw', 'pool table'], ['lamp post']],
  ['leave', ['Exit_03', 'emergency exit'], ['exit sign', 'Sign_Fire_Exit', 'Light_Exit', 'door']],
])('"%s" is offered by %j and not by %j', async (service, yes, no) => {
  const objects = await objectsIn([...yes, ...no]);
  expect(objects.filter(({ services }) => services.includes(service)).map(({ name }) => name)).toEqual(yes);
});

test("the world's own kinds, modules and services win", async () => {
  const things = [
    'SM_Bench_01',
    'park bench',
    'stool',
    { name: 'sofa', services: {} },
    { name: 'rock', modules: 'lying' },
  ];
  const objects = await objectsIn(things, {
    kinds: { Bench: { services: { perch: {} } } },
    modules: { sitting: { services: { slump: {} } } },
  });
  expect(objects.map(({ kind, services }) => [kind, ...services])).toEqual([
    ['Bench', 'perch'],
    ['Bench', 'perch'],
    ['stool_01', 'slump'],
    [null],
    [null, 'lie down', 'sleep'],
  ]);
});

test('an area is read by its name only if it asks, a kind may be a synset, and added objects are read too', async () => {
  const areas = { cafe: { rect: [0, 0, 2, 2] }, restrooms: { shape: { rect: [4, 0, 2, 2] }, kind: 'auto' } };
  const world = worldOf([{ name: 'prop 7', kind: 'fountain.n.01' }], { areas });
  const scenario = await load({ world, events: { at: 5, add: { name: 'ATM', at: [9, 9] } } });
  expect(checkScenario(scenario).objects.map(({ name, services }) => [name, services[0]])).toEqual([
    ['restrooms', 'use the toilet'],
    ['prop 7', 'admire'],
  ]);
  expect(scenario.events.add.kind).toBe('cash_machine_01');
  await expect(objectsIn([{ name: 'a', kind: 'sofa.n.09' }])).rejects.toThrow(
    /a\.json:\d+:\d+: WordNet 3.0 has no synset/,
  );
});

test('every module of the library loads, and every attachment names one', async () => {
  const [services, attachments] = ['services', 'attachments'].map((name) => {
    return Object.keys(parse(readFileSync(inRepository(`library/${name}.yaml`), 'utf8')).modules);
  });
  expect(attachments.toSorted()).toEqual(services.toSorted());
  const objects = await objectsIn(services.map((name) => ({ name, modules: name })));
  expect(objects.filter((object) => object.services.length === 0)).toEqual([]);
});

test('check says what it inferred and why, warns once of an unknown name, and writes plain data', () => {
  const folder = folderWith({
    'world.json': worldOf(['Armchair_01', 'Armchair_02', 'bensh 1', 'bensh 2']),
    'mine.json': '{}',
  });
  const findings = folder.json('check', 'world.json', '--world-only', '--out', 'plain.json');
  expect(findings.inferred[0]).toMatchObject({
    count: 2,
    synset: 'armchair.n.01',
    modules: [{ module: 'sitting', because: 'it is a kind of seat.n.03' }],
  });
  expect(findings.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/"bensh 1" is unknown.*"bench"/),
  ]);
  expect(checkScenario({ world: JSON.parse(folder.read('plain.json')) }).objects).toEqual(findings.objects);
  expect(folder.run('check', 'world.json')).toMatch(/Armchair_01 \(and 1 like it\) is armchair_01.*\n +sitting: /);
  expect(folder.refusal('check', 'world.json', '--out', 'mine.json')).toMatch(/exists/);
  expect(folder.refusal('check', 'world.json', '--out', 'world.json', '--force')).toMatch(/being read/);
  expect(folder.read('mine.json')).toBe('{}');
});

test('WordNet is read only if a name needs it', () => {
  const spy = `const fs = require('node:fs'), read = fs.readFileSync;
    fs.readFileSync = (file, ...rest) => (/wordnet.database/.test(file) && console.error('read'), read(file, ...rest));
    require('node:module').syncBuiltinESMExports();`;
  const folder = folderWith({
    'spy.cjs': spy,
    'kinds.json': worldOf([{ name: 'a', kind: 'exit' }, 'exit', { name: 'rock', modules: 'sitting' }]),
    'names.json': worldOf(['sofa']),
  });
  const reads = (file) => {
    const { status, stderr } = spawnSync(process.execPath, ['-r', './spy.cjs', COMMAND, 'check', file], {
      cwd: folder.root,
    });
    return [status, stderr.includes('read')];
  };
  expect([reads('kinds.json'), reads('names.json')]).toEqual([
    [0, false],
    [0, true],
  ]);
});

test('visitors use a square of bare asset names, and pass the lamp posts by', async () => {
  const simulation = await createSimulation(await loadScenario(inRepository('examples/names-only/scenario.yaml')));
  const [objects, services] = [new Set(), new Set()];
  simulation.on('start', ({ object, service }) => [objects.add(object), services.add(service)]);
  while (simulation.time < 900) simulation.advance(0.1);
  expect([...services]).toEqual(
    expect.arrayContaining(['sit', 'buy a drink', 'buy a snack', 'use the toilet', 'withdraw cash']),
  );
  expect(objects).toContain('SM_VendingMachine_02');
  expect(objects).not.toContain('LampPost_01');
});
