// Runs the tests of the client and the command again on a current release of Node, which has a WebSocket of its own.
// CURRENT_NODE may name one. Otherwise it is fetched from conda-forge, once.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const CURRENT = 24;
const TESTS = ['test/direction/server.test.js', 'test/cli/check.test.js', 'test/cli/run.test.js'];
const FOLDER = resolve(`node_modules/.cache/node-${CURRENT}`);

function currentNode() {
  const node = `${FOLDER}/bin/node`;
  const flags = ['create', '--quiet', '--yes', '--prefix', FOLDER, '--override-channels', '--channel', 'conda-forge'];
  for (const installer of existsSync(node) ? [] : ['micromamba', 'mamba', 'conda']) {
    const { error, status } = spawnSync(installer, [...flags, `nodejs=${CURRENT}`], { stdio: 'inherit' });
    if (!error) return status === 0 ? node : process.exit(status ?? 1);
  }
  return existsSync(node) ? node : undefined;
}

if (parseInt(process.versions.node) < CURRENT) {
  const node = process.env.CURRENT_NODE ?? currentNode();
  if (node) {
    const { status } = spawnSync(node, ['node_modules/vitest/vitest.mjs', 'run', ...TESTS], { stdio: 'inherit' });
    process.exitCode = status ?? 1;
  } else console.error(`Not tested on Node ${CURRENT}: install micromamba, or set CURRENT_NODE to its program.`);
}
