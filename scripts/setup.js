// Installs what is missing and builds. With --tests, that includes the programs that the tests drive.
// It runs before any dependency is there, so it uses Node alone.
import { execSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** The Debian package of each program. */
const PACKAGES = {
  chromium: 'chromium',
  'g++': 'g++',
  mariadbd: 'mariadb-server',
  openssl: 'openssl',
  'redis-server': 'redis-server',
};

const run = (command) => execSync(command, { stdio: 'inherit' });
const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = (program) =>
  spawnSync('which', [program], { env: { PATH: `${process.env.PATH}:/usr/sbin` } }).status === 0;

function installPrograms() {
  const missing = Object.keys(PACKAGES).filter(
    (program) => !isInstalled(program) && !(program === 'chromium' && process.env.CHROMIUM),
  );
  if (missing.length === 0) return;
  if (!isInstalled('apt-get')) {
    console.error(`The tests need these programs on the path: ${missing.join(', ')}.`);
    process.exit(1);
  }
  const apt = `${process.getuid() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  run(
    `${apt} update && ${apt} install --no-install-recommends ${missing.map((program) => PACKAGES[program]).join(' ')}`,
  );
}

if (process.argv.includes('--tests')) installPrograms();
// Installing builds as well.
run(changed('node_modules/.package-lock.json') < changed('package-lock.json') ? 'npm ci' : 'npm run --silent build');
