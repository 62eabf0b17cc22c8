import { InputError } from 'throngway';
import { see } from 'throngway/vision';
import { describe, expect, test } from 'vitest';
import { draw, pictureOf, seeded, TYPES } from './drawings.js';
import { crowdedScore, hiddenScore, MEDIA, relationScore, seeds } from './scores.js';

const shape = (type, color, x, y, radius, more) => ({ type, color, x, y, radius, ...more });
const box = (color, x, y, width, height) =>
  shape('rectangle', color, x + width / 2, y + height / 2, width / 2, { slim: height / width });
const look = (shapes, options, background = '#9bd') =>
  see(pictureOf(draw({ width: 160, height: 160, background, shapes })), options);
const near = (...values) => values.map((value) => expect.closeTo(value, -0.3));
const said = ({ shapes, relations }) =>
  relations
    .map(
      ({ from, to, direction, connection }) =>
        `${shapes[from - 1].color} ${shapes[to - 1].color}: ${direction} ${connection}`,
    )
    .sort();

describe('a whole shape', () => {
  test.each([...TYPES, 'hexagon'])('that is a %s has its type, colour, centre and rotation', (type) => {
    const { shapes, junctions } = look([shape(type, 'rgb(200,30,30)', 70.5, 90.25, 40, { rotation: 0.2 })]);
    const rotation = type === 'circle' ? 0 : expect.closeTo((0.2 * 180) / Math.PI, 0);
    expect(shapes).toMatchObject([
      { type, color: 'red', rgb: [200, 30, 30], center: near(70.5, 90.25), rotation, inferred: false },
    ]);
    expect(junctions).toEqual([]);
  });

  test('has its size, with the longer side as its width', () => {
    expect(look([box('yellow', 60, 20, 30, 100)]).shapes).toMatchObject([{ size: near(100, 30), color: 'yellow' }]);
  });

  test('may be any triangle, or a cross with arms of any width', () => {
    const slim = [[5, -1], [5, 1], [1, 1], [1, 5], [-1, 5], [-1, 1], [-5, 1], [-5, -1], [-1, -1], [-1, -5], [1, -5], [1, -1]]; // prettier-ignore
    const corners = [[-1, -1], [2, -1], [-1, 2]]; // prettier-ignore
    const { shapes } = look([
      shape('', 'red', 40, 40, 20, { corners }),
      shape('', 'blue', 110, 110, 6, { corners: slim }),
    ]);
    expect(shapes).toMatchObject([{ type: 'triangle', center: near(40, 40) }, { type: 'cross' }]);
  });

  test('that is none of the types is irregular', () => {
    for (const seed of seeds(0, 12)) {
      const random = seeded(seed);
      const phases = [random(0, 6), random(0, 6)];
      const corners = seeds(0, 48)
        .map((i) => (i * Math.PI) / 24)
        .map((angle) => [angle, 1 + 0.2 * Math.sin(3 * angle + phases[0]) + 0.12 * Math.sin(5 * angle + phases[1])])
        .map(([angle, radius]) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
      expect(look([shape('', 'green', 80, 80, 40, { corners })]).shapes).toMatchObject([
        { type: 'irregular', inferred: false },
      ]);
    }
  });

  test('is not found in a blank picture, or in one of a single pixel', () => {
    expect(look([]).shapes).toEqual([]);
    expect(see({ width: 1, height: 1, data: new Uint8Array(4) }).shapes).toEqual([]);
  });
});

describe('a partly hidden shape', () => {
  test('is completed with virtual lines where it does not show', () => {
    const { shapes } = look([shape('circle', 'red', 70, 80, 40), box('blue', 90, 20, 60, 120)]);
    const circle = shapes.find(({ color }) => color === 'red');
    expect(circle).toMatchObject({ type: 'circle', center: near(70, 80), size: near(80, 80), inferred: true });
    expect(circle.virtualLines).toHaveLength(1);
    for (const [x, y] of circle.virtualLines[0])
      expect([x > 85, Math.hypot(x - 70, y - 80)]).toEqual([true, ...near(40)]);
  });

  test('is completed beyond the edge of the picture', () => {
    expect(look([shape('pentagon', 'red', 3, 80, 40)]).shapes).toMatchObject([
      { type: 'pentagon', center: near(3, 80), inferred: true },
    ]);
  });

  test('is one shape although something cuts it in two', () => {
    const { shapes } = look([shape('ellipse', 'red', 80, 80, 60), box('blue', 70, 10, 24, 140)]);
    expect(shapes).toMatchObject([{ type: 'ellipse', center: near(80, 80), inferred: true }, { type: 'rectangle' }]);
  });

  test('is irregular when too little shows', () => {
    for (const type of ['circle', 'square', 'pentagon']) {
      const { shapes } = look([
        shape(type, 'red', 80, 75, 40, { rotation: type === 'square' ? 0.7 : 0 }),
        box('blue', 10, 52, 140, 100),
      ]);
      expect(shapes.find(({ color }) => color === 'red')).toMatchObject({ type: 'irregular', virtualLines: [] });
    }
  });

  test('has its type 95% of the time with a quarter hidden, and 85% with half', () => {
    expect(hiddenScore(see, seeds(1000, 80), 0.25).right).toBeGreaterThanOrEqual(0.95);
    expect(hiddenScore(see, seeds(2000, 80), 0.5).right).toBeGreaterThanOrEqual(0.85);
    expect(hiddenScore(see, seeds(3000, 80), 0.5, true).right).toBeGreaterThanOrEqual(0.85);
  });
});

test.each(Object.keys(MEDIA))('drawings score an F1 over 90: %s', async (medium) => {
  expect(await crowdedScore(see, seeds(4000, 4), MEDIA[medium], 240)).toBeGreaterThan(90);
});

describe('relations', () => {
  const abutting = [box('red', 20, 40, 60, 80), box('blue', 80, 60, 60, 40)];

  test("are the paper's: two rectangles share one line between two junctions", () => {
    const perception = look(abutting);
    expect(said(perception)).toEqual(['blue red: direct9 out touch', 'red blue: direct3 out touch']);
    expect(perception.junctions.map(String).sort()).toEqual(['80,100', '80,60']);
    expect(perception.lines.map(({ uses }) => uses).filter((uses) => uses === 2)).toHaveLength(1);
  });

  test('include in, behind and the centre', () => {
    const shapes = [
      shape('square', 'green', 120, 100, 30),
      shape('circle', 'red', 70, 70, 50),
      shape('cross', 'white', 70, 70, 20),
    ];
    expect(said(look(shapes))).toEqual([
      'green red: direct10 touch',
      'red green: direct4 behind',
      'red white: center in',
    ]);
  });

  test('are right 95% of the time', () => {
    expect(relationScore(see, seeds(5000, 80))).toBeGreaterThanOrEqual(0.95);
  });

  test('can be added by rule', () => {
    const relations = {
      'hangs on': ['touch', 'direction == direct3', 'to.width < from.width'],
      twin: 'from.type == to.type and to.color == red',
    };
    expect(said(look(abutting, { relations }))).toEqual(
      expect.arrayContaining(['red blue: direct3 hangs on', 'blue red: direct9 twin']),
    );
    expect(look(abutting, { relations }).relations).toHaveLength(4);
    expect(() => look([], { relations: { twin: 'from.typ == to.type' } })).toThrow(/did you mean "type"/);
    expect(() => look([], { relations: { round: 'to.type == circel' } })).toThrow(/did you mean "circle"/);
  });
});

describe('a look', () => {
  const looks = {
    snowman: { body: { shape: 'circle', color: 'white' }, head: { shape: 'circle', color: 'white', is: 'above body' } },
    ball: { ball: { shape: 'circle', color: 'white' } },
    house: {
      wall: { shape: 'square', color: 'yellow' },
      roof: { shape: 'triangle', color: 'red', size: 1, is: 'direct12 out touch wall' },
      window: { shape: 'circle', color: 'blue', size: 0.3, is: 'right in wall' },
    },
  };
  const kinds = (shapes) => look(shapes, { looks }).things.map(({ kind }) => kind);
  const snowman = (r, [dx, dy] = [0, -1], color = 'white') => [
    shape('circle', 'white', 80, 100, r),
    shape('circle', color, 80 + 1.55 * r * dx, 100 + 1.55 * r * dy, 0.65 * r),
  ];
  const house = [
    box('yellow', 40, 80, 60, 60),
    shape('triangle', 'red', 70, 63, 30),
    shape('circle', 'blue', 86, 110, 9),
  ];

  test.each([10, 20, 40])('is recognised at a radius of %i pixels, although its parts are of one colour', (radius) => {
    expect(kinds(snowman(radius))).toEqual(['snowman']);
  });

  test('needs its colours and its relations', () => {
    expect(kinds(snowman(25, [1, 0]))).toEqual(['ball', 'ball']);
    expect(kinds(snowman(25, [0, -1], 'red'))).toEqual(['ball']);
    expect(kinds(house)).toEqual(['house']);
    expect(kinds(house.slice(0, 2))).toEqual([]);
  });

  test('is recognised with a part half hidden, or one of three wholly', () => {
    expect(kinds([...snowman(30), box('green', 88, 10, 60, 140)])).toEqual(['snowman']);
    expect(kinds([...house, shape('circle', 'green', 98, 112, 24)])).toEqual(['house']);
  });
});

test('what is no picture is refused', () => {
  expect(() => see({ width: 2, height: 2, data: new Uint8Array(4) })).toThrow(InputError);
});

test.each([
  ['colours', (random) => [random(0, 256), random(0, 256), random(0, 256)]],
  ['black and white', (random) => Array(3).fill(random() < 0.5 ? 0 : 255)],
])('static in %s holds no shape but the one that is drawn on it', (_, grain) => {
  const random = seeded(1);
  const isDisc = (i) => Math.hypot((i % 120) - 60, Math.floor(i / 120) - 60) < 20;
  const pixels = Array.from({ length: 14_400 }, (_, i) => [...(isDisc(i) ? [255, 0, 0] : grain(random)), 255]);
  const { shapes } = see({ width: 120, height: 120, data: Uint8ClampedArray.from(pixels.flat()) });
  expect(shapes.map(({ type, color }) => `${color} ${type}`)).toEqual(['red circle']);
});
