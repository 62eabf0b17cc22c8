// Lists of `object : keywords` lines.
import { InputError, type Problem } from '../../input/input-error.ts';
import type { NameEntry } from './senses.ts';
import type { WordNet } from './wordnet.ts';

export interface ListedName extends NameEntry {
  keywords: string;
  line: number;
}

const MOST_NAMES = 100_000;
const LONGEST_LINE = 2000;
const MOST_PROBLEMS = 20;

const HEADER = /^(?:object|name)s? : keywords?$/i;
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

/** Passes over empty lines, `# comments` and a header. A synset's name in place of the keywords settles the sense. */
export function readNameList(text: string, file: string, wordnet: WordNet): ListedName[] {
  const names: ListedName[] = [];
  const problems: Problem[] = [];
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    const complain = (message: string, column = 1): number => problems.push({ message, path: [], file, line, column });
    if (problems.length >= MOST_PROBLEMS) break;
    if (written.length > LONGEST_LINE) {
      complain(`this line is too long: the most is ${LONGEST_LINE} characters, with one name a line`);
      continue;
    }
    if (/^\s*#(?!\d)|^[\s,;"]*$/.test(written)) continue;
    const { name, keywords } = splitLine(written.replace(/\s#\s.*/, ''));
    if (names.length === 0 && HEADER.test(`${name} : ${keywords}`)) continue;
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
