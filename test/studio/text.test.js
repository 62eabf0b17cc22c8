import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changed } from '../../src/apps/studio/text/data.ts';
import { documentOf } from '../../src/apps/studio/text/document.ts';

function edited(text, path, value, file = 'a.yaml') {
  const document = documentOf(file, text);
  return document.rewritten(changed(document.data, path, () => value));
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
const change = fc.record({ place: fc.nat(), action: fc.constantFrom('set', 'remove', 'add'), value });

test.each([
  ['a.yaml', readFileSync('examples/department-store/scenario.yaml', 'utf8')],
  ['a.yaml', HALL],
  ['a.json', JSON.stringify(documentOf('a.yaml', HALL).data, null, 2)],
])('after any edits, %s says the edited data under its first comment', (file, start) => {
  const property = fc.property(fc.array(change, { maxLength: 4 }), (changes) => {
    let text = start;
    for (const { place, action, value } of changes) {
      const document = documentOf(file, text);
      const paths = pathsIn(document.data);
      const grown = (old) =>
        Array.isArray(old) ? [...old, value] : { ...(typeof old === 'object' && old), more: value };
      const next = changed(
        document.data,
        paths[place % paths.length] ?? ['seed'],
        { set: () => value, remove: () => undefined, add: grown }[action],
      );
      text = document.rewritten(next);
      expect(JSON.parse(JSON.stringify(documentOf(file, text).data ?? null)), text).toEqual(
        JSON.parse(JSON.stringify(next)),
      );
    }
    if (start.startsWith('#')) expect(text.split('\n')[0]).toBe(start.split('\n')[0]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
