// One scenario with every feature in play. A feature that keeps state belongs here, so that saving it is tested.
import { crowd, exit, rect, thing } from './scenes.js';

const visitors = {
  extends: 'visitors',
  traits: {
    thirst: { uniform: [0.5, 1] },
    tiredness: { uniform: [0.4, 1] },
    cash: 0,
    patience: { uniform: [10, 60] },
    ticket: { true: 1, false: 1 },
    temperament: { private: 1, public: 1, LMH: 1 },
    stressSensitivity: { 0: 1, 1: 1 },
  },
  groupSize: { 1: 3, 3: 1 },
  ambitions: { sign: { want: 'signatures += 1', urgency: 0.2, by: '09:03' } },
};

export const everything = {
  seed: 7,
  starts: '09:00',
  duration: 200,
  world: {
    walkable: rect(1000, 0, 30, 14),
    obstacles: [
      rect(1008, 0, 0.2, 2),
      rect(1008, 2.8, 0.2, 4),
      rect(1008, 7.6, 0.2, 4),
      rect(1008, 12.6, 0.2, 2),
      { circle: [1016, 5, 0.6] },
    ],
    floors: { upper: { elevation: 3, walkable: rect(1010, 0, 20, 14) } },
    stairs: [{ from: { floor: 'ground', at: [1014, 12] }, to: { floor: 'upper', at: [1020, 12] } }],
    lifts: [{ at: [1028, 2], capacity: 3 }],
    modules: { seat: { services: { sit: { takes: { uniform: [5, 15] }, effects: 'tiredness = 0' } } } },
    kinds: {
      desk: { services: { sign: { takes: 3, requires: 'self.owner == me', effects: 'signatures += 1' } } },
      bench: { sites: { left: { at: [0, 0.5], modules: 'seat' }, right: { at: [0, -0.5], modules: 'seat' } } },
    },
    areas: {
      mud: { shape: rect(1010, 1, 3, 3), pace: '50%' },
      lounge: { shape: rect(1022, 6, 5, 4), admits: 'ticket' },
    },
    objects: [
      exit('west', rect(1000, 0, 0.5, 2)),
      { name: 'door', kind: 'door', shape: rect(1008, 2, 0.2, 0.8) },
      { name: 'turnstile', kind: 'door', shape: rect(1008, 11.6, 0.2, 1), flow: 0.4 },
      thing('ATM', [1012, 8], { withdraw: { takes: 2, effects: 'cash += 2' } }),
      thing('kiosk', [1019, 1], {
        ticket: { takes: 2, effects: 'ticket', gives: { rest: { want: 'tiredness < 0.1', urgency: 2 } } },
      }),
      thing(
        'button',
        [1024, 3],
        {
          press: { takes: 1, slots: 2, opens: 'time % 20 < 12', reactions: { service: 'pour' } },
          pour: {
            offered: false,
            takes: 2,
            requires: ['cash >= 3', 'self.cups > 0'],
            effects: ['cash -= 3', 'self.cups -= 1', 'thirst = 0'],
          },
        },
        { attributes: { cups: 3 }, floor: 'upper' },
      ),
      { name: 'bench', kind: 'bench', at: [1024, 8] },
      { name: 'sign', at: [1010, 8], pointsTo: 'button' },
      ...[3, 6, 9].map((y) => ({ name: 'desk', kind: 'desk', at: [1012, y], floor: 'upper' })),
    ],
  },
  crowds: [
    {
      name: 'visitors',
      profile: visitors,
      socket: { cap: 40, owns: 'desk', spawn: { area: rect(1001, 4, 5, 9), rate: 1, arrivals: 'poisson' } },
    },
    crowd('strangers', { ...visitors, knows: 'by sight' }, { area: rect(1002, 1, 4, 3), rate: 0.15 }),
    {
      ...crowd('guards', { traits: { ticket: true } }, { area: rect(1020, 1, 3, 3), count: 3, from: 5 }),
      control: 'guided',
    },
    {
      ...crowd('patrol', {}, { at: [1017, 2], from: 5 }),
      control: 'scripted',
      paths: '1018 9\nperform wave\nat 20 withdraw\n1017 2\nrepeat',
    },
    crowd('rush', 'walkers', { area: rect(1009, 4, 9, 6), count: 70, from: 20, every: 90 }),
  ],
  rules: `anyone who is tired and is in the lounge is sleepy
    Watch (priority 2): if at least 2 people are sleepy then the guards go to the lounge, wait 5 s and withdraw cash twice
    if a guard is bored and has less than 6 cash then they use the ATM; the guard is not bored
    every 17 s the guards are bored
    at 30 two of rush go to the ATM, then after 4 s it rains
    if it rains then take over person 3`,
  events: [
    { every: 25, set: 'button.cups += 3' },
    { at: 45, set: 'door.open = false' },
    { when: 'population < 90 and time > 70', set: 'door.open' },
    { at: 60, add: { name: 'crate', shape: rect(1018, 3, 1, 3), attributes: { colour: 'red' } } },
    { at: 80, move: { object: 'bench', at: [1025, 8.5] }, attach: { object: 'ATM', module: 'seat' } },
    { at: 85, alarm: { floor: 'ground' }, add: { name: 'fire', kind: 'hazard', shape: rect(1027, 11, 2, 2) } },
    { at: 115, alarm: false, remove: 'fire' },
    { at: 130, remove: 'kiosk' },
  ],
  smoke: [{ area: rect(1016, 6, 4, 8), extinction: 0.2, co: 9000 }],
  measures: {
    lines: {
      hall: [
        [1009, 0],
        [1009, 14],
      ],
    },
    areas: { lounge: 'lounge' },
  },
};

/** Steps to the end and returns all that could be observed. It is self-contained, so that a browser can run it too. */
export function observe(simulation, each = () => {}) {
  const log = [];
  simulation.on('*', (event) => log.push(JSON.stringify(event)));
  while (!simulation.finished) {
    simulation.placeBody('player', { at: [1010 + ((simulation.time / 2) % 15), 9.5] });
    simulation.step();
    const { ids, positions, headings, activity } = simulation.view;
    if (Number.isInteger(simulation.time))
      log.push([simulation.time, ...ids, ...positions, ...headings, ...activity].join());
    each(log);
  }
  return [...log, JSON.stringify(simulation.summary())];
}
