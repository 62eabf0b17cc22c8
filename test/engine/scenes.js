// Pieces that test scenes are built from, and one way to run and measure them.
import { createSimulation, InputError } from 'throngway';
import { expect } from 'vitest';

export const rect = (x, y, width, height) => ({ rect: [x, y, width, height] });
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const exit = (name, shape, more = {}) => ({ name, kind: 'exit', shape, ...more });
export const crowd = (name, profile, ...spawn) => ({ name, profile, socket: { spawn } });
export const walkers = (spawn, traits = {}, name = 'walkers') => crowd(name, { extends: 'walkers', traits }, spawn);
export const thing = (name, at, services, more = {}) => ({ name, at, services, ...more });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const lengthOf = (track) => track.slice(1).reduce((sum, point, i) => sum + apart(point, track[i]), 0);
export const LEAVE = { want: 'gone', urgency: 0.1 };

/** A room 20 by 10 with an exit in the east wall. */
export const room = ({ objects = [], ...world }, crowds, more = {}) => ({
  duration: 240,
  world: { walkable: rect(0, 0, 20, 10), ...world, objects: [...objects, exit('east', rect(19, 4, 1, 2))] },
  crowds: [crowds].flat(),
  ...more,
});

/** One person who wants one thing, and then to leave. */
export const wanting = (want, traits = {}, spawn = { at: [[1, 5]] }) =>
  crowd('people', { traits, ambitions: { wish: { want, urgency: 1 }, leave: LEAVE } }, spawn);

/** Runs to the end, calling `each` after every step. Tracks are by agent, in the world's coordinates. */
export async function run(scenario, { each, tracks: withTracks = true, ...options } = {}) {
  const simulation = await createSimulation(scenario, options);
  const [all, agents, last, tracks] = [[], new Map(), new Map(), new Map()];
  simulation.on('*', (event) => all.push(event));
  simulation.on('enter', ({ agent }) => agents.set(agent, simulation.describe(agent)) && tracks.set(agent, []));
  simulation.on('leave', ({ agent }) => last.set(agent, simulation.describe(agent)));
  while (!simulation.finished) {
    simulation.step();
    const { ids, positions, origin } = simulation.view;
    for (let i = 0; withTracks && i < ids.length; i++) {
      const [x, y, z] = [0, 1, 2].map((axis) => positions[3 * i + axis] + origin[axis]);
      tracks.get(ids[i]).push({ t: simulation.time, x, y, z });
    }
    each?.(simulation);
  }
  simulation.dispose();
  const events = (type, service) =>
    all.filter((event) => event.type === type && (!service || event.service === service));
  const used = (agent) => events('finish').flatMap((event) => (agent && event.agent !== agent ? [] : [event.service]));
  return {
    simulation,
    summary: simulation.summary(),
    agents,
    last,
    tracks,
    track: [...tracks.values()][0],
    events,
    used,
  };
}

const side = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) > 0;
const crosses = (p, q, a, b) => side(a, b, p) !== side(a, b, q) && side(p, q, a) !== side(p, q, b);

/** When each person first crosses a line, earliest first. */
export function crossings(tracks, [ax, ay], [bx, by]) {
  const first = (track) =>
    track.find((point, i) => i > 0 && crosses(track[i - 1], point, { x: ax, y: ay }, { x: bx, y: by }));
  return [...tracks.values()].flatMap((track) => first(track)?.t ?? []).sort((a, b) => a - b);
}

export const isIn = ({ x, y }, { rect: [left, bottom, width, height] }) =>
  x > left && x < left + width && y > bottom && y < bottom + height;

export function worstOverlap({ tracks, agents }, from = 0) {
  const frames = new Map();
  for (const [id, track] of tracks) {
    for (const point of track.filter(({ t }) => t >= from)) {
      if (!frames.has(point.t)) frames.set(point.t, []);
      frames.get(point.t).push({ ...point, radius: agents.get(id).attributes.radius });
    }
  }
  let worst = 0;
  for (const bodies of frames.values()) {
    bodies.forEach((a, i) => {
      for (const b of bodies.slice(0, i))
        if (Math.abs(a.z - b.z) < 1) worst = Math.max(worst, a.radius + b.radius - apart(a, b));
    });
  }
  return worst;
}

/** The invariants of a scene that everyone must leave: finite positions, no jump, and no wall crossed. */
export function expectAllLeft({ simulation, summary, tracks }, count) {
  expect(summary).toMatchObject({ spawned: count, left: count });
  for (const track of tracks.values()) {
    expect(track.every((point, i) => i === 0 || apart(point, track[i - 1]) < 0.35)).toBe(true);
  }
  const { floors, objects } = simulation.layout();
  if (floors.length > 1) return;
  for (const ring of [...floors[0].walkable, ...objects.flatMap(({ solid, shape }) => (solid ? shape : []))]) {
    ring.forEach((from, i) => expect(crossings(tracks, from, ring[(i + 1) % ring.length])).toEqual([]));
  }
}

/** The first problem of a scenario that must be refused, as `path: message`. */
export async function refusal(scenario) {
  const error = await createSimulation(scenario).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message.split('\n')[0];
}
