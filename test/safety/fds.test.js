// Cases as FDS writes them, in which every value is a known function of its place and time.
import { checkScenario, createSimulation } from 'throngway';
import { filesInMemory, loadScenario } from 'throngway/files';
import { expect, test } from 'vitest';
import { times } from '../engine/scenes.js';
import { house } from './house.js';

const MESHES = [0, 10].map((west) => [times(11, (i) => west + i), times(6, (j) => 2 * j), times(17, (k) => k / 2)]);
const EXTINCTION = 'SOOT EXTINCTION COEFFICIENT';
const field = (x, y, z, time) => (x + 2 * y + 10 * z) * (1 + time / 10) * 0.01;

function record(bytes) {
  const count = Buffer.from(Int32Array.of(bytes.byteLength).buffer);
  return Buffer.concat([count, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), count]);
}

function sliceFile({ mesh, heights: [first, last = first], isCentred, scale = 1 }) {
  const bounds = [0, 10, 0, 5, first, last];
  const at = (axis, index) =>
    isCentred ? (MESHES[mesh][axis][index] + (MESHES[mesh][axis][index - 1] ?? NaN)) / 2 : MESHES[mesh][axis][index];
  const frame = (time) =>
    times(last - first + 1, (k) =>
      times(6, (j) => times(11, (i) => scale * field(at(0, i), at(1, j), at(2, first + k), time))),
    );
  return Buffer.concat([
    ...times(3, () => record(Buffer.alloc(30, ' '))),
    record(Int32Array.from(bounds)),
    ...[0, 10, 20].flatMap((time) => [record(Float32Array.of(time)), record(Float32Array.from(frame(time).flat(2)))]),
  ]);
}

function caseOf(slices) {
  const nodes = (axis, values) => [
    `TRN${'XYZ'[axis]}`,
    '    0',
    ...values.map((value, i) => `${i}   ${value.toFixed(5)}`),
    '',
  ];
  const index = [
    ...MESHES.flatMap((mesh, i) => [
      `GRID   Mesh${i}`,
      '   10   5   16    0',
      '',
      ...mesh.flatMap((values, axis) => nodes(axis, values)),
    ]),
    ...slices.flatMap(({ mesh, isCentred, quantity = EXTINCTION }, i) => [
      `${isCentred ? 'SLCC' : 'SLCF'}     ${mesh + 1} # STRUCTURED`,
      ` fire_${i}.sf`,
      ` ${quantity}`,
      ' short',
      ' unit',
    ]),
  ];
  return new Map([
    ['fire/fire.smv', index.join('\r\n')],
    ...slices.map((slice, i) => [`fire/fire_${i}.sf`, sliceFile(slice)]),
  ]);
}

const load = (files, more) =>
  loadScenario(
    's.json',
    filesInMemory(
      files.set('s.json', JSON.stringify(house({}, { crowds: [], smoke: [{ fds: 'fire/fire.smv', ...more }] }))),
    ),
  );

async function airAfter(seconds, files, more) {
  const simulation = await createSimulation(JSON.parse(JSON.stringify(await load(files, more))));
  while (simulation.time < seconds) simulation.step();
  return (...point) => simulation.smokeAt(point);
}

const onBoth = (slice) => [0, 1].map((mesh) => ({ ...slice, mesh }));

test.each([
  [
    'at nodes',
    [
      ...onBoth({ heights: [1] }),
      ...onBoth({ heights: [4] }),
      ...onBoth({ heights: [7] }),
      ...onBoth({ heights: [12] }),
    ],
    [2, 6],
  ],
  [
    'at the centres of cells',
    [...onBoth({ heights: [4], isCentred: true }), ...onBoth({ heights: [13], isCentred: true })],
    [1.75, 6.25],
  ],
  ['of a whole volume', onBoth({ heights: [0, 16] }), [2, 6]],
])('each floor takes the values %s that are nearest to 2 m above it', async (_, slices, [low, high]) => {
  const air = await airAfter(15, caseOf(slices));
  expect(air(4.3, 3.1).extinction).toBeCloseTo(field(4.3, 3.1, low, 15), 3);
  expect(air(17.2, 8, 4).extinction).toBeCloseTo(field(17.2, 8, high, 15), 3);
  expect(air(25, 8).extinction).toBe(0);
});

test('gases are volume fractions, and a case may lie elsewhere and start later', async () => {
  const gases = [
    ['CARBON MONOXIDE VOLUME FRACTION', 1e-3],
    ['CARBON DIOXIDE VOLUME FRACTION', 0.01],
    ['OXYGEN VOLUME FRACTION', 0.2],
  ];
  const slices = [{}, ...gases.map(([quantity, scale]) => ({ quantity, scale }))].map((slice) => ({
    ...slice,
    mesh: 0,
    heights: [4],
  }));
  const air = await airAfter(15, caseOf(slices), { origin: [3, 1], from: 10 });
  const value = field(5, 4, 2, 5);
  const near = (factor) => expect.closeTo(factor * value, 1);
  expect(air(8, 5)).toEqual({ extinction: near(1), co: near(1000), co2: near(1), o2: near(20) });
});

test('what a case lacks is named', async () => {
  const one = { mesh: 0, heights: [4] };
  const warnings = checkScenario(await load(caseOf([one]))).warnings.map(({ message }) => message);
  expect(warnings.join()).toMatch(/above the floor "first".*CARBON MONOXIDE/);
  await expect(load(caseOf([{ ...one, quantity: 'TEMPERATURE' }]))).rejects.toThrow(
    /no horizontal slice of EXTINCTION.*TEMPERATURE/,
  );
  const files = caseOf([one]);
  const whole = files.get('fire/fire_0.sf');
  await expect(load(files.set('fire/fire_0.sf', whole.subarray(4)))).rejects.toThrow(/fire_0.sf" is not a slice file/);
  expect((await airAfter(30, files.set('fire/fire_0.sf', whole.subarray(0, -9))))(1, 1).extinction).toBeCloseTo(
    field(1, 1, 2, 10),
    3,
  );
  files.delete('fire/fire_0.sf');
  await expect(load(files)).rejects.toThrow(/s.json:1:\d+: there is no file "fire\/fire_0.sf"/);
});
