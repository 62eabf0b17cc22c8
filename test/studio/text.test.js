import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { changed } from '../../src/apps/studio/text/data.ts';
import { documentOf } from '../../src/apps/studio/text/document.ts';
import { plainData } from '../../src/import/loading/tree.ts';
import { readYaml } from '../../src/import/loading/yaml.ts';

function edited(text, path, value, file = 'a.yaml') {
  const document = documentOf(file, text);
  return document.rewritten(
    changed(document.data, path, () => value),
    value === undefined,
  );
}

const pathsIn = (data) =>
  typeof data === 'object' && data !== null
    ? Object.entries(data).flatMap(([key, value]) => {
        const step = Array.isArray(data) ? Number(key) : key;
        return [[step], ...pathsIn(value).map((path) => [step, ...path])];
      })
    : [];

const HALL = `# A hall
walkable: { rect: [0, 0, 9, 9] } # metres
obstacles:
  # The north side
  - rect: [0, 8, 2, 1] # by the door
  - rect: [4, 8, 2, 1]

objects: # furniture
kinds: {}
`;

describe('an edit changes only what differs', () => {
  test.each([
    ['a number', ['walkable', 'rect', 2], 12.5, HALL.replace('9, 9', '12.5, 9')],
    ['a removed row', ['obstacles', 0], undefined, HALL.replace(/ {2}- rect: \[0.*\n/, '')],
    ['a new row', ['obstacles', 2], { circle: [1, 1, 1] }, HALL.replace('1]\n\n', '1]\n  - { circle: [1, 1, 1] }\n\n')],
    ['a first row', ['objects', 0], { name: 'a: b' }, HALL.replace('furniture', "furniture\n  - { name: 'a: b' }")],
    ['a new key', ['seed'], 2, `${HALL}seed: 2\n`],
  ])('%s', (_, path, value, expected) => expect(edited(HALL, path, value)).toBe(expected));

  test('a change under an alias leaves its anchor alone', () => {
    expect(edited('a: &x { b: 1 }\nc: *x\n', ['c', 'b'], 2)).toBe('a: &x { b: 1 }\nc: { b: 2 }\n');
  });

  test.each([
    ['a: &x { b: 1 }\nc: *x\n', 'a: { b: 2 }\nc: { b: 1 }\n'],
    ['a: &x\n  b: 1 # one\nc: *x\nd: *x\n', 'a:\n  b: 2 # one\nc: &x { b: 1 }\nd: *x\n'],
    ['a: &x { b: 1 }\nc: { <<: *x, e: 3 }\n', 'a: { b: 2 }\nc: { <<: { b: 1 }, e: 3 }\n'],
    ['a: { b: &n 1 }\nc: [*n]\n', 'a: { b: 2 }\nc: [1]\n'],
  ])('a change under an anchor leaves what shares it: %j', (text, expected) => {
    expect(edited(text, ['a', 'b'], 2)).toBe(expected);
  });

  test('JSON stays JSON, with its comments', () => {
    const text = '{\n  // The hall\n  "seed": 1\n}\n';
    expect(edited(text, ['seed'], 2, 'a.json')).toBe(text.replace('1', '2'));
  });
});

const word = fc.oneof(
  fc.constantFrom('name', 'a b', '1', 'true', '#', '- x', 'a, b', '*', '<b>'),
  fc.string({ minLength: 1 }),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.integer(), fc.boolean(), word, fc.constant('two\nlines')),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(
      word.filter((key) => !['<<', '__proto__'].includes(key)),
      tie('value'),
      { maxKeys: 3, noNullPrototype: true },
    ),
  ),
}));
const ACTIONS = {
  set: (_, value) => value,
  remove: () => undefined,
  add: (old, value) => (Array.isArray(old) ? [...old, value] : { ...(typeof old === 'object' && old), more: value }),
  prepend: (old, value) => [value, ...[old].flat()],
  thin: (old) => (Array.isArray(old) ? old.filter((_, i) => i % 2 === 1) : old),
  list: (old, value) => [old, value],
  nest: (old, value) => ({ shape: old, more: value }),
  rename: (old) =>
    old && typeof old === 'object' && !Array.isArray(old)
      ? Object.fromEntries(Object.entries(old).map(([key, item]) => [`${key}s`, item]))
      : old,
};
const change = fc.record({ place: fc.nat(), action: fc.constantFrom(...Object.keys(ACTIONS)), value });

const SHARED = `# c1
base: &base # c2
  speed: &pace { normal: [1.3, 0.2] } # c3
  text: | # c4
    # no comment
    two
01: "quoted"
rows:
- *base # c5
-   <<: *base # c6
    # c7
    more: [ 1 , 2,3 ]
- - *pace
  - # c8
- { a: 1, # c9
    b: [
      # c10
      [0, 0], # c11
      [1, 1],
    ], c: }
last: # c12
  [1, 2] # c13`;

const JSONC = `// c1
{
\t"a": [1, /* c2 */ 2, 3], // c3
\t"rows": [
\t\t// c4
\t\t{ "b": 1, "c": {} }, // c5
\t\t{
\t\t\t"d": [[0, 0], [1, 1]] // c6
\t\t}
\t]
}
`;

const commentsIn = (text) => text.match(/(#|\/\/|\/\*) c\d+/g)?.sort() ?? [];

test.each([
  ['a.yaml', readFileSync('examples/department-store/scenario.yaml', 'utf8')],
  ['a.yaml', HALL],
  ['a.yaml', SHARED],
  ['a.json', JSONC],
])('after any edits, %s says the edited data, with its comments and its other entries as they were', (file, start) => {
  const property = fc.property(fc.array(change, { maxLength: 4 }), (changes) => {
    let text = start;
    for (const { place, action, value } of changes) {
      const document = documentOf(file, text);
      const paths = pathsIn(document.data);
      const path = paths[place % paths.length] ?? ['seed'];
      const next = changed(document.data, path, (old) => ACTIONS[action](old, value));
      const before = text;
      text = document.rewritten(next);
      expect(text, before).toBeDefined();
      const read = file === 'a.json' ? parseJsonc(text) : plainData(readYaml({ file, text }));
      expect(JSON.parse(JSON.stringify(read)), text).toEqual(JSON.parse(JSON.stringify(next)));
      expect(commentsIn(text), text).toEqual(commentsIn(before));
      if (before.includes('&')) continue;
      // All before the entry that holds the change, and from the next one on, is the same.
      const starts = Object.keys(document.data).map((key) => document.offsetOf([key]));
      const own = document.offsetOf(path.slice(0, 1));
      const following = Math.min(...starts.filter((offset) => offset > own));
      if (Object.keys(next).length < starts.length || starts.length === 0) continue;
      expect([text.slice(0, own), text.endsWith(before.slice(following))]).toEqual([before.slice(0, own), true]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
