import { checkProfile, checkScenario, createSimulation, scenarioFor } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, exit, rect, refusal, room, run, thing, walkers, wanting } from './scenes.js';

const someone = walkers({ at: [[1, 1]] });
const withService = (service) => room({ objects: [thing('bar', [5, 5], { pour: service })] }, someone);
const withTraits = (traits) => room({}, crowd('people', { traits }, { at: [[1, 1]] }));
const warningsOf = (scenario) =>
  checkScenario(scenario).warnings.map(({ path, message }) => `${path.join('.')}: ${message}`);

test.each([
  [{ ...room({}, []), format: 2 }, /^format: .*reads format 1/],
  [{ world: {} }, /^world.walkable: "walkable" is missing/],
  [room({}, [], { duration: '20 metres' }), /^duration: expected a time/],
  [room({}, [], { events: [{ at: '08:00', remove: 'east' }] }), /^events.0.at: a clock time needs/],
  [room({}, [], { events: [{ at: 1, set: 'eats.open = false' }] }), /^events.0.set.0: .*did you mean "east"/],
  [room({}, [], { events: [{ at: 1, set: 'cups = 0' }] }), /there is no agent here; write OBJECT.cups/],
  [room({ obstacles: [{ rect: [1, 1, 2] }] }, []), /^world.obstacles.0.rect: expected \[x, y, width, height\]/],
  [room({ areas: { line: rect(1, 1, 2, 0) } }, []), /^world.areas.line.shape: this shape has no area/],
  [room({ objects: [{ name: 'way', kind: 'exti', at: [1, 1] }] }, []), /^world.objects.0.kind: .*did you mean "exit"/],
  [room({ objects: [{ name: 'ghost' }] }, []), /^world.objects.0: give "ghost" either a point/],
  [
    room(
      {
        objects: [
          { name: 'a', id: 'x', at: [1, 1] },
          { name: 'b', id: 'X', at: [2, 2] },
        ],
      },
      [],
    ),
    /^world.objects.1.id: .*given twice/,
  ],
  [room({ kinds: { a: { extends: 'b' }, b: { extends: 'a' } } }, []), /includes itself/],
  [withService({ slot: 2 }), /^world.objects.0.services.pour.slot: .*did you mean "slots"/],
  [withService({ slots: 0 }), /pour.slots: 0 is too small/],
  [withService({ takes: '1,5 min' }), /pour.takes: .*decimals with a point/],
  [withService({ effects: 'cash == 3' }), /pour.effects.0: expected =, \+=/],
  [withService({ reactions: { service: 'puor' } }), /reactions.0.service: .*did you mean "pour"/],
  [withService({ gives: { more: { want: 'cash >' } } }), /gives.more.want.0: expected a name/],
  [withTraits({ speed: { nromal: [1, 0.2] } }), /traits.speed.nromal: .*did you mean "normal"/],
  [withTraits({ speed: -1 }), /traits.speed: speed must be a number from 0 to 10/],
  [withTraits({ age: { child: '15%', adult: '70%' } }), /traits.age: the shares add up to 85%/],
  [room({}, crowd('people', 'walker', { at: [[1, 1]] })), /^crowds.0.profile: .*did you mean "walkers"/],
  [
    room({ areas: { entrance: rect(0, 0, 2, 2) } }, walkers({ area: 'entrence', count: 1 })),
    /spawn.0.area: .*did you mean "entrance"/,
  ],
  [room({}, walkers({ area: rect(30, 0, 2, 2), count: 1 })), /spawn.0.area: no part of this area is walkable/],
  [
    room(
      {},
      walkers({
        at: [
          [1, 1],
          [25, 1],
        ],
      }),
    ),
    /spawn.0.at.1: this point is not on the walkable floor/,
  ],
  [room({}, walkers({ area: rect(0, 0, 2, 2) })), /needs a rate or a count/],
  [room({}, walkers({ area: rect(0, 0, 2, 2), count: 1e9 })), /count: .* too large/],
  [room({}, { ...someone, control: 'semantik' }), /^crowds.0.control: .*did you mean "semantic"/],
])('mistake %# is refused with its place and cause', async (scenario, message) =>
  expect(await refusal(scenario)).toMatch(message),
);

