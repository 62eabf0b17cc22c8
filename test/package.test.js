import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const PROGRAM = `
import { createSimulation, type Scenario } from 'throngway';
import { loadScenario } from 'throngway/node';

const scenario: Scenario = {
  world: { walkable: { rect: [0, 0, 9, 9] }, objects: [{ name: 'out', kind: 'exit', at: [8, 8] }] },
  crowds: [{ name: 'people', profile: { extends: 'walkers', traits: { speed: { normal: [1.3, 0.1] } } }, socket: { spawn: [{ at: [[1, 1]] }] } }],
};
// @ts-expect-error: the types know the keys.
const misspelt: Scenario = { world: { walkabel: [] } };
const simulation = await createSimulation(scenario);
simulation.on('leave', ({ object }) => console.log(object, typeof loadScenario, typeof misspelt));
while (!simulation.finished) simulation.advance(1);
`;

test(
  'the packed package installs in under 100 MB, runs as a command, is used from TypeScript, and builds a game with Vite and esbuild',
  { timeout: 300_000 },
  () => {
    const folder = mkdtempSync(join(tmpdir(), 'throngway-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const run = (program, ...flags) => execFileSync(program, flags, { cwd: folder, encoding: 'utf8' });
    // Before version 11, npm builds whatever it packs, which would rewrite dist under the other tests.
    const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
    for (const part of manifest.files) cpSync(part, join(folder, 'source', part), { recursive: true });
    writeFileSync(join(folder, 'source/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    const archive = run('npm', 'pack', '--silent', './source').trim();
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    run('npm', 'install', '--prefer-offline', '--silent', `./${archive}`);
    expect(1024 * parseInt(run('du', '-sk', 'node_modules'))).toBeLessThan(100e6);

    run(
      'npx',
      'throngway',
      'run',
      'node_modules/throngway/examples/airport/scenario.yaml',
      '--duration',
      '30',
      '--out',
      'out',
    );
    expect(existsSync(join(folder, 'out/report.html'))).toBe(true);

    writeFileSync(join(folder, 'names.txt'), 'SM_Bench_01\n');
    expect(() => run('npx', 'throngway', 'worker', '--redis', 'redis://127.0.0.1:1')).toThrow(
      'npm install bullmq ioredis',
    );
    expect(() => run('npx', 'throngway', 'lexicon', 'names.txt', '--database', 'mysql://127.0.0.1:1/names')).toThrow(
      'npm install mysql2',
    );

    writeFileSync(join(folder, 'program.ts'), PROGRAM);
    run(resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'program.ts');
    expect(run('node', 'program.js')).toBe('out function object\n');

    cpSync('node_modules/three', join(folder, 'node_modules/three'), { recursive: true });
    cpSync(join(folder, 'node_modules/throngway/examples/village-game'), folder, { recursive: true });
    run(resolve('node_modules/.bin/vite'), 'build', '--logLevel', 'error', '--outDir', 'by-vite');
    const thread = 'worker-thread=./node_modules/throngway/dist/worker-thread.js';
    run(
      resolve('node_modules/.bin/esbuild'),
      'main.js',
      thread,
      '--bundle',
      '--format=esm',
      '--log-level=error',
      '--outdir=by-esbuild',
    );
    const built = ['by-vite/index.html', 'by-esbuild/main.js', 'by-esbuild/worker-thread.js'];
    expect(built.filter((file) => existsSync(join(folder, file)))).toEqual(built);
  },
);
