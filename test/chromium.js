import { spawnSync } from 'node:child_process';
import { chromium } from 'playwright-core';

const onPath = (program) => spawnSync('which', [program], { encoding: 'utf8' }).stdout.trim();

/** The browser that `CHROMIUM` names, or else the one on the path. The headless shell starts in a fraction of the time. */
export const chromiumPath = () => process.env.CHROMIUM ?? (onPath('chromium-headless-shell') || onPath('chromium'));

export const launchChromium = (args = []) => chromium.launch({ executablePath: chromiumPath(), args });
