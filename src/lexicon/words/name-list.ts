// Lists of `object : keywords` lines.
import { parse as parseCsv } from 'csv-parse/sync';
import { InputError, type Problem } from '../../input/input-error.ts';
import type { NameEntry } from './senses.ts';
import type { WordNet } from './wordnet.ts';

interface ListedName extends NameEntry {
  keywords: string;
  line: number;
}

const MOST_NAMES = 100_000;
const LONGEST_LINE = 2000;
const MOST_PROBLEMS = 20;

/** Between its two words stands the list's separator. */
const HEADER = /^[\s"]*(?:object|name)s?"? *([:,;\t])\s*"?keywords?[\s",;]*$/i;
/** Lines, at the top, among which a header is looked for. */
const HEADER_WITHIN = 10;
const SYNSET_NAME = /^\S+\.n\.\d+$/i;

/** A spreadsheet quotes a cell that holds a comma, and pads a row with empty cells. */
const cell = (text: string): string =>
  text
    .replace(/[\s,;]+$/, '')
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

function splitRow(line: string, delimiter: string): { name: string; keywords: string } {
  const [[name = '', ...rest] = []] = parseCsv(line, { delimiter, relax_quotes: true, skip_records_with_error: true });
  return { name: cell(name), keywords: cell(rest.join(' ')) };
}

/** Passes over empty lines, `# comments`, and a header with what is above it. A synset's name in place of the keywords settles the sense. */
export function readNameList(text: string, file: string, wordnet: WordNet): ListedName[] {
  const names: ListedName[] = [];
  const problems: Problem[] = [];
  const lines = text.split('\n');
  const header = lines.slice(0, HEADER_WITHIN).findIndex((line) => HEADER.test(line.slice(0, LONGEST_LINE)));
  const delimiter = /[,;]/.exec(HEADER.exec(lines[header] ?? '')?.[1] ?? '')?.[0];
  for (const [index, written] of lines.entries()) {
    if (index <= header) continue;
    const line = index + 1;
    const complain = (message: string, column = 1): number => problems.push({ message, path: [], file, line, column });
    if (problems.length >= MOST_PROBLEMS) break;
    if (written.length > LONGEST_LINE) {
      complain(`this line is too long: the most is ${LONGEST_LINE} characters, with one name a line`);
      continue;
    }
    if (/^\s*#(?!\d)|^[\s,;"]*$/.test(written)) continue;
    const { name, keywords } = delimiter ? splitRow(written, delimiter) : splitLine(written.replace(/\s#\s.*/, ''));
    const isSettled = SYNSET_NAME.test(keywords);
    if (name === '') complain('expected a name before the colon, as in "bench : park seat"');
    if (isSettled && !wordnet.synset(keywords))
      complain(`WordNet 3.0 has no synset "${keywords}"`, written.lastIndexOf(keywords) + 1);
    if (names.push({ name, keywords, line, ...(isSettled && { synset: keywords }) }) > MOST_NAMES) {
      complain(`too many names: the most is ${MOST_NAMES.toLocaleString('en')}`);
      break;
    }
  }
  if (names.length === 0 && problems.length === 0) {
    problems.push({ message: 'there are no names here: write one a line, as in "bench : park seat"', path: [], file });
  }
  if (problems.length > 0) throw new InputError(problems);
  return names;
}
