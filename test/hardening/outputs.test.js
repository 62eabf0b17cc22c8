// Output that cannot be written: a path that cannot serve is bad input, and a full disk is not.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { COMMAND, corridor, folderWith } from '../cli/command.js';

const INPUTS = {
  's.json': corridor({ duration: 5 }),
  'sweep.json': { scenario: 's.json', seeds: 1 },
  'plan.wkt': 'POLYGON ((0 0, 5 0, 5 5, 0 5, 0 0))',
  'names.txt': 'bench',
  'ratings.csv': 'type,speed\nshy,2',
  'picture.png': createCanvas(8, 8).toBuffer('image/png'),
};

test.each([
  'run s.json --out way/out',
  'sweep sweep.json --out way',
  'serve s.json --port 0 --log way/log.jsonl',
  'check s.json --out way/s.yaml',
  'import plan.wkt --out way/world.yaml',
  'lexicon names.txt --draw way/names.svg',
  'ratings ratings.csv --out way/profile.yaml',
  'see picture.png --draw way/seen.png',
  'studio way/folder --port 0',
])('a file in the way is bad input to: %s', (command) => {
  const folder = folderWith({ ...INPUTS, way: 'mine' });
  expect(folder.refusal(...command.split(' '))).toMatch(/^error: "way.*" cannot be used: a file is in the way/);
  expect(folder.read('way')).toBe('mine');
});

describe.skipIf(process.platform === 'win32')('a disk that fills up is an error, and spoils nothing', () => {
  const contents = ({ root, path }) =>
    readdirSync(root, { recursive: true })
      .sort()
      .map((name) => [name, statSync(path(name)).isFile() && readFileSync(path(name), 'base64')]);

  test.each([
    ['run s.json', '--seed 2'],
    ['sweep sweep.json', ''],
    ['import plan.wkt', '--scale 2'],
  ])('%s', (command, change) => {
    const folder = folderWith(INPUTS);
    folder.run(...command.split(' '));
    const before = contents(folder);
    // No file can grow past a few kilobytes, which is room for the small ones.
    const script = `ulimit -f 8; exec "$@" ${command} ${change}`;
    const options = { cwd: folder.root, encoding: 'utf8' };
    const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, COMMAND], options);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .* cannot be written: a file has grown.*\n$/)]);
    expect(contents(folder)).toEqual(before);
  });
});
