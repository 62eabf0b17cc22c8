import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// The worker runs the command's own loader, so what that takes from Node has a stand-in here.
const STAND_INS = [
  [/^node:fs$/, here('engine/host/fs.ts')],
  [/^node:path$/, 'pathe'],
  [/^csv-parse\/sync$/, 'csv-parse/browser/esm/sync'],
  [/^node:module$/, here('engine/host/installed.ts')],
  [/^.*\/installed-wordnet\.ts$/, here('engine/host/wordnet.ts')],
  [/^(.*\/write-whole\.ts|.*\/store\/store\.ts)$/, here('engine/host/absent.ts')],
];

export default defineConfig({
  root: here('.'),
  base: './',
  logLevel: 'warn',
  resolve: { alias: STAND_INS.map(([find, replacement]) => ({ find, replacement })), dedupe: ['react'] },
  worker: { format: 'es' },
  build: {
    outDir: here('../../../dist/studio'),
    emptyOutDir: true,
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 6000,
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
    license: { fileName: 'licenses.md' },
  },
});
