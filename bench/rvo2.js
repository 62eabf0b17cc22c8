import { execFileSync } from 'node:child_process';
import { FIELD } from './field.js';
import { buildRvo2 } from './set-up.js';

/**
 * Steps a scene in the C++ library. An agent is [x, y, vx, vy, preferred x, preferred y, radius, speed, range,
 * horizon, neighbours]; an obstacle is a list of [x, y], anticlockwise round what is solid.
 */
export function runRvo2({ agents, obstacles = [], seconds, untimed = 0, timed = 1 }) {
  const rings = obstacles.map((ring) => [ring.length, ring]);
  const input = [seconds, untimed, timed, agents.length, agents, rings.length, rings].flat(Infinity).join(' ');
  const [milliseconds, ...rows] = execFileSync(buildRvo2(), { input, encoding: 'utf8', maxBuffer: 1e8 }).split('\n');
  return { milliseconds: Number(milliseconds), velocities: rows.map((row) => row.split(' ').map(Number)) };
}

export function rvo2(field, steps) {
  const { radius, speed, range, horizon, neighbours, seconds, warmUp } = FIELD;
  const agents = field.map(([x, y, ...preferred]) => [
    x,
    y,
    0,
    0,
    ...preferred,
    radius,
    speed,
    range,
    horizon,
    neighbours,
  ]);
  return runRvo2({ agents, seconds, untimed: warmUp, timed: steps }).milliseconds;
}
