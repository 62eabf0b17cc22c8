// node validation/run.js [names]: runs the named scenes, or runs them all and rewrites docs/validation.md.
import { writeDocument } from './document.js';
import { tally, terminalLine } from './table.js';
import { SCENES, validate } from './validate.js';

const names = process.argv.slice(2).map((name) => name.toLowerCase());
const known = SCENES.map(({ name }) => name);
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no scene "${unknown}". The scenes are: ${known.join(', ')}`);
  process.exit(2);
}

const rows = [];
for (const scene of SCENES.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const started = performance.now();
  const found = await validate(scene);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log([`${scene.title} (${scene.name}, ${seconds} s)`, ...found.map(terminalLine)].join('\n'));
  rows.push(...found);
}
console.log(`\n${tally(rows)}.`);
if (names.length === 0) {
  await writeDocument(rows);
  console.log('Wrote docs/validation.md and its plots.');
}
if (rows.some(({ misses }) => misses > 0)) process.exitCode = 1;
