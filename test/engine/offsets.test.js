import fc from 'fast-check';
import { areaOf, contains, distance, distanceToSegment, edgesOf, inflate, subtract, unite } from 'throngway/geometry';
import { expect, test } from 'vitest';
import { times } from './scenes.js';

const polygon = (x, y, radius, sides) => [
  times(sides, (i) => ({
    x: x + radius * Math.cos((2 * Math.PI * i) / sides),
    y: y + radius * Math.sin((2 * Math.PI * i) / sides),
  })),
];

test('a region that is inflated holds what was near it, and one that is shrunk holds what was well inside', () => {
  const metres = fc.integer({ min: 1, max: 400 }).map((centimetres) => centimetres / 100);
  const piece = fc.tuple(metres, metres, metres, fc.integer({ min: 3, max: 40 })).map((given) => polygon(...given));
  const points = fc.array(fc.record({ x: metres, y: metres }), { minLength: 30, maxLength: 30 });
  const holds = (one, other, hole, reach, tried) => {
    const region = subtract(unite([one, other]), [hole]);
    // Rounding can turn the last millimetre of a spike inside out.
    fc.pre(edgesOf(region).every(([a, b]) => distance(a, b) > 0.002));
    const [grown, shrunk] = [inflate(region, reach), inflate(region, -reach)];
    for (const { x, y } of tried) {
      const gap = Math.min(...edgesOf(region).map(([a, b]) => distanceToSegment(a, b, { x, y })));
      const found = [contains(grown, x, y), contains(shrunk, x, y)];
      if (gap < reach - 0.005) expect(found).toEqual([true, false]);
      // A corner runs out to at most one and a half times the distance.
      if (gap > 1.5 * reach + 0.005) expect(found).toEqual(times(2, () => contains(region, x, y)));
    }
  };
  const reach = fc.constantFrom(0.02, 0.2, 0.5, 2);
  fc.assert(fc.property(piece, piece, piece, reach, points, holds), { seed: 1, numRuns: 100 });
});

test('a circle that is shrunk by more than its radius leaves nothing', () => {
  expect([12, 64, 200].map((sides) => inflate(polygon(0, 0, 1, sides), -1.5))).toEqual([[], [], []]);
});

test('a region may wind either way', () => {
  const [square] = polygon(0, 0, Math.SQRT2, 4);
  for (const ring of [square, square.toReversed()])
    expect([0.5, 0, -0.5].map((metres) => areaOf(inflate([ring], metres)))).toEqual(
      [9, 4, 1].map((area) => expect.closeTo(area, 1)),
    );
});
