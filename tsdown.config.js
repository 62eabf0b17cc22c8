import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'tsdown';
import { importingLargeModules, largeModules } from './scripts/large-modules.js';
import { notices } from './scripts/notices.js';

/** A checkpoint resumes only in the engine that made it, which this tells from any other. */
function engineHash() {
  const files = readdirSync('src/engine', { recursive: true }).map((file) => file.replaceAll('\\', '/'));
  const hash = createHash('sha256');
  for (const file of files.filter((name) => /(?<!\.generated)\.ts$/.test(name)).sort())
    hash.update(readFileSync(`src/engine/${file}`, 'utf8').replaceAll('\r', ''));
  return hash.digest('hex').slice(0, 16);
}

const NATIVE_COMPILER = resolve(`node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib/tsc`);

/** Zod's declarations have comments that silence the line after them, which the bundler would join to that line. */
const keepingIgnoredLines = {
  name: 'ignored-lines',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle).filter(({ fileName }) => fileName.endsWith('.d.ts')))
      chunk.code = chunk.code.replace(/@ts-ignore[^*\n]*\*\/(?!\n)/g, '$&\n');
  },
};

const library = {
  entry: {
    index: 'src/index.ts',
    node: 'src/node.ts',
    lexicon: 'src/lexicon.ts',
    plans: 'src/plans.ts',
    language: 'src/language.ts',
    vision: 'src/vision.ts',
    files: 'src/files.ts',
    format: 'src/format.ts',
    geometry: 'src/geometry.ts',
    render: 'src/render.ts',
    report: 'src/report.ts',
    commands: 'src/commands.ts',
    problems: 'src/problems.ts',
    snapshots: 'src/snapshots.ts',
    sweeps: 'src/sweeps.ts',
    'run-thread': 'src/experiments/run-thread.ts',
    client: 'src/client.ts',
    three: 'src/three.ts',
    scene: 'src/scene.ts',
    worker: 'src/worker.ts',
    'worker-thread': 'src/worker/thread.ts',
    cli: 'src/apps/cli/main.ts',
  },
  define: { ENGINE_HASH: JSON.stringify(engineHash()) },
  platform: 'neutral',
  // Whatever is not among the package's dependencies is bundled: a user installs only the parts that are used, and Node
  // starts sooner with few files. The dependencies are those with native code, and the small ones that need Node's `require`.
  deps: { neverBundle: [/^node:/], onlyBundle: false },
  // The `paths` of tsconfig.json lead to declarations, and not to code.
  inputOptions: { tsconfig: false, resolve: { mainFields: ['module', 'main'] } },
  // Only the names of encodings are taken from it, which need none of its tables.
  alias: { '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js' },
  plugins: [importingLargeModules('./studio/large'), notices().writing('licenses.md'), keepingIgnoredLines],
  dts: process.env.NO_TYPES === undefined && { tsgo: { path: NATIVE_COMPILER } },
  clean: false,
  // A shared chunk of declarations would otherwise take the name of the entry that it comes from.
  outputOptions: { chunkFileNames: 'chunk-[name].js', comments: { jsdoc: false } },
  logLevel: 'warn',
  checks: { pluginTimings: false },
};

export default defineConfig([library, ...largeModules]);
