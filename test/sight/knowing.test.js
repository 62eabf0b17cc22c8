import { checkScenario, createSimulation } from 'throngway';
import { describe, expect, test } from 'vitest';
import { apart, crowd, exit, isIn, LEAVE, lengthOf, rect, refusal, run, thing, times } from '../engine/scenes.js';

const RELIEF = { use: { takes: 2, effects: 'bladder = 0', slots: 4 } };
const toilet = (name, at, more) => thing(name, at, RELIEF, more);
const needy = (traits, more) => ({
  knows: 'by sight',
  traits: { bladder: 1, ...traits },
  ambitions: { relief: { want: 'bladder < 0.5' }, leave: LEAVE },
  ...more,
});

/** A corridor 60 m long with six rooms along its north side. The way in is at its west end. */
const corridor = (objects, profile, spawn = { at: [2, 1.5] }, more = {}) => ({
  duration: 400,
  world: {
    walkable: rect(0, 0, 60, 9),
    obstacles: times(6, (i) => [rect(10 * i + 1.5, 3, 8.5, 0.2), rect(10 * i + 9.8, 3, 0.2, 6)]).flat(),
    objects: [exit('way in', rect(0, 0.5, 0.5, 2)), ...objects],
  },
  crowds: [crowd('strangers', profile, spawn)],
  ...more,
});

/** Someone who stands at the middle of a hall and faces east. */
async function standing(objects, traits = {}, world = {}) {
  const simulation = await createSimulation({
    world: { walkable: rect(-100, -50, 200, 100), objects, ...world },
    crowds: [crowd('watcher', { knows: 'by sight', traits }, { at: [0, 0] })],
  });
  const knows = () => {
    simulation.advance(1);
    simulation.advance(1);
    return simulation.sightOf(1).beliefs.flatMap(({ name, stale }) => (stale ? [] : name));
  };
  return { simulation, knows };
}

describe('the cone', () => {
  const ring = [toilet('ahead', [20, 0]), toilet('aside', [5, 12]), toilet('behind', [-5, 0]), toilet('far', [45, 0])];

  test.each([
    [{}, ['ahead']],
    [{ visionAngle: 150 }, ['ahead', 'aside']],
    [{ visionAngle: 150, tiredness: 1 }, ['ahead']],
    [{ visionRange: 15 }, []],
    [{ gaze: 70 }, ['aside']],
    [{ telescope: 2 }, ['ahead', 'far']],
    [{ eyesClosed: true }, []],
  ])('with %o takes in %o', async (traits, seen) => {
    expect((await standing(ring, traits)).knows()).toEqual(seen);
  });

  test('comes back when the eyes open', async () => {
    const { simulation, knows } = await standing(ring, { eyesClosed: true });
    knows();
    expect([...simulation.cones().lengths, ...simulation.sightOf(1).outline]).toEqual([0]);
    simulation.changeAgent(1, { eyesClosed: false, gaze: 180 });
    expect(knows()).toEqual(['behind']);
    const { directions, angles, lengths } = simulation.cones();
    expect([Math.abs(directions[0]), angles[0], lengths[0]]).toEqual([Math.PI, (2 * Math.PI) / 3, 30].map(Math.fround));
  });

  test('makes out small things only from near by, and the smallest only with a microscope', async () => {
    const small = (name, at, size) => ({ name, at, look: { disc: { shape: 'circle', color: 'yellow', size } } });
    const things = [small('near plate', [8, 1], 0.2), small('far plate', [16, 1], 0.2), small('mite', [1, 0], 0.001)];
    expect((await standing(things)).knows()).toEqual(['near plate']);
    expect((await standing(things, { microscope: 40 })).knows()).toEqual(['near plate', 'mite']);
  });

  test('is blocked by walls, pillars and shut doors, and not by furniture or glass', async () => {
    const behind = async (object, world) => (await standing([ring[0], ...object], {}, world)).knows().includes('ahead');
    const shape = rect(10, -1, 0.2, 2);
    const shut = { name: 'door', kind: 'door', shape, attributes: { open: false } };
    expect(await behind([], { obstacles: [shape] })).toBe(false);
    expect(await behind([{ name: 'pillar', shape }])).toBe(false);
    expect(await behind([shut])).toBe(false);
    expect(await behind([{ name: 'booth', shape, services: RELIEF, opaque: true }])).toBe(false);
    expect(await behind([{ name: 'bench', shape, services: RELIEF }])).toBe(true);
    expect(await behind([{ ...shut, opaque: false }])).toBe(true);
    const { simulation, knows } = await standing([ring[0], shut]);
    expect(knows()).toEqual(['door']);
    expect(simulation.sightOf(1).outline.filter(([x, y]) => x > 10.01 && Math.abs(y) < 1)).toEqual([]);
    simulation.changeObject('door', { open: true });
    expect(knows()).toEqual(['ahead', 'door']);
  });
});

