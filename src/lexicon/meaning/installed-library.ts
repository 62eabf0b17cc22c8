// Reads the package's `library` folder. Node only.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { parse } from 'yaml';
import { remembering } from '../words/remembering.ts';
import type { Library } from './library.ts';

const read = remembering((name: string) =>
  parse(readFileSync(createRequire(import.meta.url).resolve(`throngway/library/${name}.yaml`), 'utf8')),
);

export const installedServices = (): Library['services'] => read('services').modules;

export function installedLibrary(): Library {
  const { general, severed, restrictions, actions } = read('actions');
  const { outlets, modules } = read('attachments');
  return { general, severed, restrictions, actions, outlets, attachments: modules, services: installedServices() };
}
