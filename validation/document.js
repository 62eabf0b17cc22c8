// Puts the results into docs/validation.md, between its markers, and the table of every measure and the plots beside it.
import { readFile, rename, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';
import { plotsOf } from './plots.js';
import { csv, failureTable, sceneTable, tally } from './table.js';

const inDocs = (name) => fileURLToPath(new URL(`../docs/${name}`, import.meta.url));

async function replace(file, text) {
  await writeFile(`${file}.new`, text);
  await rename(`${file}.new`, file);
}

function fill(page, part, text) {
  const marked = new RegExp(`(<!-- ${part} -->)[^]*(<!-- end of ${part} -->)`);
  if (!marked.test(page)) throw new Error(`docs/validation.md lacks the markers of its ${part}`);
  return page.replace(marked, (_, start, end) => `${start}\n\n${text}\n\n${end}`);
}

export async function writeDocument(rows) {
  const failures = rows.filter(({ misses }) => misses > 0);
  const summary = `**${tally(rows)}.**${failures.length > 0 ? ` These do not:\n\n${failureTable(failures)}` : ''}`;
  const file = inDocs('validation.md');
  const page = fill(fill(await readFile(file, 'utf8'), 'summary', summary), 'table', sceneTable(rows));
  await replace(file, await format(page, { parser: 'markdown' }));
  await replace(inDocs('validation.csv'), csv(rows));
  for (const [name, svg] of Object.entries(plotsOf(rows))) await replace(inDocs(`images/validation-${name}.svg`), svg);
}
