import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { importingLargeModules } from '../../../scripts/large-modules.js';
import { notices } from '../../../scripts/notices.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const licences = notices();

/** React's packages have directives for servers, and glTF Transform imports from Node for a class that is not used. */
const onLog = (level, log, report) =>
  log.code === 'MODULE_LEVEL_DIRECTIVE' || /externalized.*@gltf-transform/.test(log.message) || report(level, log);

// The folder is not emptied, since the large modules are in it.
rmSync(here('../../../dist/studio/assets'), { recursive: true, force: true });

export default defineConfig({
  root: here('.'),
  base: './',
  logLevel: 'warn',
  resolve: { dedupe: ['react'] },
  plugins: [importingLargeModules('../large'), licences.writing('licenses.md')],
  worker: {
    format: 'es',
    rolldownOptions: { onLog },
    plugins: () => [importingLargeModules('../large'), licences.gathering()],
  },
  build: {
    outDir: here('../../../dist/studio'),
    emptyOutDir: false,
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { onLog },
  },
});
