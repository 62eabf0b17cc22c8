import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { importingLargeModules } from '../../../scripts/large-modules.js';
import { notices } from '../../../scripts/notices.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const licences = notices();

// The folder is not emptied, since the large modules are in it.
rmSync(here('../../../dist/studio/assets'), { recursive: true, force: true });

export default defineConfig({
  root: here('.'),
  base: './',
  logLevel: 'warn',
  resolve: { dedupe: ['react'] },
  plugins: [importingLargeModules('../large'), licences.writing('licenses.md')],
  worker: { format: 'es', plugins: () => [importingLargeModules('../large'), licences.gathering()] },
  build: {
    outDir: here('../../../dist/studio'),
    emptyOutDir: false,
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
  },
});
