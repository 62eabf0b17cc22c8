import { describe, expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';

const HEADER = '# framerate: 10\n# id frame x/m y/m z/m\n';
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** People who set out every `headway` frames from x = -3.05, and walk east at 1 m/s for 6 s. */
const stream = (people, headway) =>
  times(people, (id) => times(61, (i) => [id + 1, headway * id + i, (i - 30.5) / 10, 0.5, 1.7])).flat();

const text = (rows, separator = ' ') => rows.map((row) => row.join(separator)).join('\n');
const MEASURES = ['--line', 'gate=0,0,0,2', '--area', 'hall=-1,0,2,2'];
const measure = (content, ...flags) =>
  folderWith({ 'run.txt': content }).json('measure', 'run.txt', ...MEASURES, ...flags);
const track = (xs) => HEADER + text(xs.map((x, frame) => [1, frame, x, 1]));

describe('figures', () => {
  test('a steady stream has the flow, density and speed that it was given', () => {
    const { agents, lines, areas } = measure(HEADER + text(stream(40, 5)));
    expect(agents).toBe(40);
    expect(lines.gate).toMatchObject({
      count: 40,
      toLeft: 0,
      toRight: 40,
      first: 3.05,
      flow: 2,
      flowPerMetre: 1,
      steadyFlow: 2,
    });
    expect(areas.hall).toMatchObject({
      size: 4,
      visits: 40,
      speed: 1,
      peakDensity: 1,
      longestQueue: 0,
      timeToEmpty: 23.6,
    });
    for (const window of [
      ['--frames', '50-199'],
      ['--from', '5 s', '--until', 19.9],
    ]) {
      const steady = measure(HEADER + text(stream(40, 5)), ...window).areas.hall;
      expect(steady).toMatchObject({ density: 1, levelOfService: 'D', timeAtLevel: { D: 1 }, timeToEmpty: null });
    }
  });

  test('the flow stays right past the number of crossings that is remembered', () => {
    const rows = times(5000, (id) => [[id, id, -0.5, 1], [id, id + 1, 0.5, 1]]).flat(); // prettier-ignore
    const { gate } = measure(HEADER + text(rows)).lines;
    expect(gate).toMatchObject({ count: 5000, flow: 10, steadyFlow: 10 });
    expect(gate.history.time.length).toBeLessThanOrEqual(101);
  });

  test('swaying on a line is one crossing, and turning back is two', () => {
    expect(measure(track([-0.5, -0.1, 0.1, -0.1, 0.1, -0.1, 0.1, 0.5])).lines.gate.count).toBe(1);
    expect(measure(track([-0.5, -0.1, 0.2, 0.6, 0.2, -0.2, -0.6])).lines.gate).toMatchObject({ toLeft: 1, toRight: 1 });
  });

  test('standing still is waiting', () => {
    const { hall } = measure(track(times(201, () => 0.5))).areas;
    expect(hall).toMatchObject({ speed: 0, longestQueue: 1, visits: 1 });
    expect(hall.longestWait).toBeCloseTo(19.5, 1);
  });

  test('frames with nobody in them count as time', () => {
    const rows = [...times(10, (i) => [1, i, 0, 1]), ...times(10, (i) => [2, 90 + i, 0, 1])];
    expect(measure(HEADER + text(rows)).areas.hall.density).toBe(0.05);
  });
});

describe('files', () => {
  const rows = stream(5, 5);

  test('every way of saving gives the same figures', () => {
    const clean = measure(HEADER + text(rows));
    const centimetres = rows.map(([id, frame, x, y]) => [id, frame, Math.round(100 * x), 100 * y]);
    const forms = [
      [`\uFEFF${HEADER}\n${text(rows, '\t')}\n\n`.replaceAll('\n', '\r\n')],
      [`Run 7\nFramerate: 10 fps\nID;Frame;X/m;Y/m;Z/m\n${text(rows, ';').replaceAll('.', ',')}\n;;;;`],
      [
        `x,y,frame,id\n${text(rows.map(([id, frame, x, y]) => [x, y, frame, id]).reverse(), ',')}`,
        '--fps',
        10,
        '--unit',
        'm',
      ],
      [`# filmed at fps 25\n# framerate_hz: 10\n# id frame pos_x/m pos_y/m, height in cm\n${text(rows)}`],
      [`#framerate: 10.00\n#X,Y,Z: the coordinates (in cm)\n${text(centimetres, '   ')}`],
    ];
    for (const form of forms) expect(measure(...form)).toEqual(clean);
  });

  test('measures may come from a file', () => {
    const folder = folderWith({
      'run.txt': HEADER + text(rows),
      'measures.yaml': 'lines:\n  gate: { from: [0, 0], to: [0, 2] }\nareas:\n  hall: hall.wkt',
      'hall.wkt': 'POLYGON ((-1 0, 1 0, 1 2, -1 2, -1 0))',
    });
    expect(folder.run('measure', 'run.txt', '--measures', 'measures.yaml')).toBe(
      folder.run('measure', 'run.txt', ...MEASURES),
    );
    folder.write('measures.yaml', 'lines:\n  gate: [[0, 0], [0, 0]]');
    expect(folder.refusal('measure', 'run.txt', '--measures', 'measures.yaml')).toMatch(
      /^measures.yaml:2:3: .*must differ/,
    );
  });

  test.each([
    [text(rows), MEASURES, /does not state its frame rate .* or its unit/],
    [`# framerate: 10\n${text(rows)}`, MEASURES, /does not state its unit/],
    [`${HEADER}1 0 0 0\n1 1 east 0\n`, MEASURES, /^run.txt:4:5: expected a number for x, not "east"/],
    [`${HEADER}1 0 0 0\n1 1 0\n`, MEASURES, /^run.txt:4:\d+: y is missing/],
    [`${HEADER}1 0 0 0\n1 0 1 0\n`, MEASURES, /person 1 has two rows in frame 0/],
    [HEADER, MEASURES, /found no rows/],
    ['SQLite format 3\0 and no more', MEASURES, /not a JuPedSim recording/],
    [track([0]), [], /say what to measure/],
    [track([0]), ['--line', '1,2,3'], /four numbers/],
    [track([0]), [...MEASURES, '--from', 5], /no frame in the range/],
  ])('%#: $2', (content, flags, complaint) => {
    expect(folderWith({ 'run.txt': content }).refusal('measure', 'run.txt', ...flags)).toMatch(complaint);
  });
});

describe('a run that is measured from its files', () => {
  const walkers = (spawn) => [{ name: 'walkers', profile: 'walkers', socket: { spawn } }];
  const exit = (rect, floor) => ({ name: 'out', kind: 'exit', shape: { rect }, floor });
  const counts = ({ lines }) => Object.values(lines).map(({ count }) => count);

  test('keeps its floors apart, or is refused', () => {
    const floor = { walkable: { rect: [0, 0, 20, 4] } };
    const scenario = {
      world: {
        floors: { ground: floor, first: { ...floor, elevation: 4 } },
        objects: ['ground', 'first'].map((name) => exit([19, 0, 1, 4], name)),
      },
      crowds: walkers(
        [3, 8].map((count, i) => ({ area: { rect: [0, 0, 6, 4] }, count, floor: i ? 'first' : 'ground' })),
      ),
      measures: {
        lines: { down: { from: [10, 0], to: [10, 4] }, up: { from: [10, 0], to: [10, 4], floor: 'first' } },
      },
    };
    const folder = folderWith({ 's.json': scenario, 'flat.txt': track([9, 11]) });
    folder.run('run', 's.json', '--sqlite');
    expect(counts(folder.json('measure', 'out/trajectories.sqlite', '--measures', 's.json'))).toEqual([3, 8]);
    expect(folder.refusal('measure', 'flat.txt', '--measures', 's.json')).toContain('no z');
    expect(folder.refusal('measure', 'out/trajectories.txt', '--line', '10,0,10,4')).toContain('on several floors');
  });

  test('counts those who cross between frames that are 2 s apart', () => {
    const across = (x, from = 0, to = 8) => [[x, from], [x, to]]; // prettier-ignore
    const scenario = {
      world: {
        walkable: { rect: [0, 0, 16, 8] },
        obstacles: [{ rect: [10, 0, 0.3, 3.5] }, { rect: [10, 4.5, 0.3, 3.5] }],
        objects: [exit([14, 0, 2, 8])],
      },
      crowds: walkers({ area: { rect: [0, 0, 6, 8] }, count: 80 }),
      measures: {
        lines: { start: across(6.5), door: across(10.15, 3.5, 4.5), before: across(13), beyond: across(15) },
      },
    };
    const folder = folderWith({ 's.json': scenario });
    expect(counts(folder.json('run', 's.json', '--fps', 0.5).measures)).toEqual([80, 80, 80, 0]);
    const measured = folder.json('measure', 'out/trajectories.txt', '--measures', 's.json');
    expect(counts(measured)).toEqual([80, 80, 80, 0].map((count) => expect.closeTo(count, -1)));
    expect(measured.lines.before.estimated).toBeGreaterThan(20);
  });
});
