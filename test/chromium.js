import { execFileSync } from 'node:child_process';

/** The browser that `CHROMIUM` names, or else the one on the path. */
export const chromiumPath = () =>
  process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
