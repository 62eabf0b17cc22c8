import { Activity, Posture } from 'throngway';
import { expect, test } from 'vitest';
import { open, reload } from './green.js';

async function withPlayer(at, more) {
  const game = await open();
  const place = (to) => game.simulation.placeBody('player', { at: to, crowd: 'hero', ...more });
  const player = place(at);
  const walk = (to) => {
    const [from, seconds] = [game.at(player), Math.ceil(game.from(player, to) / 1.5)];
    game.play(seconds, (time) => place([0, 1].map((i) => from[i] + ((time + 0.1) / seconds) * (to[i] - from[i]))));
  };
  return { ...game, player, place, walk };
}

test('a body with a crowd is one person, who goes where the program says and nowhere else', async () => {
  const { simulation, player, place, walk, play, at, column, events } = await withPlayer([2, 2]);
  expect([place([2, 2]), simulation.view.count]).toEqual([player, 1]);
  walk([2, 8]);
  expect([column('activity', player), column('headings', player)]).toEqual([
    Activity.walking,
    expect.closeTo(Math.PI / 2),
  ]);
  simulation.setAlarm();
  play(120);
  expect([at(player), column('activity', player)]).toEqual([[2, 8, 0], Activity.idle]);
  expect(() => simulation.command(player, { walkTo: [1, 1] })).toThrow(/takes only/);
  expect(() => simulation.moveAgent(player, { at: [1, 1] })).toThrow(/placeBody/);
  simulation.removeBody('player');
  expect([events('leave').length, simulation.view.count]).toEqual([1, 0]);
});

test('the player is served in turn, and queued behind', async () => {
  const { simulation, player, walk, play, events } = await withPlayer([21, 4]);
  const keeper = simulation.addAgent({ crowd: 'keepers', at: [21, 11] });
  const first = simulation.addAgent({ crowd: 'shoppers', at: [21, 8] });
  simulation.command(player, { use: 'stall' });
  walk([21, 7.6]);
  const last = simulation.addAgent({ crowd: 'shoppers', at: [23, 5] });
  play(2);
  expect(simulation.queues()[0].waiting).toEqual([player, last]);
  play(25);
  expect(events('finish').map((event) => [event.agent, event.with])).toEqual(
    [first, player, last].map((id) => [id, keeper]),
  );
  expect(events('done')).toMatchObject([{ agent: player }]);
  expect(simulation.describe(player).attributes).toMatchObject({ cash: 1, loaves: 1 });
});

test('a player who cannot pay is told why', async () => {
  const { simulation, player, play, events } = await withPlayer([21, 8], { attributes: { cash: 0 } });
  simulation.command(player, { use: 'stall' });
  play(0.1);
  expect(events('failed')).toMatchObject([{ reason: '"buy" requires cash >= 1' }]);
});

test('the player holds a seat, through a load too, until he walks off', async () => {
  const { simulation, player, play, walk, column, events } = await withPlayer([4.5, 10]);
  simulation.command(player, { use: 'bench' });
  play(1);
  const ann = simulation.addAgent({ crowd: 'sitters', at: [8, 8] });
  play(10);
  expect([column('posture', player), simulation.slots('bench')[0].user]).toEqual([Posture.sitting, player]);
  expect(simulation.queues()[0].waiting).toEqual([ann]);
  for (const isExact of [true, false]) {
    const again = await reload(simulation, { isExact });
    again.play(5);
    expect([again.simulation.uses(), again.at(player)]).toEqual([simulation.uses(), [4.5, 10, 0]]);
    expect(again.simulation.placeBody('player', { at: [4.5, 10], crowd: 'hero' })).toBe(player);
  }
  walk([1, 10]);
  play(4);
  expect([events('failed').length, simulation.uses()]).toMatchObject([1, [{ agent: ann }]]);
});

test('people come to talk to the player of their own accord, and stop when he talks to them', async () => {
  const { simulation, player, play, events, walk, from } = await withPlayer([5, 5]);
  const gossip = simulation.addAgent({ crowd: 'gossips', at: [9, 2] });
  play(12);
  expect(events('finish')).toMatchObject([{ agent: gossip, service: 'chat', with: player }]);
  const ann = simulation.addAgent({ crowd: 'idlers', at: [1, 1] });
  simulation.command(player, { talkTo: ann });
  walk([1.8, 1.8]);
  play(6);
  expect(events('finish')[1]).toMatchObject({ agent: player, with: ann });
  expect([from(ann, [1, 1]) < 0.3, simulation.sees(ann, player)]).toEqual([true, true]);
});
