// Bundles the script of a run's report and embeds it in the source, since the page must need no other file.
import { writeFileSync } from 'node:fs';
import { build } from 'vite';

const lib = { entry: 'src/report/viewer/main.ts', name: 'viewer', formats: ['iife'] };
const [{ output }] = await build({ configFile: false, logLevel: 'warn', build: { write: false, lib } });

writeFileSync('src/report/viewer.generated.ts', `export const VIEWER: string = ${JSON.stringify(output[0].code)};\n`);
