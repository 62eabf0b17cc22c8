import fc from 'fast-check';
import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { apart, crowd, rect, room, run, wanting } from './scenes.js';

const world = {
  modules: {
    seat: { actions: 'sit', services: { sit: { takes: 8, effects: 'tiredness = 0' } } },
    dry: { properties: 'dry', attributes: { wet: false } },
    wet: { properties: 'wet', attributes: { wet: true } },
    tap: { services: { drink: { takes: 1, effects: 'thirst = 0' } } },
  },
  kinds: {
    bench: {
      modules: 'dry',
      sites: { 'left seat': { at: [0, 1], modules: 'seat' }, 'right seat': { at: [0, -1], modules: 'seat' } },
    },
    stool: { modules: ['seat', 'dry'] },
  },
  objects: [
    { name: 'bench', kind: 'bench', at: [10, 5], facing: 'north' },
    { name: 'stool', kind: 'stool', at: [18, 9] },
  ],
};
const namesOf = (objects) => objects.map(({ name }) => name);
const stayer = (want, traits) => crowd('people', { traits, ambitions: { wish: { want } } }, { at: [[8, 2]] });

test('each site of an object serves by its own modules', async () => {
  const { events } = await run(
    room(
      world,
      wanting(
        'tiredness < 0.5',
        { tiredness: 1 },
        {
          at: [
            [9, 4],
            [11, 4],
          ],
        },
      ),
    ),
  );
  expect(
    events('finish')
      .map(({ object }) => object)
      .sort(),
  ).toEqual(['bench left seat', 'bench right seat']);
});

test('sites move and go with their object', async () => {
  const simulation = await createSimulation(room(world, []));
  simulation.moveObject('bench', { at: [4, 4], facing: 'east' });
  expect(simulation.describeObject('bench left seat')).toMatchObject({
    type: 'site',
    at: [4, 5],
    container: simulation.describeObject('bench').handle,
  });
  simulation.removeObject('bench');
  expect(namesOf(simulation.layout().objects)).toEqual(['stool', 'east']);
});

test('modules attach and detach on one object, even those of its kind', async () => {
  const simulation = await createSimulation(room(world, []));
  simulation.detachModule('stool', 'Dry');
  simulation.attachModule('stool', 'wet');
  expect(simulation.describeObject('stool')).toMatchObject({
    properties: ['wet'],
    attributes: { wet: true },
    services: ['sit'],
  });
  expect(simulation.describeObject('bench').properties).toEqual(['dry']);
  expect(() => simulation.attachModule('stool', 'wett')).toThrow(/did you mean "wet"/);
});

test('people use a module once it is attached, and let go when it is detached', async () => {
  const attached = await run(
    room(world, stayer('thirst < 0.5', { thirst: 1 }), {
      events: [{ at: 50, attach: { object: 'bench', module: 'tap' } }],
    }),
  );
  expect(attached.events('finish')).toMatchObject([
    { object: 'bench', service: 'drink', time: expect.closeTo(54, -1) },
  ]);
  const detach = ['left', 'right'].map((side) => ({ object: `bench ${side} seat`, module: 'seat' }));
  const detached = await run(room(world, stayer('tiredness < 0.5', { tiredness: 1 }), { events: [{ at: 7, detach }] }));
  expect([detached.events('interrupt').length, detached.events('finish')[0].object]).toEqual([1, 'stool']);
});

test('an agent finds things by property or action within a radius, and uses one', async () => {
  const seen = [];
  const nosy = {
    think(person) {
      if (person.time > 0) return;
      seen.push(
        namesOf(person.find({ within: 20, property: 'dry' })),
        namesOf(person.find({ within: 4, action: 'sit' })),
      );
      person.use(person.find({ within: 20, kind: 'stool' })[0].handle);
    },
  };
  const { events } = await run(
    room(world, { ...crowd('people', {}, { at: [[8, 2]] }), control: 'nosy' }, { duration: 30 }),
    { agentEngines: { nosy } },
  );
  expect(seen).toEqual([['bench', 'stool'], ['bench left seat']]);
  expect(events('finish')).toMatchObject([{ object: 'stool' }]);
});

test('a query finds just what a search of everything would, as things move', async () => {
  const position = fc.tuple(fc.integer({ min: -99, max: 99 }), fc.integer({ min: -99, max: 99 }));
  const property = fc.asyncProperty(
    fc.array(position, { minLength: 30, maxLength: 80 }),
    position,
    fc.integer({ min: 0, max: 90 }),
    async (points, at, within) => {
      const objects = points.map((point, i) => ({ name: `thing ${i}`, at: point, properties: i % 2 ? 'odd' : 'even' }));
      const simulation = await createSimulation({ world: { walkable: rect(-100, -100, 200, 200), objects } });
      simulation.find({ at, within });
      simulation.moveObject('thing 1', { at });
      const away = ({ at: [x, y] }) => apart({ x, y }, { x: at[0], y: at[1] });
      const expected = simulation
        .layout()
        .objects.filter((entity) => entity.properties.includes('odd') && away(entity) <= within);
      expect(namesOf(simulation.find({ at, within, property: 'odd' })).sort()).toEqual(namesOf(expected).sort());
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 30 });
});
