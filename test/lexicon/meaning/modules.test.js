import { readdirSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { loadScenario } from 'throngway/node';
import { checkScenario } from 'throngway';
import { describe, expect, test } from 'vitest';
import { parseModule, writeModule } from '../../../src/lexicon/meaning/mod-form.ts';
import { folderWith } from '../../cli/command.js';

const readModule = (text, file = 'module.mod') => parseModule(text, file).module;

const CRATE = `_____ crate_01.mod _____
<name>crate_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<qualitative>
  <prop val="rugged"/>
  <act val="ship"/>
</qualitative>
_____
`;
const DRY = '<qualitative><prop val="dry"/></qualitative>';

describe('the .mod form', () => {
  const crate = { name: 'crate_01', synset: 'crate.n.01', properties: ['rugged'], actions: ['ship'], modules: [] };

  test.each([
    ['in print', CRATE],
    ['saved on Windows', `\uFEFF${CRATE.replaceAll('\n', '\r\n')}`],
    ['with a declaration and a comment', `<?xml version="1.0"?>\n<!-- mine -->\n${CRATE}`],
    ['in capitals', CRATE.replace('<prop val="rugged"/>', "<PROP VAL=' Rugged '/>")],
  ])('is read %s', (_, text) => expect(readModule(text)).toEqual(crate));

  test.each([
    ['<act val="ship"/>', '<acts val="ship"/>', 'a.mod:8:3: unknown element "acts"; did you mean "act"?'],
    ['<act val="ship"/>', '<act val="ship">', 'a.mod:8:3: <act> is not closed'],
    ['<act val="ship"/>', '<act value="ship"/>', 'a.mod:8:3: <act> has no value'],
    ['<act val="ship"/>', '<act val=ship/>', 'a.mod:8:12: unquoted attribute value'],
    ['<act val="ship"/>', 'ship', 'a.mod:8:3: "ship" is outside any element'],
    ['<state>entity</state>', '<new/><format>2</format>', 'a.mod:5:7: this version of Throngway reads format 1'],
  ])('refuses %s as %s', (good, bad, message) => {
    expect(() => readModule(CRATE.replace(good, bad), 'a.mod')).toThrow(message);
  });

  test('reads back whatever is written, and refuses other text cleanly', () => {
    const word = fc.stringMatching(/^[a-zé<>&"'_]+( [a-z]+)?$/);
    const words = fc.uniqueArray(word);
    const module = fc.record(
      { name: word, properties: words, actions: words, modules: words },
      { noNullPrototype: true },
    );
    fc.assert(
      fc.property(module, (one) => void expect(readModule(writeModule(one))).toEqual(one)),
      { seed: 1 },
    );
    const cut = fc.property(fc.nat(CRATE.length), fc.string(), (at, text) => {
      try {
        readModule(CRATE.slice(0, at) + text + CRATE.slice(at + 3));
      } catch (error) {
        expect(error.message).toMatch(/^module\.mod:\d+:\d+: /);
      }
    });
    fc.assert(cut, { seed: 1 });
  });
});

test("an author's edits survive, reach what lies below, and drive services from a folder or a database", async () => {
  const folder = folderWith({ 'names.txt': 'bench\nsofa\ncrate : box\nlamp post', 'modules/Dry.mod': DRY });
  const generate = () => folder.json('lexicon', 'names.txt', '--modules', 'modules', '--database', 'place.sqlite');
  const edit = (name, from, to) =>
    folder.write(`modules/${name}.mod`, folder.read(`modules/${name}.mod`).replace(from, to));
  generate();
  edit('seat_03', '</qualitative>', '<module val="Dry"/><!-- under a roof --></qualitative>');
  edit('bench_01', /<act val="(sit|lie)"\/>/g, '');
  edit('lamppost_01', '</qualitative>', '<module val="waiting"/></qualitative>');
  folder.write('modules/crate_01.mod', CRATE.replace('ship', 'sit'));
  const texts = () => readdirSync(folder.path('modules')).map((name) => folder.read(`modules/${name}`));
  const before = texts();
  const [bench, sofa, crate] = generate();
  expect(texts()).toEqual(before);
  expect([bench.actions, crate.actions]).toEqual([[], ['sit']]);
  expect(sofa.properties).toContain('dry');

  async function load(lexicon, names) {
    const objects = names.map((name, i) => ({
      name: 'thing',
      at: [1 + i, 2],
      ...(typeof name === 'string' ? { name } : name),
    }));
    folder.write('world/place.json', { world: { lexicon, walkable: { rect: [0, 0, 12, 4] }, objects } });
    const scenario = await loadScenario(folder.path('world/place.json'));
    return { ...scenario.world, services: checkScenario(scenario).objects.map(({ services }) => services.join()) };
  }
  const names = ['bench', 'sofa', 'crate', 'lamp post', { kind: 'crate_01', modules: ['dry'] }];
  const filed = await load({ modules: '../modules' }, [...names, 'park bench', 'stool']);
  expect(filed.services).toEqual(['', 'sit', 'sit', 'wait', 'sit', '', 'sit']);
  expect(filed.kinds.stool_01.properties).toContain('dry');

  edit('seat_03', '"Dry"', '"Drry"');
  await expect(load({ modules: '../modules' }, names)).rejects.toThrow(
    /seat_03\.mod:\d+:1: unknown module "Drry"; did you mean "Dry"/,
  );
  rmSync(folder.path('modules'), { recursive: true });
  const stored = await load({ database: '../place.sqlite' }, [...names, { kind: 'sofa' }]);
  expect(stored.services).toEqual(['', 'sit', 'sit', 'wait', 'sit', 'sit']);
  await expect(load({ database: 'lost.sqlite' }, names)).rejects.toThrow(/place\.json:4:\d+: there is no file/);
  await expect(load({ module: 'x' }, names)).rejects.toThrow(
    /place\.json:4:\d+: unknown key "module"; did you mean "modules"/,
  );
});

test('modules that include each other are refused before anything is written', () => {
  const mixing = (name) => `<qualitative><module val="${name}"/></qualitative>`;
  const folder = folderWith({ 'names.txt': 'bench', 'm/A.mod': mixing('B'), 'm/B.mod': mixing('A') });
  expect(folder.refusal('lexicon', 'names.txt', '--modules', 'm')).toMatch(
    /B\.mod:1:14: .* includes itself: A > B > A/,
  );
  expect(readdirSync(folder.path('m'))).toEqual(['A.mod', 'B.mod']);
});

test('an answer kept beside a world settles the sense of its names', () => {
  const world = { walkable: { rect: [0, 0, 9, 9] }, objects: [{ name: 'SM_Stand_01', at: [1, 1] }] };
  const answers = { format: 1, answers: { stand: 'bench.n.01' } };
  const folder = folderWith({ 'park.json': JSON.stringify(world), 'park.answers.json': JSON.stringify(answers) });
  expect(folder.json('check', 'park.json').inferred).toMatchObject([{ synset: 'bench.n.01' }]);
});

test('an answer kept beside a world also settles the names of its plan', async () => {
  const map = `<map width="9" height="9" tilewidth="1" tileheight="1">
    <objectgroup><object name="Stand" x="2" y="2"/></objectgroup></map>`;
  const answers = { Answers: { stand: 'bench.n.01' } };
  const folder = folderWith({ 'drawn.tmx': map, 'park.yaml': 'plan: drawn.tmx', 'park.answers.json': answers });
  const { objects } = checkScenario(await loadScenario(folder.path('park.yaml')));
  expect(objects).toContainEqual(expect.objectContaining({ name: 'Stand', kind: 'bench_01' }));
});
