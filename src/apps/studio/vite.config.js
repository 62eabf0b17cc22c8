import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { notices } from '../../../scripts/notices.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const licences = notices();

export default defineConfig({
  root: here('.'),
  base: './',
  logLevel: 'warn',
  resolve: { dedupe: ['react'] },
  plugins: [licences.writing('licenses.md')],
  worker: { format: 'es', plugins: () => [licences.gathering()] },
  build: {
    outDir: here('../../../dist/studio'),
    emptyOutDir: true,
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 6000,
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
  },
});
