// Installs the peers and compiles the RVO2 driver, when they are missing.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('.', import.meta.url));

export function installPeers() {
  if (existsSync(join(folder, 'node_modules/.package-lock.json'))) return;
  execFileSync('npm', ['ci', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'], { stdio: 'pipe' });
}

/** Returns the program's path. The package's own binding does not build, so its sources get a driver of ours. */
export function buildRvo2() {
  const [driver, program] = [join(folder, 'rvo2.cc'), join(folder, 'build/rvo2')];
  if (existsSync(program) && statSync(program).mtimeMs > statSync(driver).mtimeMs) return program;
  installPeers();
  const library = join(folder, 'node_modules/rvo2/src');
  const sources = readdirSync(library).flatMap((file) => (file.endsWith('.cpp') ? join(library, file) : []));
  const draft = `${program}.${process.pid}`;
  mkdirSync(join(folder, 'build'), { recursive: true });
  execFileSync('g++', ['-O3', '-march=native', '-flto', '-w', `-I${library}`, driver, ...sources, '-o', draft]);
  renameSync(draft, program);
  return program;
}
