import fc from 'fast-check';
import { Activity } from 'throngway';
import { expect, test } from 'vitest';
import { rect, refusal, times } from '../engine/scenes.js';
import { green, open, reload } from './green.js';

const door = (open) => ({ name: 'door', kind: 'door', shape: rect(12, 9, 1, 3), attributes: { open } });
const divided = (isOpen) => green({ obstacles: [rect(12, 0, 1, 9)], objects: [door(isOpen)] });

const loft = (link) => ({
  world: {
    floors: { barn: { walkable: rect(0, 0, 10, 6) }, loft: { elevation: 3, walkable: rect(5, 0, 5, 6) } },
    links: [{ name: 'ladder', from: [4.5, 3], to: [5.2, 3, 3], ...link }],
  },
  crowds: [{ name: 'folk', profile: 'occupants' }],
});

test('a ray ends at a wall or a shut door, and a height is that of the nearest ground', async () => {
  const { simulation } = await open(divided(false));
  const { surface } = simulation;
  expect(surface.ray([2, 2], [9, 5])).toEqual({ at: [9, 5, 0], hit: false });
  expect(surface.ray([2, 2], [20, 2])).toEqual({ at: [expect.closeTo(11.8, 1), 2, 0], hit: true });
  expect(surface.ray([2, 10.5], [20, 10.5])).toEqual({ at: [expect.closeTo(11.9, 0), 10.5, 0], hit: true });
  simulation.changeObject('door', { open: true });
  expect(surface.ray([2, 10.5], [20, 10.5]).hit).toBe(false);
  const barn = (await open(loft())).simulation.surface;
  expect([[7, 3], [7, 3, 2], [2, 3, 2], [20, 3]].map(barn.height)).toEqual([0, 3, 0, undefined]); // prettier-ignore
});

test('a random point is near enough and has a way to it', async () => {
  const { surface } = (await open(divided(false))).simulation;
  const share = fc.integer({ min: 0, max: 999 }).map((n) => n / 1000);
  fc.assert(
    fc.property(fc.infiniteStream(fc.noBias(share)), fc.integer({ min: 1, max: 40 }), (shares, within) => {
      const [x, y] = surface.randomPoint([11, 5], { within, random: () => shares.next().value });
      return x < 12 && Math.hypot(x - 11, y - 5) <= within;
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(new Set(times(50, () => Math.floor(surface.randomPoint([11, 5])[0] / 4))).size).toBe(3);
});

test('people take a ladder one at a time, both ways', async () => {
  const { simulation, play, at, events } = await open(loft());
  const ups = times(4, (i) => simulation.addAgent({ crowd: 'folk', at: [1, 1 + i] }));
  const down = simulation.addAgent({ crowd: 'folk', at: [9, 3, 3] });
  ups.forEach((id, i) => simulation.command(id, { walkTo: [9, 1 + i, 3] }));
  simulation.command(down, { walkTo: [1, 1, 0] });
  play(30, () => expect(simulation.crossings().length).toBeLessThan(2));
  expect([...ups, down].map((id) => at(id)[2])).toEqual([3, 3, 3, 3, 0]);
  expect([events('link').length, events('done').length]).toEqual([5, 5]);
});

test('a manual link waits to be finished, through a load too', async () => {
  const first = await open(loft({ manual: true, oneWay: true }));
  const ann = first.simulation.addAgent({ crowd: 'folk', at: [1, 3] });
  first.simulation.command(ann, { walkTo: [9, 3], floor: 'loft' });
  first.play(20);
  const link = { name: 'ladder', from: [4.5, 3, 0], to: [5.2, 3, 3], manual: true };
  expect([first.events('link'), first.column('activity', ann)]).toMatchObject([
    [{ agent: ann, link }],
    Activity.riding,
  ]);
  expect([first.simulation.layout().links, first.simulation.surface.path([9, 3, 3], [1, 3, 0])]).toEqual([
    [link],
    undefined,
  ]);
  for (const isExact of [true, false]) {
    const { simulation, play, at, events } = await reload(first.simulation, { isExact });
    play(2);
    expect(simulation.crossings()).toEqual([{ agent: ann, link }]);
    expect([simulation.finishLink(ann), simulation.finishLink(ann), at(ann)[2]]).toEqual([true, false, 3]);
    play(5);
    expect(events('done').length).toBe(1);
  }
});

test('a teleporter is taken where it saves a long way round', async () => {
  const links = [{ from: [10, 1], to: [15, 1], takes: 0 }];
  const { simulation, play, events } = await open({ ...green({ ...divided(true).world, links }) });
  simulation.command(simulation.addAgent({ crowd: 'idlers', at: [8, 1] }), { walkTo: [17, 1] });
  play(4);
  expect([events('link').length, events('done').length]).toEqual([1, 1]);
});

test('a link that ends in the air is refused', async () => {
  expect(await refusal(loft({ to: [2, 3, 3] }))).toBe('world.links.0.to: this end of the link is not on the ground');
});
