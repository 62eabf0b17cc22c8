import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const DATA = { 'WordNet 3.0': 'Princeton University', PropBank: 'Attribution-ShareAlike 4.0' };

test.each([
  ['dist/licenses.md', { '@gltf-transform/core': 'Permission is hereby granted', assemblyscript: 'Apache License' }],
  [
    'dist/studio/licenses.md',
    // One each from the page, its worker and its style sheet.
    { react: 'Permission is hereby granted', delaunator: 'Mapbox', '@fontsource-variable/inter': 'Open Font License' },
  ],
])('%s has the notices of the code and the data in it', (file, works) => {
  const sections = readFileSync(file, 'utf8').split('\n## ');
  for (const [name, words] of Object.entries({ ...DATA, ...works }))
    expect(
      sections.find((section) => section.startsWith(`${name} `) || section.startsWith(`${name}\n`)),
      name,
    ).toContain(words);
});
