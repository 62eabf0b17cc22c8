import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { HOUSE, model, shell, slab, space } from './models.js';
import { imported, middleOf, near, refusal } from './plans.js';

test('a model gives storeys, rooms, doors, furniture and stairs with their turns', async () => {
  const plan = await imported('house.ifc', model(HOUSE));
  const { floors, stairs, areas } = plan.world;
  expect(Object.entries(floors).map(([name, { elevation }]) => `${name} ${elevation}`)).toEqual(['Erdgeschoss 0', 'Obergeschoss 3']); // prettier-ignore
  expect(Object.entries(areas).map(([name, { properties }]) => `${name} ${properties}`)).toEqual(['Flur corridor', 'Küche kitchen', 'Office office']); // prettier-ignore
  expect([0.95, 1.05, 1.85, 1.95].map((y) => plan.isFloor(8.05, y, 'Erdgeschoss'))).toEqual([false, true, true, false]);
  expect([plan.isFloor(-2, 4, 'Erdgeschoss'), plan.isFloor(6, 7, 'Obergeschoss')]).toEqual([false, false]);
  expect(plan.exits.map(({ shape, floor }) => [shape.rect[1], shape.rect[3], floor])).toEqual([[1, 1.2, undefined]]);
  expect(middleOf(plan.thing('Bed (Standard)'))).toEqual([11, 7]);
  expect(stairs).toEqual([
    {
      from: { floor: 'Erdgeschoss', at: [3, 6.3] },
      via: [[5.9, 6.3], [5.9, 7.5]],
      to: { floor: 'Obergeschoss', at: [3, 7.5] },
      width: 1,
    },
  ]); // prettier-ignore
  expect(plan.cutOff).toEqual([]);
});

test('it is the same in IFC 2X3, in feet, zipped and far from the origin', async () => {
  const packed = zipSync({ 'house.ifc': strToU8(model(HOUSE, { schema: 'IFC2X3', unit: 'foot', east: 5e5 })) });
  const plan = await imported('house.ifczip', packed);
  expect(plan.area()).toEqual(near(2 * 96 - 0.7 - 7.5, 1));
  expect(plan.world.stairs[0].to.at).toEqual([500_003, 7.5]);
});

test('a ramp is a flight, and a lift serves the storeys', async () => {
  const ramp = ['IFCRAMPFLIGHT', '', [[2, 6, 8, 2, -0.1, 0.1, 2.4]]];
  const car = ['IFCTRANSPORTELEMENT', '', [[10, 0, 2, 2, 0, 2.2]], '$,.ELEVATOR.'];
  const storeys = [
    ['0', 0, [...shell, slab([0, 0, 12, 8]), ramp, car]],
    ['1', 2.4, [slab([0, 0, 12, 6], [10, 6, 2, 2]), space('Shop', 0, 0, 12, 8)]],
  ];
  const { stairs, lifts } = (await imported('a.ifc', model(storeys))).world;
  expect(stairs).toMatchObject([{ from: { at: [near(2, 0.3), 7] }, to: { at: [near(10, 0.3), 7] }, width: 2 }]);
  expect(lifts).toEqual([{ at: [11, 1], floors: ['0', '1'] }]);
});

const text = model(HOUSE);
test.each([
  [text.replace(/\n#\d+=IFCPOLYLINE.*/, ''), /^a.ifc:\d\d:1: #\d+=IFCARBITRARYCLOSEDPROFILEDEF refers to #\d+, which the file lacks/],
  [text.replace("'Flur'", "'Flur"), /#\d+=IFCSPACE has a text that is not closed/],
  [text.slice(0, text.indexOf('IFCDOOR(') + 8), /#\d+=IFCDOOR is the last .* cut short/],
  [text.replace('IFCPOLYLINE', 'IFCPOLYLIME'), /#\d+=IFCPOLYLIME is of no type/],
  [text.replace(/(#\d+)=IFCLOCALPLACEMENT\(\$/, '$1=IFCLOCALPLACEMENT($1'), /IFCLOCALPLACEMENT is placed relative to itself/],
  [text.replace('IFC4', 'AP214'), /FILE_SCHEMA/],
  [model([['0', 0, shell.slice(0, 1)]]), /no slabs, spaces or doors/],
  ['<ifcXML/>', /ifcXML is not read/],
])('a broken model is refused with its cause: %#', async (content, cause) => {
  expect(await refusal('a.ifc', content)).toMatch(cause);
}); // prettier-ignore

test('a model of spaces alone gets doors, and stairs in its stairwell', async () => {
  const rooms = [
    space('Treppenhaus', 0, 0, 3, 6),
    space('Büro', 3.2, 0, 4, 6),
    ['IFCWALL', '', [[3, 0, 0.2, 6, 0, 3]]],
  ];
  const plan = await imported('a.ifc', model([0, 3].map((z) => [`at ${z}`, z, rooms])));
  expect(plan.said).toContain('no stairs lead up to at 3, so some were put in the room "Treppenhaus"');
  expect([plan.world.stairs.length, plan.cutOff]).toEqual([1, []]);
});

test('a sketch of walls and doors alone has the floor that they surround', async () => {
  const plan = await imported('sketch.ifc', model([['Ground', 0, shell]]));
  expect([plan.isFloor(6, 4), plan.isFloor(-1, 4), plan.exits.length]).toEqual([true, false, 1]);
  expect(plan.said).not.toContain('warning');
});
