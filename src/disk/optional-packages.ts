// The packages that few users need, and so install for themselves.
import { createRequire } from 'node:module';
import { refuse } from '../engine/core/input/input-error.ts';

const PACKAGES = { Redis: ['bullmq', 'ioredis'], MySQL: ['mysql2'] };

/** Call it before importing them. */
export function requirePackagesFor(server: keyof typeof PACKAGES): void {
  const { resolve } = createRequire(import.meta.url);
  try {
    for (const name of PACKAGES[server]) resolve(name);
  } catch {
    refuse([], `${server} is optional, and is not installed yet: run \`npm install ${PACKAGES[server].join(' ')}\``);
  }
}
