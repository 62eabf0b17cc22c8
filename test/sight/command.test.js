import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { draw, pictureOf } from './drawings.js';

const shapes = [
  { type: 'circle', color: 'white', x: 50, y: 70, radius: 24 },
  { type: 'circle', color: 'white', x: 50, y: 33, radius: 16 },
  { type: 'pentagon', color: 'red', x: 120, y: 50, radius: 26 },
  { type: 'square', color: 'yellow', x: 144, y: 64, radius: 20, rotation: 0.3 },
];
const canvas = draw({ width: 180, height: 100, background: '#246', shapes });
const files = {
  'yard.png': canvas.toBuffer('image/png'),
  'Yard 2.JPG': canvas.toBuffer('image/jpeg', 80),
  'world.yaml': `kinds:
  snowman:
    look:
      body: { shape: circle, color: white }
      head: { shape: circle, color: white, is: above body }`,
  'relations.yaml': 'relations:\n  peeps out from: behind and to.color == red',
};

test('reads PNG and JPEG, with the looks of a world and the relations of a file', () => {
  const entries = folderWith(files).json(
    'see',
    'yard.png',
    'Yard 2.JPG',
    '--looks',
    'world.yaml',
    '--relations',
    'relations.yaml',
  );
  expect(entries.map(({ file }) => file)).toEqual(['yard.png', 'Yard 2.JPG']);
  for (const { shapes: seen, relations, things } of entries) {
    expect(seen.map(({ color, type }) => `${color} ${type}`)).toEqual([
      'white circle',
      'red pentagon',
      'yellow square',
      'white circle',
    ]);
    expect(seen[1]).toMatchObject({ inferred: true, center: [expect.closeTo(120, 0), expect.closeTo(50, 0)] });
    expect(relations).toContainEqual({ from: 3, to: 2, connection: 'peeps out from', direction: 'direct10' });
    expect(things).toMatchObject([{ kind: 'snowman', shapes: [1, 4] }]);
  }
});

test('prints a table, and draws the picture annotated but not over an edited one', async () => {
  const folder = folderWith(files);
  expect(folder.run('see', 'yard.png', '--draw', 'seen')).toMatch(/2 red pentagon +120, 50 .* yes[^]*direct10 behind/);
  const image = await loadImage(readFileSync(folder.path('seen/yard.seen.png')));
  const drawing = createCanvas(image.width, image.height);
  drawing.getContext('2d').drawImage(image, 0, 0);
  const colors = new Uint32Array(pictureOf(drawing).data.buffer);
  const [shared, virtual] = [0xffffdd44, 0xff44ffff];
  expect([colors.includes(shared), colors.includes(virtual)]).toEqual([true, true]);
  folder.write('seen/yard.seen.png', 'mine');
  expect(folder.refusal('see', 'yard.png', '--draw', 'seen')).toMatch(/exists/);
});

test('names what is wrong, and where', () => {
  const folder = folderWith({
    ...files,
    'notes.png': 'no picture',
    'half.png': files['yard.png'].subarray(0, 900),
    'relations.yaml': 'relations:\n  twin: touch\n  near: distanse < 9',
  });
  expect(folder.refusal('see', 'notes.png')).toMatch(/^notes.png:1:1: this is not a PNG or JPEG/);
  expect(folder.refusal('see', 'half.png')).toMatch(/cut short/);
  expect(folder.refusal('see', 'yard.png', '--relations', 'relations.yaml')).toMatch(
    /^relations.yaml:3:9: .*did you mean "distance"/,
  );
});