describe('strangers', () => {
  const hidden = toilet('toilet', [48, 8]);
  const firstUse = ({ events }) => events('start', 'use')[0]?.time;

  test('explore until they find what serves, and leave the way they came', async () => {
    const local = await run(corridor([hidden], needy({}, { knows: 'everything' })));
    const doings = new Set();
    const stranger = await run(corridor([hidden], needy()), {
      each: (simulation) => simulation.view.count && doings.add(simulation.explain(1).doing),
    });
    expect(firstUse(stranger)).toBeGreaterThan(firstUse(local) + 10);
    expect(doings).toContain('looking for something that serves');
    expect(stranger.events('leave')).toMatchObject([{ object: 'way in' }]);
  });

  test('go straight there after a sign, unless it faces away', async () => {
    const local = await run(corridor([hidden], needy({}, { knows: 'everything' })));
    const signed = (facing) =>
      run(corridor([hidden, { name: 'sign', at: [0.2, 1], pointsTo: 'toilet', facing }], needy()));
    expect(firstUse(await signed('east'))).toBeLessThan(firstUse(local) + 2);
    expect(firstUse(await signed('west'))).toBeGreaterThan(firstUse(local) + 10);
  });

  test('use what they know although something nearer is out of sight', async () => {
    const objects = [toilet('near', [8, 8]), toilet('far', [25, 0.5])];
    expect((await run(corridor(objects, needy()))).events('start')).toMatchObject([{ object: 'far' }]);
  });

  test('remember, so that the second time is a straight walk', async () => {
    const profile = {
      ...needy(),
      ambitions: { relief: { want: 'bladder < 0.5' }, wait: { want: 'in(hall)', urgency: 0.1 } },
    };
    const scenario = corridor([hidden], { ...profile, drift: { bladder: '0.5/min' } });
    scenario.world.areas = { hall: rect(1, 0, 3, 3) };
    const { events } = await run(scenario);
    const [first, second] = events('start', 'use');
    expect(second.time - first.time).toBeLessThan(60 + 45);
  });

  test('look for each step of a plan', async () => {
    const objects = [
      toilet('toilet', [20, 0.5], { requires: 'cash >= 1' }),
      thing('ATM', [38, 8], { withdraw: { effects: 'cash += 5', takes: 1 } }),
    ];
    expect((await run(corridor(objects, needy()))).used()).toEqual(['withdraw', 'use']);
  });

  test('give up on what is nowhere, after their search time or when they have been everywhere', async () => {
    const stay = async (searchTime) => (await run(corridor([], needy({ searchTime })))).summary;
    expect((await stay(20)).meanStay).toBeLessThan(50);
    expect(await stay(3600)).toMatchObject({ left: 1 });
  });

  test('find things on another floor', async () => {
    const scenario = corridor([toilet('toilet', [50, 5], { floor: 'upper' })], needy({ searchTime: 900 }), undefined, {
      duration: 900,
    });
    Object.assign(scenario.world, {
      floors: { upper: { elevation: 3, walkable: rect(20, 0, 40, 9) } },
      stairs: [{ from: { floor: 'ground', at: [23, 6] }, to: { floor: 'upper', at: [28, 6] } }],
    });
    expect((await run(scenario)).used()).toEqual(['use']);
  });

  test('in a group keep together while they look, and tell each other what they see', async () => {
    const profile = needy({ eyesClosed: { true: 1, false: 1 } }, { groupSize: 4 });
    const { tracks, events, agents } = await run(corridor([hidden], profile, { area: rect(1, 0, 3, 3), count: 4 }));
    expect(new Set([...agents.values()].map(({ attributes }) => attributes.eyesClosed)).size).toBe(2);
    expect(events('finish', 'use')).toHaveLength(4);
    const [leader, ...others] = tracks.values();
    const gaps = others.flatMap((track) => track.map((point, i) => apart(point, leader[i] ?? point)));
    expect(gaps.filter((gap) => gap > 8).length / gaps.length).toBeLessThan(0.05);
  });

  test('all get out when the way they came is shut', async () => {
    const objects = [{ name: 'gate', kind: 'door', shape: rect(4, 0, 0.2, 3) }, exit('back', rect(58, 8, 1.5, 1))];
    const profile = { extends: 'walkers', knows: 'by sight' };
    const scenario = corridor(
      objects,
      profile,
      { area: rect(12, 4, 6, 4), count: 30 },
      { events: [{ at: 1, set: 'gate.open = false' }] },
    );
    const { events, tracks } = await run(scenario);
    expect(events('leave').map(({ object }) => object)).toEqual(times(30, () => 'back'));
    expect(
      [...tracks.values()].filter((track) => track.some((point) => isIn(point, rect(4, 0, 9, 3)))).length,
    ).toBeGreaterThan(20);
  });
});

