// Lists of `object : keywords` lines, or tables with those columns.
import { InputError, problemAt, type Problem } from '../../engine/core/input/input-error.ts';
import type { NameEntry } from '../../lexicon/words/senses.ts';
import type { WordNet } from '../../lexicon/words/wordnet.ts';
import { readSheet, refuseLine } from './csv.ts';
import type { Files } from './files.ts';
import { readSource } from './source.ts';

interface ListedName extends NameEntry {
  keywords: string;
  line: number;
}

const MOST_NAMES = 100_000;
const LONGEST_LINE = 2000;
const MOST_PROBLEMS = 20;
/** Lines, at the top, among which a header is looked for. */
const HEADER_WITHIN = 10;

const HEADER = /^(?:object|name)s? : keywords?$/i;
const COLUMNS = Object.entries({ name: /^(?:object|name)s?$/i, keywords: /^keywords?$/i });
const SYNSET_NAME = /^\S+\.n\.\d+$/i;

/** A spreadsheet quotes a cell that holds a comma, and pads a row with empty cells. */
const cell = (text: string): string =>
  text
    .replace(/(?<![\s,;])[\s,;]+$/, '')
    .trim()
    .replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"').trim())
    .replace(/\s+/g, ' ');

/** A colon with a space beside it goes before a bare one, which may be part of the name: `props:Chair : office`. */
export function splitLine(line: string): { name: string; keywords: string } {
  const text = /^\s*"[^"]*"[\s,;]*$/.test(line) ? cell(line) : line;
  const joint = /\s[:：]|[:：]\s/.exec(text) ?? /[:：]|(?<=\S *)\t/.exec(text);
  if (!joint) return { name: cell(text), keywords: '' };
  return { name: cell(text.slice(0, joint.index)), keywords: cell(text.slice(joint.index + joint[0].length)) };
}

const columnOf = (heading: string): string | undefined => COLUMNS.find(([, words]) => words.test(heading))?.[0];

function isTableHeader(line: string): boolean {
  const columns = line.split(/[,;\t]/).map((heading) => columnOf(cell(heading)));
  return COLUMNS.every(([column]) => columns.includes(column));
}

/** Passes over empty lines, `# comments`, and a header with what is above it. */
function entriesIn(files: Files, file: string, lines: string[]): ListedName[] {
  const top = lines.slice(0, HEADER_WITHIN);
  const header = top.map(splitLine).findIndex(({ name, keywords }) => HEADER.test(`${name} : ${keywords}`));
  if (header < 0 && top.some(isTableHeader))
    return readSheet(files, file, columnOf, 'name and keywords').rows.map(({ line, cells }) => {
      return { name: cell(cells.get('name') ?? ''), keywords: cell(cells.get('keywords') ?? ''), line };
    });
  return lines.flatMap((written, i) =>
    i <= header || /^\s*#(?!\d)|^[\s,;"]*$/.test(written)
      ? []
      : { ...splitLine(written.replace(/\s#\s.*/, '')), line: i + 1 },
  );
}

/** A synset's name in place of the keywords settles the sense. */
export function readNameList(files: Files, file: string, wordnet: WordNet): ListedName[] {
  const lines = readSource(files, file).text.split('\n');
  const long = lines.findIndex(({ length }) => length > LONGEST_LINE);
  if (long >= 0)
    refuseLine(file, long + 1, `this line is too long: the most is ${LONGEST_LINE} characters, with one name a line`);
  const tooMany = (line: number): never =>
    refuseLine(file, line, `too many names: the most is ${MOST_NAMES.toLocaleString('en')}`);
  if (lines.length > 10 * MOST_NAMES) tooMany(lines.length);
  const entries = entriesIn(files, file, lines);
  if (entries.length > MOST_NAMES) tooMany(entries[MOST_NAMES].line);
  if (entries.length === 0) refuseLine(file, 1, 'there are no names here: write one a line, as in "bench : park seat"');
  const problems = entries.flatMap(({ name, keywords, line }): Problem[] => {
    const place = { path: [], file, line };
    if (name === '') return [problemAt(place, 'expected a name before the keywords, as in "bench : park seat"')];
    if (!SYNSET_NAME.test(keywords) || wordnet.synset(keywords)) return [];
    const column = lines[line - 1].lastIndexOf(keywords) + 1 || 1;
    return [problemAt({ ...place, column }, `WordNet 3.0 has no synset "${keywords}"`)];
  });
  if (problems.length > 0) throw new InputError(problems.slice(0, MOST_PROBLEMS));
  return entries.map((entry) => (SYNSET_NAME.test(entry.keywords) ? { ...entry, synset: entry.keywords } : entry));
}
