// Times loading a large site, and compares routes on a grid with the shortest 8-connected ones.
// node bench/plans.js [PLAN...]: a Moving AI .map needs its .map.scen beside it. With no plans, it makes its own.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createSimulation } from '../dist/index.js';
import { loadScenario } from '../dist/node.js';
import { processorClock } from './field.js';

const folder = mkdtempSync(join(tmpdir(), 'throngway-'));

/** A ragged ring of streets 676 m across, with 200 kiosks in them. */
function site() {
  const ring = (radius, count, [x, y] = [0, 0]) => {
    const points = Array.from({ length: count + 1 }, (_, i) => {
      const [angle, reach] = [(2 * Math.PI * (i % count)) / count, radius * (1 - 0.003 * ((i % count) % 3))];
      return `${x + reach * Math.cos(angle)} ${y + reach * Math.sin(angle)}`;
    });
    return `(${points.join(', ')})`;
  };
  const kiosks = Array.from({ length: 200 }, (_, i) =>
    ring(
      2,
      4,
      [Math.cos(i), Math.sin(i)].map((share) => share * (313 + (i % 17))),
    ),
  );
  writeFileSync(join(folder, 'site.wkt'), `POLYGON (${[ring(338, 600), ring(305, 400), ...kiosks].join(', ')})`);
  return join(folder, 'site.wkt');
}

/** Rooms of 15 cells with one door in each wall, and the distances from a corner by Dijkstra's method. */
function grid(size = 129) {
  const isOpen = (x, y) =>
    x > 0 &&
    y > 0 &&
    x < size - 1 &&
    y < size - 1 &&
    (x % 16 === 0 ? y % 16 === 1 + (x % 13) : y % 16 !== 0 || x % 16 === 1 + (y % 11));
  const rows = Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) => (isOpen(x, y) ? '.' : '@')).join(''),
  );
  const [metres, open] = [new Map([[size + 1, 0]]), new Set([size + 1])];
  while (open.size > 0) {
    const cell = [...open].reduce((a, b) => (metres.get(b) < metres.get(a) ? b : a));
    const [x, y] = [cell % size, Math.floor(cell / size)];
    open.delete(cell);
    for (const [dx, dy] of [-1, 0, 1].flatMap((a) => [-1, 0, 1].map((b) => [a, b]))) {
      const [next, length] = [cell + dy * size + dx, metres.get(cell) + Math.hypot(dx, dy)];
      if (
        !isOpen(x + dx, y + dy) ||
        !isOpen(x + dx, y) ||
        !isOpen(x, y + dy) ||
        length >= (metres.get(next) ?? Infinity)
      )
        continue;
      metres.set(next, length);
      open.add(next);
    }
  }
  const trips = [...metres]
    .filter((_, i) => i % 20 === 1)
    .map(([cell, length]) =>
      [0, 'rooms.map', size, size, cell % size, Math.floor(cell / size), 1, 1, length].join('\t'),
    );
  writeFileSync(join(folder, 'rooms.map'), `type octile\nheight ${size}\nwidth ${size}\nmap\n${rows.join('\n')}\n`);
  writeFileSync(join(folder, 'rooms.map.scen'), `version 1\n${trips.join('\n')}\n`);
  return join(folder, 'rooms.map');
}

function routesIn(file, { surface }) {
  const trips = readFileSync(`${file}.scen`, 'utf8').trim().split('\n').slice(1);
  const ratios = trips.map((trip) => {
    const [height, ...rest] = trip.trim().split(/\s+/).slice(3).map(Number);
    const path = surface.path(...[0, 2].map((i) => [rest[i] + 0.5, height - rest[i + 1] - 0.5]));
    const metres = path?.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - path[i][0], y - path[i][1]), 0);
    return metres / (rest[4] || 1);
  });
  const found = ratios.filter(Number.isFinite);
  return {
    routes: `${found.length} of ${trips.length}`,
    'longest, of the optimum': Number(Math.max(...found).toFixed(4)),
  };
}

const rows = {};
for (const file of process.argv.length > 2 ? process.argv.slice(2) : [site(), grid()]) {
  const [began, used] = [performance.now(), processorClock()];
  const scenario = await loadScenario(file);
  const simulation = await createSimulation(scenario);
  while (simulation.view.count === 0) simulation.step();
  const [wall, processor] = [performance.now() - began, processorClock() - used];
  const routes = file.endsWith('.map') && routesIn(file, simulation);
  rows[basename(file)] = {
    'to the first walker, ms': Math.round(wall),
    'CPU, ms': Math.round(processor),
    ...routes,
  };
}
rmSync(folder, { recursive: true });
console.table(rows);
