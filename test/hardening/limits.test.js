import { crc32, deflateSync } from 'node:zlib';
import { createCanvas } from '@napi-rs/canvas';
import { importPlan } from 'throngway/plans';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';

/** A grey picture that claims a size, whatever its data. */
function png(side, data, form = [8, 0, 0, 0, 0]) {
  const whole = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([whole(body.length - 4), body, whole(crc32(body))]);
  };
  const header = chunk('IHDR', whole(side), whole(side), Buffer.from(form));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    header,
    chunk('IDAT', deflateSync(data)),
    chunk('IEND'),
  ]);
}

test('a picture is refused for its size before it is unpacked', () => {
  const jpeg = createCanvas(30, 7).toBuffer('image/jpeg');
  const frame = jpeg.indexOf('ffc0', 0, 'hex');
  const folder = folderWith({
    'vast.png': png(2_000_000, Buffer.alloc(9)),
    'vast.jpg': jpeg.fill(0xf0, frame + 5, frame + 9),
  });
  for (const file of ['vast.png', 'vast.jpg']) expect(folder.refusal('see', file)).toMatch(/50 million pixels/);
});

test('a plan that unpacks to more than its pixels is refused', () =>
  expect(importPlan('plan.png', png(8, Buffer.alloc(1e6)))).rejects.toThrow(/more data than its size allows/));

test('an interlaced plan of few colours is refused with the remedy', () =>
  expect(importPlan('plan.png', png(8, Buffer.alloc(30), [1, 0, 0, 0, 1]))).rejects.toThrow(/without interlacing/));

test('stairs with one end on another continent are refused', () => {
  const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
  const features = [
    feature({ indoor: 'room', level: '0' }, 'Polygon', [[[13.4, 52.5], [13.4003, 52.5], [13.4003, 52.5002], [13.4, 52.5002]]]),
    feature({ highway: 'steps', level: '0;1' }, 'LineString', [[0, 0], [13.4002, 52.5001]]),
  ]; // prettier-ignore
  const bytes = Buffer.from(JSON.stringify({ type: 'FeatureCollection', features }));
  return expect(importPlan('plan.geojson', bytes)).rejects.toThrow(/stairs is more than 20000 m across/);
});
