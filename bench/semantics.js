// Times putting semantics into many objects, and a query in worlds of growing size.
import { createSimulation } from '../dist/index.js';

const SPACING = 3;
const ROUNDS = 3;
const QUERIES = 20_000;

function park(count) {
  const across = Math.ceil(Math.sqrt(count));
  const kinds = ['bench', 'fountain', 'tree'];
  return {
    walkable: { rect: [0, 0, SPACING * across, SPACING * across] },
    modules: {
      seat: { actions: 'sit', services: { sit: { takes: 60, effects: 'tiredness = 0' } } },
      tap: { actions: 'drink', services: { drink: { takes: 5, effects: 'thirst = 0' } } },
      dry: { properties: 'dry', attributes: { wet: false } },
    },
    kinds: { bench: { modules: ['seat', 'dry'] }, fountain: { modules: 'tap' }, tree: { modules: 'dry' } },
    objects: Array.from({ length: count }, (_, i) => ({
      name: `${kinds[i % 3]} ${i}`,
      kind: kinds[i % 3],
      at: [SPACING * (i % across) + 1, SPACING * Math.floor(i / across) + 1],
    })),
  };
}

const rows = {};
for (const count of [1000, 10_000, 100_000]) {
  const world = park(count);
  let [simulation, milliseconds] = [undefined, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    simulation = await createSimulation({ world });
    milliseconds = Math.min(milliseconds, performance.now() - began);
  }
  const side = world.walkable.rect[2];
  const ask = (i) => simulation.find({ at: [(i * 7.3) % side, (i * 3.1) % side], within: 5, action: 'sit' });
  for (let i = 0; i < QUERIES; i++) ask(i);
  const warm = performance.now();
  for (let i = 0; i < QUERIES; i++) ask(i);
  const microseconds = (1000 * (performance.now() - warm)) / QUERIES;
  rows[`${count} objects`] = {
    'load, ms': Math.round(milliseconds),
    'a query within 5 m, µs': Math.round(microseconds),
  };
}
console.table(rows);
