import fc from 'fast-check';
import { checkScenario, InputError } from 'throngway';
import { expect, test } from 'vitest';
import { rect, refusal, room, times } from './scenes.js';

const wktOf = (points) => `POLYGON ((${points.map((point) => point.join(' ')).join(', ')}))`;
const areaWithout = (obstacles) => 200 - checkScenario(room({ obstacles }, [])).walkableArea;

test('one obstacle may stand without the brackets of a list, in any form', () => {
  const square = [[1, 1], [3, 1], [3, 3], [1, 3]]; // prettier-ignore
  for (const shape of [rect(1, 1, 2, 2), square, wktOf(square)])
    expect([areaWithout(shape), areaWithout([shape])]).toEqual([4, 4]);
});

test('a long spike of no width is left out', () => {
  const zigzag = times(12_000, (i) => [3 + i / 1000, 1 + (i % 2) / 100]);
  expect(areaWithout([[[3, 3], [1, 3], [1, 1], ...zigzag, ...zigzag.toReversed()]])).toBe(4); // prettier-ignore
});

test('what would take all the time or memory there is, is refused', async () => {
  const star = times(1001, (i) => [Math.cos, Math.sin].map((wave) => 5 + 4 * wave((i * 1000 * Math.PI) / 1001)));
  expect(await refusal(room({ obstacles: [star] }, []))).toMatch(/obstacles.0: an outline may cross itself at most/);
  const till = { name: 'till', at: [1, 1], queue: [[1, 2], [1e9, 2]] }; // prettier-ignore
  expect(await refusal(room({ objects: [till] }, []))).toMatch(/queue: the path of a queue may be at most/);
});

function takenOrRefused(shape) {
  try {
    expect(areaWithout([shape])).toSatisfy((area) => area >= 0 && area <= 200);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ code, path }] = error.problems;
    expect(path.slice(0, 2)).toEqual(['world', code === 'off-the-ground' ? 'objects' : 'obstacles']);
  }
}

test('any numbers make a shape or are refused', () => {
  const number = fc.oneof(fc.integer({ min: 0, max: 9 }), fc.constantFrom(1, 2, 5, 1e-9, 0.001, -1, 1e4, 1e9, 1e308));
  const numbers = (length) => fc.array(number, { minLength: length, maxLength: length });
  const points = fc.array(numbers(2), { maxLength: 6 });
  const shape = fc.oneof(points, points.map(wktOf), fc.record({ rect: numbers(4) }), fc.record({ circle: numbers(3) }));
  fc.assert(fc.property(shape, takenOrRefused), { seed: 7, numRuns: 200 });
});

test('damaged or deeply nested WKT is read or refused', () => {
  const words = 'GEOMETRYCOLLECTION ( MULTIPOLYGON ( ( ( 3 3 , 4 3 , 4 4 ) ) ) )'.split(' ');
  const word = fc.constantFrom(...words, 'EMPTY', 'Z', 'POINT', '1e999', '');
  const damaged = fc.tuple(fc.nat(words.length), fc.nat(3), word).map((change) => words.toSpliced(...change).join(' '));
  fc.assert(fc.property(damaged, takenOrRefused), { seed: 8, numRuns: 200 });
  takenOrRefused('GEOMETRYCOLLECTION ('.repeat(10_000));
});
