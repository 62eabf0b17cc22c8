// Embeds the YAML files of library/ in the source, so that browsers have them and no command waits to parse them.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import writeFileAtomic from 'write-file-atomic';
import { parse } from 'yaml';

const read = (name) => parse(readFileSync(new URL(`../library/${name}.yaml`, import.meta.url), 'utf8'));

const { general, severed, restrictions, actions } = read('actions');
const { outlets, idle, modules: attachments } = read('attachments');
const library = {
  general,
  severed,
  restrictions,
  actions,
  outlets,
  idle,
  attachments,
  services: read('services').modules,
};

const embed = (room, name, type, data) =>
  writeFileAtomic.sync(
    fileURLToPath(new URL(`../src/${room}/library.generated.ts`, import.meta.url)),
    [
      '// Written by scripts/build-library.js.',
      `import type { ${type} } from './library.ts';`,
      `export const ${name}: ${type} = JSON.parse(${JSON.stringify(JSON.stringify(data))});\n`,
    ].join('\n'),
  );

embed('lexicon/meaning', 'LIBRARY', 'Library', library);
embed('inhabitants', 'PEOPLE', 'PeopleLibrary', read('people'));
