import { expect, test } from 'vitest';
import { imported, middleOf, near, refusal } from './plans.js';

const svg = (body, size = 'viewBox="0 0 240 140"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${size}>${body}</svg>`;

/** 20 by 10 m inside at 0.1 m a unit, with a door painted over its west wall. */
const HALL = `<rect x="19" y="19" width="202" height="102" fill="none" stroke="#333" stroke-width="2"/>
  <rect x="17" y="60" width="4" height="20" fill="white"/>`;

test('transforms, curves, reuse and style sheets are followed, and y is turned up', async () => {
  const plan = await imported(
    'hall.svg',
    `\uFEFF<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ink "#000">]>${svg(`<style><![CDATA[ .st0 { fill: #222 } g .st1 { display: none } ]]></style>
    <defs><path id="path7" class="st0" d="m-5 0a5 5 0 1010 0 5 5 0 10-10 0z"/></defs>${HALL}
    <g transform="translate(100,40) scale(2)"><g transform="rotate(90)"><use xlink:href="#path7" x="10"/></g></g>
    <g><rect class="st1" x="150" y="30" width="20" height="20"/></g>
    <path fill="&ink;" d="M180 100h20v10H180Z"/>`)}`,
    { scale: '10 cm' },
  );
  expect(plan.area()).toEqual(near(200 - Math.PI - 2, 0.6));
  expect([[10, 8], [19, 3.5], [16, 10]].map((point) => plan.isFloor(...point))).toEqual([false, false, true]); // prettier-ignore
  expect(plan.exits.map(middleOf)).toEqual([[near(2.15, 0.1), 7]]);
});

test('things are named by ids, titles, groups and labels, and a sealed room that has a name is opened', async () => {
  const plan = await imported(
    'hall.svg',
    svg(`${HALL}<path d="M160 20V120" stroke="black" stroke-width="2"/>
    <rect id="bench_1" x="40" y="30" width="18" height="5" fill="tan"/>
    <circle id="circle12" cx="100" cy="70" r="6" fill="blue"><title>Fountain</title></circle>
    <g id="chairs"><rect x="70" y="100" width="5" height="5"/><rect x="130" y="100" width="5" height="5"/></g>
    <text x="190" y="66" font-size="6" text-anchor="middle"><tspan>Coffee</tspan><tspan x="190" y="73">shop</tspan></text>
    <text x="60" y="135" font-size="6">Drawn by nobody</text>`),
  );
  expect(plan.said).toMatch(/a unit is 0.1 m, which makes its walls 0.2 m thick/);
  expect(Object.fromEntries(plan.things.map((thing) => [thing.name, middleOf(thing)]))).toEqual({
    entrance: [near(2.15, 0.1), 7],
    bench_1: [4.9, near(10.75, 0.06)],
    Fountain: [10, 7],
    'chairs 1': [near(7.25, 0.06), near(3.75, 0.06)],
    'chairs 2': [near(13.25, 0.06), near(3.75, 0.06)],
    room: [near(8.9, 0.2), 7],
    'Coffee shop': [near(19, 0.2), 7],
  });
  expect(plan.said).toContain('1 room had no way in');
  expect(plan.cutOff).toEqual([]);
});

test('with --as-drawn a sealed room stays so, and is reported', async () => {
  const body = `${HALL}<path d="M160 20V120" stroke="black" stroke-width="2"/><text x="180" y="70" font-size="6">Cafe</text>`;
  const plan = await imported('hall.svg', svg(body), { asDrawn: true });
  expect(plan.said).toMatch(/cut off: 59 m² at \(19.\d, 7.0\), with Cafe/);
  expect(plan.cutOff).toHaveLength(1);
});

test('a map of coloured shapes with no walls is walked on, and its named shapes are areas', async () => {
  const body = `<polygon points="0,0 240,0 240,140 0,140" fill="#eee"/><rect id="Bakery" x="0" y="0" width="60" height="40" fill="#fc9"/>`;
  const plan = await imported('map.svg', svg(body), { width: '24 m' });
  expect(plan.area()).toEqual(near(24 * 14, 0.1));
  expect(plan.thing('Bakery')).toEqual({
    name: 'Bakery',
    kind: 'auto',
    shape: { rect: [0, 10, 6, 4] },
    properties: ['shop'],
  });
});

test('the scale comes from a stated ratio on real paper, or from the swing of doors', async () => {
  const onPaper = svg(
    `${HALL}<text x="5" y="135">Scale 1:200</text>`,
    'width="120mm" height="70mm" viewBox="0 0 240 140"',
  );
  expect((await imported('a.svg', onPaper)).said).toMatch('a unit is 0.1 m');
  const swings = [60, 120].map(
    (x) => `<path d="M${x} 20v17a17 17 0 0 0 17-17" fill="none" stroke="black" stroke-width=".2"/>`,
  );
  expect((await imported('a.svg', svg(HALL + swings.join('')))).said).toMatch('a unit is 0.05 m');
});

test.each([
  ['<svg><g></svg>', /a.svg:1:6: <g> is not closed/],
  ['<html/>', /expected <svg>/],
  [svg('\n<path d="M0 0L5"/>'), /a.svg:2:1: the path of this <path> cannot be read/],
  [svg('<image href="plan.png"/>'), /only a picture/],
  [svg('<g id="a"><use href="#a"/></g>'), /used within itself/],
])('a broken SVG is refused with its cause: %#', async (content, cause) => {
  expect(await refusal('a.svg', content)).toMatch(cause);
});

const pale = HALL.replace('#333', '#eee').replace('white', '#124');
test.each([
  ['within the frame of its sheet', `<rect x="1" y="1" width="238" height="138" fill="none" stroke="black" stroke-width="0.3"/>${HALL}`],
  ['pale on a dark page', `<rect width="100%" height="100%" fill="#124"/>${pale}`],
  ['in colours for light and dark', HALL.replace('stroke="#333"', 'style="stroke: light-dark(rgb(0, 0, 0), rgb(255, 255, 255))"')],
  ['in the colour of a variable', HALL.replace('#333', 'var(--ink, #333)')],
  ['with glyphs for letters', `<defs><symbol id="glyph0-1"><path d="M0 0h9v9h-9z"/></symbol></defs>${HALL}<use href="#glyph0-1" x="90" y="60"/>`],
])('a hall is the same %s', async (_, body) => {
  const plan = await imported('hall.svg', svg(body), { scale: 0.1 });
  expect(plan.area()).toEqual(near(200, 0.6));
  expect(plan.things.map(middleOf)).toEqual([[near(2.15, 0.1), 7]]);
}); // prettier-ignore

test('a thin outer wall round blocks of shops is no frame if an entrance lies on it', async () => {
  const block = (y) =>
    `<path d="M40 ${y}H200V${y + 30}H40V${y + 20}M40 ${y}v10" fill="none" stroke="black" stroke-width="4"/>`;
  const body = `<rect x="1" y="1" width="238" height="138" fill="none" stroke="black" stroke-width="0.75"/>
    ${block(25)}${block(85)}<rect id="entrance" x="100" y="2" width="20" height="6" fill="tan"/>`;
  const plan = await imported('mall.svg', svg(body), { scale: 0.1 });
  expect(plan.said).not.toContain('frame');
  expect([[12, 7], [22, 7]].map((point) => plan.isFloor(...point))).toEqual([true, true]); // prettier-ignore
});

test('a text that was turned into outlines names its room, and blocks nothing', async () => {
  const letters = '<g id="text9" aria-label="Cafe"><path d="M180 66h5v6h-5z"/><path d="M190 66h5v6h-5z"/></g>';
  const body = `${HALL}<path d="M160 20V120" stroke="black" stroke-width="2"/>${letters}`;
  const plan = await imported('hall.svg', svg(body), { scale: 0.1 });
  expect(Object.keys(plan.world.areas)).toEqual(['Cafe', 'room']);
  expect(plan.isFloor(18.2, 7.1)).toBe(true);
});

test('people come in by the front door, though it stands open along a wall, and not by the garage', async () => {
  const body = `<path d="M100 120H20V20H80M100 20H220V120H109M99 120V90M120 20V60H20" fill="none" stroke="black" stroke-width="2"/>
    <path d="M100 120H109M100.5 111A8.5 8.5 0 0 1 109 119.5" fill="none" stroke="black" stroke-width="0.2"/>
    <rect id="garage" x="21" y="21" width="98" height="38" fill="#eee"/>`;
  const plan = await imported('house.svg', svg(body), { scale: 0.1 });
  expect(Object.fromEntries(plan.exits.map((way) => [way.name, middleOf(way)]))).toEqual({
    entrance: [near(10.5, 0.2), near(2.3, 0.2)],
    exit: [near(9, 0.2), near(11.7, 0.2)],
  });
});

test.each(['', 'fill="#eee"', 'fill="white" stroke="black"'])(
  'a shape that is called the floor needs no walls, and its one sofa gives the scale: %s',
  async (paint) => {
    const body = `<rect id="floor" width="200" height="120" ${paint}/><rect id="sofa" x="40" y="40" width="42" height="20"/>`;
    const plan = await imported('room.svg', svg(body));
    expect(plan.world.walkable.rect.slice(2)).toEqual([10, 6]);
    expect(plan.thing('sofa').shape.rect.slice(2)).toEqual([2.1, 1]);
    expect(plan.notes.filter(({ type }) => type === 'warning')).toEqual([]);
  },
);

test('a nameless block on such a floor is no building', async () => {
  const body = '<rect id="floor" width="200" height="120" fill="#eee"/><rect x="40" y="40" width="40" height="20"/>';
  expect((await imported('room.svg', svg(body), { scale: 0.05 })).area()).toEqual(near(58, 0.2));
});
