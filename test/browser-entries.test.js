import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const FOR_NODE = ['./commands', './node', './sweeps'];
const entries = Object.keys(exports).filter((entry) => !FOR_NODE.includes(entry) && !entry.endsWith('.json'));

test.each(entries.map((entry) => `throngway${entry.slice(1)}`))('esbuild bundles %s for a browser', async (name) => {
  const { warnings, metafile } = await build({
    stdin: { contents: `export * from '${name}';`, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    platform: 'browser',
    write: false,
    metafile: true,
    logLevel: 'silent',
    // esbuild gives this warning only for code that is not installed as a package.
    logOverride: { 'ignored-bare-import': 'silent' },
  });
  const [output] = Object.values(metafile.outputs);
  expect([warnings, output.imports]).toEqual([[], []]);
  expect(output.exports).not.toEqual([]);
});
