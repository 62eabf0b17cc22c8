// Which Throngway does the runs. Another may give other results, so neither its workers nor its kept runs count.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const read = (file: string): string => readFileSync(new URL(file, import.meta.url), 'utf8');

export const RUN_THREAD = './run-thread.js';

/** Of the built files that a run's thread loads. Two commits may have one version number, and different engines. */
function fingerprint(): string {
  const hash = createHash('sha256');
  const files = new Set([RUN_THREAD]);
  for (const file of files) {
    const code = read(file);
    hash.update(code);
    for (const [, imported] of code.matchAll(/^import .*"(\.\/[^"]+)";$/gm)) files.add(imported);
  }
  return hash.digest('hex').slice(0, 8);
}

export const BUILD = `${JSON.parse(read('../package.json')).version}+${fingerprint()}`;
