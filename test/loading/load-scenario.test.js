import fc from 'fast-check';
import { loadScenario } from 'throngway/node';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { corridor, corridorWithTap, folderWith } from '../cli/command.js';

const PLAN = 'POLYGON ((-10 -2, 10 -2, 10 2, -10 2, -10 -2))';
const CLEAN = stringify(corridor());

const load = (files) => loadScenario(folderWith(files).path(Object.keys(files)[0]));

/** The complaint about the first file, without the folder's name. */
async function complaint(files) {
  const error = await load(files).then(() => expect.unreachable(), (thrown) => thrown); // prettier-ignore
  expect(error.name, error.stack).toBe('InputError');
  return error.message.replaceAll(/[^\s"]*throngway-\w+\//g, '');
}

describe('files as people save them', () => {
  test.each([
    ['a BOM and CRLF', 'a.yaml', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['document marks', 'a.yml', `# Title\n---\n${CLEAN}\n---\n`],
    [
      'JSON with tabs, a BOM and CRLF',
      'a.JSON',
      `\uFEFF${JSON.stringify(corridor(), null, '\t').replaceAll('\n', '\r\n')}`,
    ],
    ['JSON with a comment and a last comma', 'a.json', `// Title\n${JSON.stringify(corridor()).slice(0, -1)},}`],
    ['JSON under another name', 'a.txt', JSON.stringify(corridor(), null, '\t')],
  ])('%s', async (_, name, text) => {
    expect(await load({ [name]: text })).toEqual(corridor());
  });

  test('merge keys and aliases', async () => {
    const objects = '  - &west { name: west, shape: { rect: [0, 0, 1, 1] } }\n  - { name: twin, <<: *west }';
    const { world } = await load({ 'world.yaml': `walkable: { rect: [0, 0, 5, 5] }\nobjects:\n${objects}` });
    expect(world.objects[1]).toMatchObject({ name: 'twin', shape: { rect: [0, 0, 1, 1] } });
  });

  test('each named file is found beside the file that names it', async () => {
    const scenario = corridor({ world: 'place\\world.yaml' });
    scenario.crowds[0].profile = 'people/fast.yaml';
    const { world, crowds } = await load({
      'scenario.json': scenario,
      'place/world.yaml':
        'Walkable: plan.wkt\nobjects: [{ name: not a.wkt, kind: exit, shape: { rect: [9, -2, 1, 4] } }]',
      'place/plan.wkt': `\uFEFF${PLAN}`,
      'people/fast.yaml': 'extends: base.json\ntraits: { speed: 2 }',
      'people/base.json': { extends: 'walkers' },
    });
    expect(world.Walkable).toBe(PLAN);
    expect(crowds[0].profile).toEqual({ extends: { extends: 'walkers' }, traits: { speed: 2 } });
  });
});

describe('faults are placed', () => {
  const withProfile = (profile) => CLEAN.replace('profile: walkers', `profile: ${profile}`);
  const laughs = Array.from({ length: 9 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join('\n');

  test.each([
    [{ 'a.yaml': '# nothing\n' }, /^a.yaml:\d:1: the file is empty/],
    [{ 'a.yaml': '- 1\n' }, /^a.yaml:1:1: expected keys and values/],
    [{ 'a.yaml': 'colour: red\n' }, /^a.yaml:1:1: expected a scenario/],
    [{ 'a.yaml': 'world:\n\twalkable: x\n' }, /^a.yaml:2:1: .*not tabs/],
    [{ 'a.yaml': 'seed:\u00a01\nname: x\n' }, /^a.yaml:1:6: .*no-break space/],
    [{ 'a.yaml': 'seed: 1\nseed: 2\n' }, /^a.yaml:2:1: "seed" is given twice/],
    [{ 'a.json': '{"seed": 1,\n "seed": 2}' }, /^a.json:2:2: "seed" is given twice/],
    [{ 'a.json': '{"seed": 1\n "world": 2}' }, /^a.json:2:2: comma expected/],
    [{ 'a.yaml': 'seed: 1\n---\nseed: 2\n' }, /^a.yaml:3:1: a file holds one document/],
    [{ 'a.yaml': 'seed: !open and busy\n' }, /^a.yaml:1:7: .* in quotes/],
    [{ 'a.yaml': 'a: &seed 1\nseed: *sead\n' }, /^a.yaml:2:7: .*did you mean "seed"/],
    [{ 'a.yaml': Buffer.from('seed: 1\nname: café', 'latin1') }, /^a.yaml:2:10: .*UTF-8/],
    [{ 'a.yaml': `world: ${'['.repeat(1e6)}` }, /^a.yaml:1:\d\d: .*too deeply/],
    [{ 'a.json': '['.repeat(1e6) }, /^a.json:1:51: .*too deeply/],
    [{ 'a.yaml': 'world: &w [*w]' }, /^a.yaml:1:12: .*contain itself/],
    [{ 'a.yaml': `a0: &a0 1\n${laughs}` }, /too many aliases/],
    [{ 'a.yaml': Buffer.alloc(32_000_001, ' ') }, /too large: the most is 32 MB/],
    [{ 'a.yaml': CLEAN.replace('duration: 60', 'Duration:  soon') }, /^a.yaml:3:12: expected a time/],
    [{ 'a.yaml': withProfile('walkres') }, /^a.yaml:\d+:14: .*did you mean "walkers"/],
    [
      { 'a.yaml': withProfile('b.yaml'), 'b.yaml': 'extends: c.yaml', 'c.yaml': '\nextends: b.yaml' },
      /^c.yaml:2:10: .*cannot extend itself/,
    ],
    [
      { 'a.yaml': withProfile('b.yaml'), 'b.yaml': 'extends: walkers\ntriats: {}' },
      /^b.yaml:2:1: .*did you mean "traits"/,
    ],
    [{ 'a.yaml': 'walkable: plan.wkt', 'plan.wkt': 'POLYGON ((0 0, 1' }, /^plan.wkt:1:1: expected a WKT polygon/],
    [{ 'a.yaml': 'walkable: Plan.wkt', 'plan.wkt': PLAN }, /^a.yaml:1:11: .*did you mean "plan.wkt"/],
    [{ 'a.yaml': `walkable: ${PLAN}\nobjects:\n  -\n  - { name: a, at: [0, x] }` }, /^a.yaml:4:24: expected a length/],
    [{ 'a.yaml': `walkable: ${PLAN}\nobjects: { name: a, at: [0, x] }` }, /^a.yaml:2:29: expected a length/],
  ])('%#: $1', async (files, expected) => {
    expect(await complaint(files)).toMatch(expected);
  });

  test.each([
    ['a.yaml', stringify(corridorWithTap())],
    ['a.json', JSON.stringify(corridorWithTap(), null, 1)],
  ])('whatever is mistyped in %s, it loads or is refused with a place', async (name, text) => {
    const folder = folderWith();
    const slip = fc.tuple(fc.nat(text.length), fc.nat(6), fc.constantFrom('', ...' \n\t:,-[]{}"&*!#|x0'));
    const property = fc.asyncProperty(slip, async ([at, cut, typed]) => {
      folder.write(name, text.slice(0, at) + typed + text.slice(at + cut));
      await loadScenario(folder.path(name)).catch((error) =>
        expect(error.message, error.stack).toMatch(/^\S+:\d+:\d+: \S/),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
