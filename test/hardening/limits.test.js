import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { importPlan } from 'throngway/plans';
import { expect, test } from 'vitest';
import { pixelsClaimed } from '../../src/loading/picture-size.ts';
import { COMMAND, corridor, folderWith } from '../cli/command.js';

/** A grey picture that claims a size, whatever its data. */
function png(side, data) {
  const whole = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([whole(body.length - 4), body, whole(crc32(body))]);
  };
  const header = chunk('IHDR', whole(side), whole(side), Buffer.from([8, 0, 0, 0, 0]));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    header,
    chunk('IDAT', deflateSync(data)),
    chunk('IEND'),
  ]);
}

/** Runs the command where no file can grow past a kilobyte. */
const onFullDisk = ({ root }, ...args) =>
  spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, COMMAND, ...args], {
    cwd: root,
    encoding: 'utf8',
  });

test.skipIf(process.platform === 'win32')('a disk that fills up is an error, and the earlier file stays whole', () => {
  const scenario = corridor();
  scenario.world.obstacles = Array.from({ length: 40 }, (_, i) => ({ circle: [i / 8, 1.8, 0.1] }));
  const folder = folderWith({ 's.json': scenario, 'whole.yaml': 'earlier' });
  const { status, stderr } = onFullDisk(folder, 'check', 's.json', '--out', 'whole.yaml', '--force');
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: "whole.yaml" cannot be written: a file has grown/),
  ]);
  expect(folder.read('whole.yaml')).toBe('earlier');
  expect(readdirSync(folder.root).sort()).toEqual(['s.json', 'whole.yaml']);
});

test('a file in the way of the output is named', () => {
  const { status, stderr } = folderWith({ 's.json': corridor(), way: '' }).attempt(
    'check',
    's.json',
    '--out',
    'way/s.yaml',
  );
  expect([status, stderr]).toEqual([2, 'error: "way" cannot be used: a file is in the way of a folder\n']);
});

test('a picture is refused for its size before it is unpacked', () => {
  expect(folderWith({ 'vast.png': png(2_000_000, Buffer.alloc(9)) }).refusal('see', 'vast.png')).toMatch(
    /50 million pixels/,
  );
  const canvas = createCanvas(30, 7);
  for (const type of ['image/png', 'image/jpeg']) expect(pixelsClaimed(canvas.toBuffer(type))).toBe(210);
});

test('a plan that unpacks to more than its pixels is refused', () =>
  expect(importPlan('plan.png', png(8, Buffer.alloc(1e6)))).rejects.toThrow(/more data than its size allows/));

test('stairs with one end on another continent are refused', () => {
  const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
  const features = [
    feature({ indoor: 'room', level: '0' }, 'Polygon', [[[13.4, 52.5], [13.4003, 52.5], [13.4003, 52.5002], [13.4, 52.5002]]]),
    feature({ highway: 'steps', level: '0;1' }, 'LineString', [[0, 0], [13.4002, 52.5001]]),
  ]; // prettier-ignore
  const bytes = Buffer.from(JSON.stringify({ type: 'FeatureCollection', features }));
  return expect(importPlan('plan.geojson', bytes)).rejects.toThrow(/stairs is more than 20000 m across/);
});