test('letter case, spacing, units and empty rows change nothing', async () => {
  const typed = {
    Duration: '4 MIN',
    World: {
      Walkable: { RECT: [0, 0, '20 m', 10] },
      obstacles: null,
      Objects: [null, { Name: ' east ', Kind: 'Exit', Shape: rect(19, 4, 1, 2) }],
    },
    crowds: { name: 'walkers', profile: { Extends: 'WALKERS' }, Socket: { Spawn: { AT: [1, 1] } } },
  };
  expect((await run(typed)).track).toEqual((await run(room({}, someone))).track);
});

test('a sound scenario has no warnings, and lists its objects', () => {
  expect(checkScenario(room({ obstacles: [rect(5, 5, 2, 2)] }, someone))).toEqual({
    walkableArea: 196,
    objects: [{ name: 'east', kind: 'exit', services: ['leave'] }],
    warnings: [],
  });
});

test('it warns of an ambition that nothing serves, an attribute never set, a stray label and a sealed object', () => {
  const objects = [
    thing('bar', [5, 5], { pour: { requires: ['csah > 3', 'age != chlid'], effects: 'cash -= 3' } }),
    thing('safe', [15, 9], { open: {} }),
  ];
  const obstacles = [rect(13, 7, 7, 0.2), rect(13, 7, 0.2, 3)];
  expect(warningsOf(room({ objects, obstacles }, wanting('thirst < 0.2', { thirst: 1 })))).toEqual([
    'crowds.0.profile.ambitions.wish: nothing in the world can serve the ambition "wish": no service brings about thirst < 0.2',
    'world.objects.0.services.pour.requires.0: the attribute "csah" is read and never set, so it is always 0 or false; did you mean "cash"?',
    'world.objects.0.services.pour.requires.1: nothing ever has the label "chlid"; did you mean "child"?',
    'world.objects.1: nobody can reach "safe"',
  ]);
});

test('a service that only makes a need worse does not count as serving it', () => {
  const objects = [thing('bar', [5, 5], { pour: { effects: 'bladder += 0.3' } })];
  expect(warningsOf(room({ objects }, wanting('bladder < 0.2', { bladder: 1 })))).toEqual([
    expect.stringMatching(/can serve the ambition "wish"/),
  ]);
});

test('a profile is checked by itself, and is warned for naming a thing in a world', () => {
  expect(checkProfile({ ambitions: { drink: { want: 'thirst < 0.2', when: 'bar.cups > 0' } } })).toMatchObject([
    { path: ['ambitions', 'drink', 'when', 0] },
  ]);
  expect(() => checkProfile({ ambitions: { drink: { want: 'thirst <' } } })).toThrow(/^ambitions.drink.want.0/);
});

test('visitors cross a bare world from one way out to another', async () => {
  for (const objects of [[], [exit('west', rect(0, 4, 1, 2)), exit('east', rect(39, 4, 1, 2))]]) {
    const { summary } = await run(scenarioFor({ walkable: rect(0, 0, 40, 10), objects }), { tracks: false });
    expect(summary.left).toBeGreaterThan(50);
    expect(summary.meanStay).toBeGreaterThan(20);
  }
});

test('a later format is refused for its version, whatever keys it has', async () => {
  await expect(createSimulation({ ...room({}, []), format: 2, weather: 'rain' })).rejects.toThrow(
    /^format: .*update it[^\n]*$/,
  );
});

test('among many names, one is offered that holds the unknown one as a word', async () => {
  const objects = [...Array.from({ length: 20 }, (_, i) => `lamp ${i}`), 'SM_Park_Bench_01'].map((name) => ({
    name,
    at: [1, 1],
  }));
  const simulation = await createSimulation(room({ objects }, []));
  expect(() => simulation.describeObject('bench')).toThrow('did you mean "SM_Park_Bench_01"?');
});
