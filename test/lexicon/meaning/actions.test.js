import { readFileSync } from 'node:fs';
import { checkScenario, createSimulation } from 'throngway';
import { inferKinds, pickSenses } from 'throngway/lexicon';
import { expect, test } from 'vitest';
import { installedWordNet } from '../../../src/lexicon/words/installed-wordnet.ts';
import { folderWith } from '../../cli/command.js';

function meanings(lines, files = {}, ...flags) {
  const entries = folderWith({ 'names.txt': lines.join('\n'), ...files }).json('lexicon', 'names.txt', ...flags);
  return Object.fromEntries(entries.map((entry) => [entry.name, entry]));
}

test('actions come from classes, glosses, derivations and PropBank, and are inherited', () => {
  const cases = {
    'rocking chair': ['sit', 'eat'],
    tandem: ['ride', 'carry'],
    limousine: ['drive', 'fill'],
    oboe: ['play', 'switch'],
    wok: ['cook', 'wear'],
    cleaver: ['cut', 'ride'],
    'fountain pen': ['write', 'drink'],
    cardigan: ['wear', 'read'],
    broom: ['sweep', 'sit'],
    sharpener: ['sharpen', 'cook'],
    'golf cart': ['drive', 'play'],
    rifle: ['fire', 'play'],
  };
  const found = meanings([...Object.keys(cases), 'goblet', 'bakery', 'bun']);
  for (const [name, [has, lacks]] of Object.entries(cases)) {
    expect(found[name].actions, name).toContain(has);
    expect(found[name].actions, name).not.toContain(lacks);
  }
  expect(found.goblet.properties).toEqual(expect.arrayContaining(['stem', 'container', 'portable']));
  expect([found.bun, found.bakery].map(({ properties }) => properties.includes('edible'))).toEqual([true, false]);
});

test('VerbNet adds the verbs that take a class of things, and a broken class has its place', () => {
  const verbs = `<?xml version="1.0"?><!DOCTYPE VNCLASS SYSTEM "vn_class-3.dtd">
    <VNCLASS ID="chew-39.2"><MEMBERS/>
      <THEMROLES><THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="comestible"/></SELRESTRS></THEMROLE></THEMROLES>
      <SUBCLASSES><VNSUBCLASS ID="chew-39.2-1"><MEMBERS><MEMBER name="chew" wn="?chew%2:34:00"/></MEMBERS></VNSUBCLASS></SUBCLASSES>
    </VNCLASS>`;
  const found = meanings(['bagel', 'sofa'], { 'verbs/chew-39.2.xml': verbs }, '--verbnet', 'verbs');
  expect([found.bagel, found.sofa, meanings(['bagel']).bagel].map(({ actions }) => actions.includes('chew'))).toEqual([
    true,
    false,
    false,
  ]);
  const broken = folderWith({ 'names.txt': 'bagel', 'verbs/a.xml': '<VNCLASS ID="a-1">\n  <MEMBERS>\n</VNCLASS>' });
  expect(broken.refusal('lexicon', 'names.txt', '--verbnet', 'verbs')).toMatch(/a\.xml:2:3: <members> is not closed/);
  expect(broken.refusal('lexicon', 'names.txt', '--verbnet', 'nowhere')).toMatch(/there is no folder "nowhere"/);
});

test("every class in the library's rules is a synset", () => {
  const read = (name) => readFileSync(new URL(`../../../library/${name}.yaml`, import.meta.url), 'utf8');
  const names = `${read('actions')} ${read('attachments')}`.match(/[\w'-]+\.n\.\d\d/g);
  expect(names.length).toBeGreaterThan(500);
  expect(names.filter((name) => installedWordNet().synset(name)?.name !== name)).toEqual([]);
});

test('the compact lexicon gives kinds that the engine runs as they are', async () => {
  const objects = ['SM_VendingMachine_02', 'noodle stall', 'qwzx'].map((name, i) => ({ name, at: [3 + 3 * i, 3] }));
  const world = await inferKinds({ walkable: { rect: [0, 0, 10, 6] }, objects });
  expect(world.objects.map(({ kind }) => kind)).toEqual(['vending_machine_01', 'noodle stall', undefined]);
  expect(objects[0].kind).toBeUndefined();
  const profile = { traits: { thirst: 1, cash: 5 }, ambitions: { drink: { want: 'thirst < 0.5' } } };
  const simulation = await createSimulation({
    world,
    crowds: [{ name: 'one', profile, socket: { spawn: { at: [[8, 1]] } } }],
  });
  const used = [];
  simulation.on('start', ({ object, service }) => used.push([object, service]));
  while (simulation.time < 20) simulation.advance(0.1);
  expect(used).toEqual([['SM_VendingMachine_02', 'buy a drink']]);
});

test("in a program, a world's own kinds, its areas and its modules are read as in a file", async () => {
  const written = {
    walkable: { rect: [0, 0, 20, 6] },
    kinds: { bench: { services: { perch: {} } }, throne: { extends: 'armchair.n.01' } },
    areas: { restrooms: { shape: { rect: [0, 0, 2, 2] }, kind: 'auto' } },
    objects: [
      { name: 'SM_Bench_01', at: [5, 3] },
      { name: 'Throne', at: [8, 3] },
      { name: 'rock', modules: ['lying'], at: [11, 3] },
    ],
  };
  const { objects } = checkScenario({ world: await inferKinds(written) });
  expect(objects.map(({ services }) => services[0])).toEqual(['use the toilet', 'perch', 'sit', 'lie down']);
  await expect(inferKinds({ objects: [{ name: 'a', kind: 'sofa.n.09' }] })).rejects.toThrow(/^world.objects.0.kind: /);
});

test('in a program, names get their senses and actions', async () => {
  const [sofa, bank] = await pickSenses(['SM_Sofa_01a', { name: 'bank', keywords: 'money building' }]);
  expect([sofa.synset, sofa.actions[0], bank.synset]).toEqual(['sofa.n.01', 'sit', 'bank.n.09']);
  await expect(pickSenses([{ name: 'a', synset: 'sofa.n.09' }])).rejects.toMatchObject({ name: 'InputError' });
});

test('a means or a source has the action, but offers it only if an author says so', () => {
  const { fork, salmon, cushion } = meanings(['fork', 'salmon', 'cushion']);
  expect([fork.actions, salmon.actions]).toEqual([expect.arrayContaining(['eat']), expect.arrayContaining(['cook'])]);
  expect([cushion.actions.includes('sit'), fork.properties.includes('edible')]).toEqual([true, false]);
  const objects = ['fork', 'cushion'].map((name, i) => ({ name, at: [1 + i, 1] }));
  const world = { walkable: { rect: [0, 0, 5, 5] }, objects };
  const folder = folderWith({
    'plain.json': world,
    'edited.json': { ...world, lexicon: { modules: 'modules' } },
    'modules/cushion_03.mod': '<qualitative><act val="sit"/></qualitative>',
  });
  const offers = (file) => folder.json('check', file).objects.map(({ services }) => services);
  expect([offers('plain.json'), offers('edited.json')]).toEqual([
    [[], []],
    [[], ['sit']],
  ]);
});
