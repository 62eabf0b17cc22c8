import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { everything } from './everything.js';

const ajv = new Ajv({ strict: false, code: { optimize: false } });
for (const kind of ['scenario', 'world', 'profile'])
  ajv.addSchema(JSON.parse(readFileSync(`dist/${kind}.schema.json`, 'utf8')), kind);

const fits = (kind, data) => {
  const validate = ajv.getSchema(kind);
  return validate(data) || validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
};

test.each([
  ['scenario', 'airport/scenario'],
  ['scenario', 'mall/scenario'],
  ['scenario', 'commuters/scenario'],
  ['scenario', 'office-day/scenario'],
  ['scenario', 'department-store/scenario'],
  ['world', 'airport/world'],
  ['profile', 'airport/travellers'],
])('the %s schema accepts %s', (kind, file) => {
  expect(fits(kind, parse(readFileSync(`examples/${file}.yaml`, 'utf8')))).toBe(true);
});

test('the schema accepts every feature, and refuses a misspelt key', () => {
  expect(fits('scenario', everything)).toBe(true);
  expect(fits('world', { ...everything.world, lexicon: { modules: 'modules' } })).toBe(true);
  expect(fits('world', { ...everything.world, obstacels: [] })).toEqual([
    expect.stringMatching(/additional properties/),
  ]);
});
