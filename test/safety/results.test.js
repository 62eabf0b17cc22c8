import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { crowd, exit, rect, room, run, times, walkers } from '../engine/scenes.js';
import { ALARM, house, upstairs } from './house.js';

test('the Voronoi density of people on a lattice is that of the lattice, wherever the area lies', async () => {
  const at = times(200, (i) => [0.5 + (i % 20), 0.5 + Math.floor(i / 20)]);
  const areas = {
    between: { shape: rect(4.6, 4.6, 0.8, 0.8), voronoi: true },
    wide: { shape: rect(2.2, 1.3, 5.4, 3.1), voronoi: true },
  };
  const { summary } = await run(room({}, crowd('still', 'occupants', { at }), { duration: 1, measures: { areas } }));
  expect(summary.measures.areas).toMatchObject({
    between: { density: 0, voronoiDensity: 1 },
    wide: { voronoiDensity: 1 },
  });
});

test('a cell does not reach past a wall', async () => {
  const measures = { areas: { west: { shape: rect(0, 0, 5, 10), voronoi: true } } };
  const scenario = room({ obstacles: [rect(10, 0, 0.2, 10)] }, crowd('still', 'occupants', { at: [[9, 5]] }), {
    duration: 1,
    measures,
  });
  expect((await run(scenario)).summary.measures.areas.west.voronoiDensity).toBe(0.01);
});

test('a recording gives what its run gave, on landings of one height too', () => {
  const landing = (x) => ({ elevation: 2, walkable: rect(x, 0, 6, 6) });
  const scenario = {
    world: {
      floors: { ground: { walkable: rect(0, 0, 30, 6) }, west: landing(0), east: landing(24) },
      stairs: [
        [9, 'west', 5],
        [21, 'east', 25],
      ].map(([foot, floor, head]) => ({
        name: `${floor} stairs`,
        from: { floor: 'ground', at: [foot, 3] },
        to: { floor, at: [head, 3] },
      })),
      objects: [exit('out', rect(14, 0, 2, 0.5))],
    },
    crowds: [walkers({ floor: 'east', area: rect(27, 0, 3, 6), count: 20 })],
    measures: {
      lines: {
        landing: { from: [26, 0], to: [26, 6], floor: 'east' },
        flight: { from: [24, 2], to: [24, 4], floor: 'east' },
      },
      areas: { hall: rect(10, 0, 10, 6), stairs: 'east stairs' },
    },
  };
  const folder = folderWith({ 's.json': scenario });
  const figures = ({ lines, areas }) => [
    lines.landing.count,
    lines.flight.count,
    areas.stairs.visits,
    areas.hall.timeToEmpty,
  ];
  const ran = figures(folder.json('run', 's.json').measures);
  expect(ran).toEqual([20, 20, 20, expect.any(Number)]);
  expect(figures(folder.json('measure', 'out/trajectories.txt', '--measures', 's.json'))).toEqual(ran);
});

const fire = house(
  {},
  {
    crowds: [crowd('staff', { extends: 'occupants', traits: { escapeDelay: 0 } }, upstairs(40))],
    smoke: { name: 'fire', floor: 'first', area: rect(0, 0, 20, 10), co: 500 },
    events: [ALARM, { at: 20, set: 'fire.extinction = 1' }],
    measures: { maps: { '<rush>': { from: 5, until: 15, scale: 'queue' } } },
  },
);

test('the report has clearance, levels of service, and ASET against RSET', () => {
  const folder = folderWith({ 's.json': fire });
  const { tenability, stairs, doses } = folder.json('run', 's.json');
  expect(tenability.overrun).toBeGreaterThan(5);
  expect(tenability.overrun).toBeLessThan(Math.max(stairs.south.cleared, stairs.north.cleared) - 15);
  expect(tenability.overrunArea).toBeLessThan(tenability.untenableArea);
  expect(doses.highest).toBeCloseTo(0.015, 1.7);
  expect(folder.read('out/report.html')).toMatch(
    /Clearance[^]*Level of service: &#60;rush&#62;[^]*queue scale[^]*ASET against RSET/,
  );
});

test('run --seeds gives medians and 95th percentiles, in a report that states the inputs', () => {
  const folder = folderWith({ 's.json': fire });
  const { percentiles, seeds } = folder.json('run', 's.json', '--seeds', 6, '--seed', 3, '--threads', 1);
  const [header, ...rows] = folder
    .read('out/runs.csv')
    .trim()
    .split('\n')
    .map((row) => row.split(','));
  const cleared = rows.map((row) => Number(row[header.indexOf('floors.first.cleared')])).sort((a, b) => a - b);
  expect(seeds).toEqual([3, 4, 5, 6, 7, 8]);
  expect(percentiles['floors.first.cleared']).toMatchObject({
    median: { value: cleared[2], interval: [cleared[0], cleared[5]] },
    percentile95: { value: cleared[5], interval: [expect.any(Number), null] },
  });
  expect(Object.keys(percentiles)).toEqual(
    expect.arrayContaining(['evacuationTime', 'stairs.south.people', 'doses.highest', 'tenability.overrun']),
  );
  expect(folder.read('out/report.html')).toMatch(/95th percentile[^]*ASET against RSET[^]*Inputs[^]*escapeDelay: 0/);
});
