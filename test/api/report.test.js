// The reports in `api` are what a release promises. After a change that you mean: `npx vitest run test/api --update`.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { shapesIn } from './shapes.js';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

const entries = Object.entries(exports)
  .filter(([, target]) => target.types)
  .map(([entry, target]) => ({
    heading: entry.replace('.', 'throngway'),
    file: target.default.replace(/^\.\/dist(.*)js$/, 'src$1ts'),
    first: ['WorldObject', 'World', 'Profile', 'Scenario', 'Problem'],
    elsewhere: { Save: 'snapshot.txt' },
  }));

const REPORTS = {
  library: [
    ...entries,
    { heading: 'The protocol', file: 'src/apps/server/protocol.ts', only: ['Requests', 'ServerMessage'] },
  ],
  snapshot: [
    { heading: "A snapshot's save", file: 'src/engine/simulation/save/schema.ts', only: ['Save'] },
    { heading: 'What the command stores beside it', file: 'src/commands/checkpoint.ts', only: ['SavedRun'] },
  ],
};

let write;
beforeAll(
  () => void (write = shapesIn(Object.values(REPORTS).flatMap((sections) => sections.map(({ file }) => file)))),
);

test.each(Object.keys(REPORTS))('api/%s.txt is true', async (name) => {
  await expect(write(REPORTS[name])).toMatchFileSnapshot(`../../api/${name}.txt`);
});

test('api/commands.txt is true', async () => {
  const folder = folderWith();
  const termsUnder = (heading, help) =>
    [...(help.split(`\n${heading}:\n`)[1] ?? '').split('\n\n')[0].matchAll(/^ {2}(\S+(?: \S+)*)/gm)].map(
      ([, term]) => term,
    );
  const commands = termsUnder('Commands', folder.run('--help')).filter((usage) => !usage.startsWith('help'));
  const sections = commands.sort().map((usage) => {
    const flags = termsUnder('Options', folder.run(usage.split(' ')[0], '--help'));
    return [`# throngway ${usage}`, ...flags.filter((flag) => !flag.endsWith('--help')).sort(), ''].join('\n');
  });
  await expect(sections.join('\n')).toMatchFileSnapshot('../../api/commands.txt');
});
