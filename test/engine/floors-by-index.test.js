import { createSimulation } from 'throngway';
import { expect, test } from 'vitest';
import { crowd, rect } from './scenes.js';

const building = {
  world: {
    floors: { below: { elevation: -3, walkable: rect(0, 0, 20, 10) }, street: { walkable: rect(0, 0, 20, 10) } },
    stairs: { from: { floor: 'below', at: [4, 8] }, to: { floor: 'street', at: [10, 8] } },
    objects: { name: 'kiosk', shape: rect(15, 3, 1, 1), floor: 'street', kind: 'hazard' },
  },
  crowds: { ...crowd('people', {}, { at: [[2, 2]], floor: 'below' }), control: 'mine' },
};

test('a floor that one call gives can be given to another', async () => {
  let kiosk;
  const mine = { think: (agent) => agent.busy || agent.floor === kiosk.floor || agent.walkTo([12, 3], kiosk.floor) };
  const simulation = await createSimulation(building, { agentEngines: { mine } });
  kiosk = simulation.describeObject('kiosk');
  expect(kiosk).toMatchObject({ floor: 1, kinds: ['hazard'], exit: false });
  expect(simulation.find({ at: kiosk.at, floor: kiosk.floor, within: 1 })).toEqual([kiosk]);
  const crate = simulation.addObject({ name: 'crate', at: [1, 1], floor: 1 });
  expect(simulation.describeObject(crate).floor).toBe(1);
  simulation.moveObject(crate, { floor: 0 });
  expect(simulation.describeObject(crate).floor).toBe(0);
  simulation.step();
  expect(simulation.describe(1).floor).toBe(0);
  while (simulation.time < 40) simulation.step();
  expect(simulation.describe(1).floor).toBe(1);
  expect(() => simulation.placeBody('player', { at: [1, 1], floor: 2 })).toThrow(/numbered 0 to 1, not 2/);
});
