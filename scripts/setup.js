// Installs what is missing and builds. With --tests, that includes the programs that the tests drive.
// It runs before any dependency is there, so it uses Node alone.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';

/** The Debian package of each program. */
const PACKAGES = {
  'chromium-headless-shell': 'chromium-headless-shell',
  'g++': 'g++',
  mariadbd: 'mariadb-server',
  openssl: 'openssl',
  'redis-server': 'redis-server',
};

async function run(command) {
  const [status] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'exit');
  if (status !== 0) process.exitCode = status ?? 1;
}

const isRoot = process.getuid?.() === 0;
const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = (program) =>
  spawnSync('which', [program], { env: { PATH: `${process.env.PATH}:/usr/sbin` } }).status === 0;

function installPrograms() {
  const hasOtherBrowser = process.env.CHROMIUM || isInstalled('chromium');
  const missing = Object.keys(PACKAGES).filter(
    (program) => !isInstalled(program) && !(program.startsWith('chromium') && hasOtherBrowser),
  );
  if (missing.length === 0) return;
  if (!isInstalled('apt-get')) {
    console.error(`The tests need these programs on the path: ${missing.join(', ')}.`);
    process.exit(1);
  }
  const apt = `${isRoot ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  return run(
    `${apt} update && ${apt} install --no-install-recommends ${missing.map((program) => PACKAGES[program]).join(' ')}`,
  );
}

const programs = process.argv.includes('--tests') && installPrograms();
// They are installed during the build, unless its output would hide a prompt for a password.
if (!isRoot) await programs;
// Installing builds as well.
await run(
  changed('node_modules/.package-lock.json') < changed('package-lock.json') ? 'npm ci' : 'npm run --silent build',
);
