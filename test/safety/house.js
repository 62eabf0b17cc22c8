// Two storeys, with a flight to the south, which is the nearer, and one to the north.
import { crowd, exit, rect, walkers } from '../engine/scenes.js';

export const flight = (name, y, more) => ({
  name,
  from: { floor: 'ground', at: [3, y] },
  to: { floor: 'first', at: [9, y] },
  width: 1.2,
  ...more,
});

export const upstairs = (count) => ({ floor: 'first', area: rect(10, 0, 10, 4.5), count });

export const house = ({ objects = [], height = 4, ...world } = {}, more = {}) => ({
  duration: 150,
  world: {
    floors: { ground: { walkable: rect(0, 0, 20, 10) }, first: { elevation: height, walkable: rect(0, 0, 20, 10) } },
    stairs: [flight('south', 2), flight('north', 8)],
    objects: [exit('out', rect(0, 0, 1, 10)), ...objects],
    ...world,
  },
  crowds: [walkers(upstairs(10))],
  ...more,
});

export const ALARM = { at: 1, alarm: true };
export const wheels = (count = 1) =>
  crowd('wheels', { extends: 'wheelchairs', traits: { escapeDelay: 0, speed: 0.8 } }, upstairs(count));
export const byFlight = ({ summary }) => Object.values(summary.stairs).map(({ people }) => people);
