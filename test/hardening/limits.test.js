import { crc32, deflateSync } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { importPlan } from 'throngway/plans';
import { expect, test } from 'vitest';
import { pixelsClaimed } from '../../src/import/loading/picture-size.ts';
import { folderWith } from '../cli/command.js';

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
