// Each reader takes a damaged plan or refuses it as bad input, and refuses a small file that stands for a vast one.
import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { importPlan } from 'throngway/plans';
import { expect, test } from 'vitest';
import { damaged } from '../hardening/damage.js';
import { officesOf, WRITERS } from './offices.js';
import { imported, refusal } from './plans.js';

const sound = (format) => WRITERS[format](officesOf(1));

/** Copies with a few bytes changed near either end, where the sizes, offsets and vertices are, or cut short. */
function flipped(bytes, count) {
  const change = fc.tuple(fc.integer({ min: -170, max: 60 }), fc.constantFrom(0, 1, 127, 128, 255));
  const damage = fc.tuple(fc.array(change, { minLength: 1, maxLength: 3 }), fc.nat(5 * bytes.length));
  return fc.sample(fc.noBias(damage), { seed: 1, numRuns: count }).map(([changes, end]) => {
    const copy = Buffer.from(bytes);
    for (const [at, value] of changes) copy[(at + copy.length) % copy.length] = value;
    return copy.subarray(0, end);
  });
}

test.each(Object.keys(WRITERS))('a damaged .%s is read or refused', async (format) => {
  const whole = sound(format);
  await imported(`a.${format}`, whole);
  const failures = [];
  for (const copy of typeof whole === 'string' ? damaged(whole, 60) : flipped(whole, 60))
    await importPlan(`a.${format}`, Buffer.from(copy)).catch((error) => failures.push(error));
  expect(failures.filter(({ name }) => name !== 'InputError')).toEqual([]);
  expect(failures.length).toBeGreaterThan(0);
});

const word = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex');

function chunk(type, ...parts) {
  const body = Buffer.concat([type, ...parts].map((part) => Buffer.from(part)));
  return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
}

const header = (width, height) => chunk('IHDR', word(width), word(height), [8, 0, 0, 0, 0]);

/** A black picture that claims a size, with so many bytes of data. */
const png = (width, height, bytes, ...more) =>
  Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    header(width, height),
    ...more,
    chunk('IDAT', deflateSync(Buffer.alloc(bytes))),
    chunk('IEND'),
  ]);

test("a picture's clear colour is no wall, and chunks that do not bear on its pixels are never opened", async () => {
  const others = [chunk('iCCP', 'a\0\0not deflated'), header(60_000, 60_000), chunk('tRNS', [0, 0])];
  expect((await imported('a.png', png(8, 8, 72, ...others), { scale: 1 })).area()).toBe(64);
});

function gltf(change) {
  const json = JSON.parse(sound('gltf'));
  change(json);
  return json;
}

function withCopies(json) {
  json.accessors.push({ count: 5e6, type: 'VEC3', componentType: 5126 });
  json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } };
}

const doubling = Array.from({ length: 30 }, (_, i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(2)}</g>`);
const layer = '<layer name="a" width="3000" height="3000"><data encoding="csv">0</data></layer>';

test.each(
  [
    ['png', png(0, 4e9, 0), /has no pixels/],
    ['png', png(8000, 8000, 9), /at most 50000000 pixels/],
    ['png', png(80, 80, 900), /cut short/],
    ['map', 'type octile\nheight 9000\nwidth 9000\nmap\n', /at most 50000000 cells/],
    ['tmx', `<map width="9" height="9" tilewidth="1" tileheight="1">${layer.repeat(9)}</map>`, /over 50000000 cells/],
    ['svg', `<svg><g id="g0"/>${doubling.join('')}</svg>`, /over 1000000 elements/],
    ['svg', '<svg><g id="a"><use href="#a"/></g></svg>', /used within itself/],
    ['svg', `<svg><path d="M0 0${' 1 2'.repeat(3e6)}"/></svg>`, /over 3000000 points/],
    ['dxf', sound('dxf').replace('0\nENDBLK', '0\nINSERT\n2\nBench\n0\nENDBLK'), /"Bench" holds itself/],
    ['wkt', 'GEOMETRYCOLLECTION('.repeat(1000), /nests more than 50 deep/],
    ['gltf', gltf(({ accessors }) => (accessors[0].count = 4e9)), /over 3000000 triangles/],
    ['gltf', gltf(withCopies), /over 3000000 triangles/],
    ['gltf', gltf(({ accessors }) => (accessors[0].count = 12)), /past the end of its data/],
    ['gltf', gltf(({ accessors }) => (accessors[0].componentType = 1)), /componentType: expected a type of number/],
    ['gltf', gltf(({ nodes }) => (nodes[1].children = [0])), /holds itself/],
    ['gltf', gltf(({ nodes }) => (nodes[1].translation[1] = 1e308)), /"Floor" has a position that is vast/],
    ['gltf', gltf(({ buffers }) => (buffers[0].uri = '100%.bin')), /"100%.bin" is not beside it/],
  ].map(([format, content, cause]) => ({ format, content, cause })),
)('a .$format is refused: $cause', async ({ format, content, cause }) => {
  expect(await refusal(`a.${format}`, content)).toMatch(cause);
});

test('a value of the wrong type is refused with its place', async () => {
  const feature = { type: 'Feature', geometry: { type: 'Polygon', coordinates: [[[0, 0], [1, null]]] } }; // prettier-ignore
  const map = '{"tilewidth": 1, "tileheight": 1,\n "layers": [{"objects": 7}]}';
  expect(await refusal('a.geojson', feature)).toMatch(/:1:70: geometry.coordinates.0.1: \[1,null\] is no position/);
  expect(await refusal('a.tmj', map)).toBe('a.tmj:2:25: layers.0.objects: expected a list');
  expect(
    await refusal(
      'a.gltf',
      gltf(({ meshes }) => delete meshes[0].primitives),
    ),
  ).toMatch(/"primitives" is missing/);
});

test("a fault in the program is not blamed on the user's file", async () => {
  const json = gltf(({ buffers }) => (buffers[0].uri = 'a.bin'));
  const readBeside = (path) => path.nothing.here;
  await expect(importPlan('a.gltf', Buffer.from(JSON.stringify(json)), { readBeside })).rejects.toThrow(TypeError);
});
