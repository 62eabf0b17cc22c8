// A green with a few things on it, and the means to play in it.
import { createSimulation, restoreSimulation } from 'throngway';
import { exit, rect } from '../engine/scenes.js';

export const BENCH = {
  name: 'bench',
  shape: rect(4, 11, 1, 0.5),
  facing: 'south',
  services: { sit: { takes: 600, posture: 'sitting', effects: 'rested' } },
};

export const STALL = {
  name: 'stall',
  shape: rect(20, 9, 2, 1),
  facing: 'south',
  services: { buy: { takes: 6, provider: 'keeper', requires: 'cash >= 1', effects: ['cash -= 1', 'loaves += 1'] } },
};

const chat = { chat: { takes: 4, effects: 'chats += 1' } };
const folk = (name, profile = {}) => ({ name, profile: { traits: { speed: 1.3, cash: 2 }, ...profile } });

export const green = (world = {}, more = {}) => ({
  world: {
    walkable: rect(0, 0, 30, 12),
    obstacles: [rect(12, 3, 1, 6)],
    objects: [BENCH, STALL, exit('gate', rect(29.5, 0, 0.5, 2))],
    ...world,
  },
  crowds: [
    folk('idlers', { services: chat }),
    folk('hero', { services: chat }),
    folk('keepers', { traits: { keeper: true } }),
    folk('shoppers', { ambitions: { shop: { want: 'loaves += 1' } } }),
    folk('sitters', { ambitions: { rest: { want: 'rested' } } }),
    folk('gossips', { ambitions: { talk: { want: 'chats += 1' } } }),
  ],
  ...more,
});

/** The simulation with the events that it has had, and ways to step it and to look at it. */
function watched(simulation) {
  const all = [];
  simulation.on('*', (event) => all.push(event));
  const at = (id) => simulation.describe(id).position;
  return {
    simulation,
    at,
    events: (type) => all.filter((event) => event.type === type),
    from: (id, [x, y]) => Math.hypot(at(id)[0] - x, at(id)[1] - y),
    column: (name, id) => simulation.view[name][simulation.view.ids.indexOf(id)],
    play(seconds, each) {
      for (let step = 0; step < 10 * seconds; step++) {
        each?.(step / 10);
        simulation.step();
      }
    },
  };
}

export const open = async (scenario = green()) => watched(await createSimulation(scenario));

/** Through JSON. Without `isExact`, from the save alone. */
export async function reload(simulation, { isExact, ...options } = {}) {
  const snapshot = JSON.parse(JSON.stringify(simulation.save()));
  if (!isExact) delete snapshot.state;
  return watched(await restoreSimulation(snapshot, options));
}
