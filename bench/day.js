// Times 24 hours of 25 people who sleep, work and drink, against 2,000 steps of 10,000 in RVO2.
import { createSimulation } from '../dist/index.js';
import { fieldAgents, processorClock } from './field.js';
import { rvo2 } from './rvo2.js';

const PEOPLE = 25;
const row = (kind, y) => Array.from({ length: PEOPLE }, (_, i) => ({ name: kind, kind, at: [2 + i, y] }));
const offers = (service, takes, effect) => ({ services: { [service]: { takes, effects: [effect] } } });
const partitions = [
  [0, 6, 12, 0.2],
  [14, 6, 16, 0.2],
  [0, 14, 20, 0.2],
  [22, 14, 8, 0.2],
];

const simulation = await createSimulation(
  {
    format: 1,
    duration: '24 h',
    world: {
      walkable: { rect: [0, 0, 30, 20] },
      obstacles: partitions.map((rect) => ({ rect })),
      kinds: {
        bed: offers('sleep', '8 h', 'tiredness = 0'),
        desk: offers('work', '50 min', 'duty = 0'),
        tap: offers('drink', 20, 'thirst = 0'),
      },
      objects: [...row('bed', 2), ...row('desk', 18), { name: 'tap', kind: 'tap', at: [15, 10] }],
    },
    crowds: [
      {
        name: 'residents',
        profile: {
          traits: { tiredness: { uniform: [0, 0.4] }, duty: 1, thirst: { uniform: [0, 1] } },
          drift: { tiredness: 0.00001, duty: 0.002, thirst: 0.0001 },
          ambitions: {
            sleep: { want: 'tiredness < 0.6', urgency: 3 },
            drink: { want: 'thirst < 0.7', urgency: 2 },
            work: { want: 'duty < 0.5' },
          },
        },
        socket: { spawn: [{ count: PEOPLE }] },
      },
    ],
  },
  { threads: 1 },
);
let services = 0;
simulation.on('finish', () => services++);
const began = processorClock();
while (simulation.time < 24 * 3600) simulation.step();
const milliseconds = processorClock() - began;
const share = milliseconds / (2000 * rvo2(fieldAgents(10_000), 100));
console.log(`A day with ${services} services takes ${(milliseconds / 1000).toFixed(1)} s`);
console.log(`That is ${share.toFixed(2)} of RVO2's time, and at most 1 is required`);
if (!(share <= 1)) process.exitCode = 1;
