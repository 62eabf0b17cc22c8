import { checkScenario } from 'throngway';
import { expect, test } from 'vitest';
import { corridor } from '../cli/command.js';

function firstProblem(scenario) {
  try {
    return checkScenario(scenario).warnings[0];
  } catch (error) {
    return error.problems[0];
  }
}

const withObject = (object) =>
  corridor({ world: { ...corridor().world, objects: [...corridor().world.objects, object] } });

test.each([
  ['unknown-key', corridor({ durration: 5 }), ['durration'], { name: 'durration', nearest: 'duration' }],
  ['repeated-key', corridor({ Seed: 5 }), ['Seed'], { key: 'seed' }],
  ['later-format', corridor({ format: 7, novelty: 1 }), ['format'], { known: 1 }],
  ['too-small', corridor({ duration: -1 }), ['duration'], { value: -1 }],
  ['missing-key', withObject({ at: [0, 0] }), ['world', 'objects', 1, 'name'], { key: 'name' }],
  [
    'unknown-name',
    withObject({ name: 'a', kind: 'exti', at: [0, 0] }),
    ['world', 'objects', 1, 'kind'],
    { nearest: 'exit' },
  ],
  ['inert-object', withObject({ name: 'a "b"', at: [0, 0] }), ['world', 'objects', 1], { name: 'a "b"' }],
])('a problem has the code %s, with its path and data', (code, scenario, path, data) => {
  expect(firstProblem(scenario)).toMatchObject({ code, path, data, message: expect.any(String) });
});