describe('a stale belief', () => {
  /** The stranger is told of the toilet at once, and cannot see it from the corridor. */
  const changed = (event, knows = 'by sight', each) => {
    const objects = [
      toilet('toilet', [28, 3.5], { attributes: { clean: true }, requires: 'self.clean' }),
      toilet('spare', [58, 8]),
      { name: 'sign', at: [5, 0.2], pointsTo: ['toilet', 'spare'] },
    ];
    return run(corridor(objects, needy({}, { knows }), undefined, { events: [{ at: 3, ...event }] }), { each });
  };
  const looksIn = ({ track }) => track.some((point) => isIn(point, rect(20, 2.8, 10, 6)));

  test.each([
    [{ set: 'toilet.clean = false' }],
    [{ remove: 'toilet' }],
    [{ move: { object: 'toilet', at: [48, 3.5] } }],
  ])('after %o is acted on until the place is seen', async (event) => {
    const staleAt = [];
    const stranger = await changed(event, 'by sight', (simulation) => {
      const belief =
        simulation.time % 4 === 0 && simulation.view.count && simulation.sightOf(1).beliefs.find(({ stale }) => stale);
      if (belief) staleAt.push(belief.at);
    });
    expect(new Set(staleAt.map(String))).toEqual(new Set(['28,3.5']));
    expect(looksIn(stranger)).toBe(true);
    expect(stranger.events('finish')).toMatchObject([{ object: 'spare' }]);
    expect(looksIn(await changed(event, 'everything'))).toBe(false);
  });

  test('is true again when the world changes back', async () => {
    const { simulation, knows } = await standing([
      toilet('toilet', [9, 0], { attributes: { clean: true }, requires: 'self.clean' }),
    ]);
    knows();
    simulation.changeAgent(1, { eyesClosed: true });
    simulation.changeObject('toilet', { clean: false });
    expect(knows()).toEqual([]);
    simulation.changeObject('toilet', { clean: true });
    expect(knows()).toEqual(['toilet']);
  });
});

test('asking what people see does not change the run', async () => {
  const scenario = corridor(
    [toilet('toilet', [28, 8])],
    needy(),
    { area: rect(1, 0, 3, 3), count: 5 },
    { duration: 30 },
  );
  const asked = await run(scenario, {
    each: (simulation) => simulation.time % 2 === 0 && simulation.sightOf(2) && simulation.cones(),
  });
  expect([...asked.tracks.values()].map(lengthOf)).toEqual([...(await run(scenario)).tracks.values()].map(lengthOf));
});

test('slips are named', async () => {
  expect(await refusal(corridor([], needy({}, { knows: 'by sihgt' })))).toMatch(/did you mean "by sight"/);
  const look = { body: { shape: 'circle', color: 'White' }, head: { shape: 'circle', color: 'grey', is: 'above bdy' } };
  expect(await refusal(corridor([{ name: 'snowman', at: [5, 1], look }], needy()))).toMatch(
    /head.is: .*did you mean "body"/,
  );
  const { warnings } = checkScenario(
    corridor(
      [toilet('toilet', [8, 8]), { name: 'sign', at: [5, 1], pointsTo: 'tolet' }],
      needy({}, { knows: 'by shapes' }),
    ),
  );
  expect(warnings.map(({ message }) => message)).toEqual([
    '"sign" points to an unknown name or kind "tolet"; did you mean "toilet"?',
    '"strangers" know by shapes, and nothing in the world has a look',
  ]);
});

test('strangers in an alarm get out, round a fire that they learn of by seeing it', async () => {
  const objects = [{ name: 'fire', kind: 'hazard', shape: rect(4, 0, 2, 3) }, exit('back', rect(58, 8, 1.5, 1))];
  const profile = { extends: 'occupants', knows: 'by sight' };
  const events = [{ at: 2, alarm: true, set: 'fire.active' }];
  const { summary } = await run(
    corridor(objects, profile, { area: rect(12, 4, 6, 4), count: 12 }, { events, duration: 600 }),
  );
  expect(summary.left).toBe(12);
});
