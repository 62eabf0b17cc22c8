// After a change to a key, a flag, a limit or a doc comment: `node scripts/write-reference.js`.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { referencePages } from '../../scripts/reference/pages.js';

test('docs/reference is what scripts/write-reference.js makes of the source', async () => {
  for (const [path, text] of Object.entries(await referencePages()))
    expect(readFileSync(path, 'utf8'), path).toBe(text);
});
