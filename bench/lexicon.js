// Times the whole command on 500 names, from starting Node to a written database. Fails at 2 s.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { randomNouns } from '../scripts/lexicon/random-nouns.js';

const [NAMES, ROUNDS, MOST_SECONDS, PAPER_SECONDS] = [500, 5, 2, 70];
const command = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'throngway-'));

function seconds(...args) {
  const start = performance.now();
  execFileSync(process.execPath, args, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  return (performance.now() - start) / 1000;
}

const best = (time) => Math.min(...Array.from({ length: ROUNDS }, (_, round) => time(round)));

try {
  const lines = randomNouns(NAMES, 1).map(({ name, keywords }) => `${name} : ${keywords}`);
  writeFileSync(join(folder, 'names.txt'), lines.join('\n'));
  const bare = best(() => seconds('--eval', ''));
  const whole = best((round) => seconds(command, 'lexicon', 'names.txt', '--database', `${round}.sqlite`));
  console.log(
    `${NAMES} names to senses, hierarchy, modules and SQLite: ${whole.toFixed(2)} s (the paper: ${PAPER_SECONDS} s)`,
  );
  console.log(`That is ${(whole / bare).toFixed(0)} times an empty run of Node.\n`);
  if (whole >= MOST_SECONDS) {
    console.log(`The most allowed is ${MOST_SECONDS} s.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
