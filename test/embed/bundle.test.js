import { isBuiltin } from 'node:module';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, test } from 'vitest';

test("the engine's browser bundle stays under 270 kB gzipped, and holds no Node module", async () => {
  const imported = [];
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [{ name: 'imports', enforce: 'pre', resolveId: (name) => void imported.push(name) }],
    build: { write: false, rolldownOptions: { input: resolve('dist/index.js'), preserveEntrySignatures: 'strict' } },
  });
  expect(imported).toContain('./chunk-simulate.js');
  expect(imported.filter(isBuiltin)).toEqual([]);
  const bytes = output.reduce((sum, { code, source }) => sum + gzipSync(code ?? source).length, 0);
  expect(bytes).toBeLessThanOrEqual(270_000);
});
