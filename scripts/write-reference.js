// node scripts/write-reference.js: rewrites docs/reference from the source. It reads the build too, so build first.
import { writeFileSync } from 'node:fs';
import { referencePages } from './reference/pages.js';

for (const [path, text] of Object.entries(await referencePages())) writeFileSync(path, text);
