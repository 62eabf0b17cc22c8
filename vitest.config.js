import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const built = (name) => fileURLToPath(new URL(`dist/${name}.js`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^throngway$/, replacement: built('index') },
      { find: /^throngway\/(\w+)$/, replacement: built('$1') },
    ],
  },
  test: {
    include: ['test/**/*.test.js'],
    // The package is tested as it is built, and Node loads it itself, which runs it far faster than Vite's runner does.
    server: { deps: { external: [/\/dist\//] } },
    // Files share a worker's modules, so that the engine is loaded and compiled once. A helper therefore keeps no state.
    isolate: false,
    testTimeout: 300_000,
    hookTimeout: 180_000,
    // One more than there are cores, since some tests mostly wait for a server or a browser.
    maxWorkers: availableParallelism() + 1,
  },
});
