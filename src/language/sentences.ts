// Cuts a text into sentences. One may run over several lines, and several may share a line.
import type { Reason } from '../engine/core/input/causes.ts';
import { format } from '../engine/core/input/fields.ts';
import { InputError, refuse } from '../engine/core/input/input-error.ts';
import { LIMITS } from '../engine/core/input/limits.ts';
import { parse } from '../engine/core/input/parse.ts';
import type { Position } from '../engine/direction/language.ts';
import type { Glossary } from './glossary.ts';
import { after, depthChange, implied, is, numberOf, skip, type Word, type Words } from './words.ts';

export interface Sentence {
  /** What stands before a colon at its start. */
  label: Words;
  words: Words;
}

export function fault({ line, column }: Position, reason: Reason): never {
  refuse({ line, column }, reason);
}

export const endOf = (words: Words): Position => {
  const { line, column, text } = words.at(-1)!;
  return { line, column: column + text.length };
};

const OPENERS = 'if|at|every|anyone|everyone';
const JOINERS = 'and|or|then|else|but|unless';
const BULLET = /^\s*(?:[-*•]|\d+[.)])(?=\s+[^\d\s])/;
const COMMA_IN_NUMBER = /(?<=\b(?:at|every|in|after|for|until|waits?|than|ha(?:s|ve)) +\d+),\d/i;
const COMMENT = /(?:^|\s)(?:#(?!\d)|\/\/).*/s;

/** How many words at the start of a line are a label, with its colon. */
function labelLength(words: Words): number {
  const colon = words.findIndex(({ stem }) => stem === ':');
  const opens = is(words[0], `${OPENERS}|${JOINERS}|after|in|(|default`) && !after(words, 'default : by default');
  return colon > 0 && colon < 10 && !opens ? colon + 1 : 0;
}

const indentOf = ([{ column, article }]: Words): number => column - (article ? article.length + 1 : 0);

function carriesOn({ words }: Sentence, line: Words, isNamed: boolean): boolean {
  const last = words.at(-1);
  if (labelLength(line) > 0) return false;
  if (!last || is(line[0], JOINERS)) return true;
  if (is(last, `${JOINERS}|to|(`)) return !is(line[0], 'if') || !is(last, 'then');
  if (is(line[0], OPENERS) || (is(last, ';') && isNamed && line[0].column <= words[0].column)) return false;
  const isUnfinished =
    is(words[0], 'if') && !words.some((word) => is(word, 'then|,')) && line[0].column > words[0].column;
  return is(last, ',|;|:') || isUnfinished || words.reduce((depth, word) => depth + depthChange(word), 0) > 0;
}

/** Splits after each full stop, and before a label that follows a closing bracket. */
function pieces(line: Words): Words[] {
  const found: Word[][] = [[]];
  line.forEach((word, i) => {
    const isStop = is(word, '.|!|?');
    if (!isStop) found.at(-1)!.push(word);
    const ahead = word.stem === ')' && line[i + 1]?.stem !== ':' ? line.slice(i + 1, i + 6) : [];
    if (isStop || (labelLength(ahead) > 0 && !ahead.some(depthChange))) found.push([]);
  });
  return found.filter((piece) => piece.length > 0);
}

type Read = (text: string, line: number) => Words;

/** A text may begin with `format: 1`. Gives the lines after that. */
function afterFormat(lines: Words[]): Words[] {
  const [key, ...rest] = lines[0] ?? [];
  const [version, more] = skip(rest, ':|=');
  if (key?.lower !== 'format' || numberOf(version) === undefined || more) return lines;
  try {
    parse(format, numberOf(version));
  } catch (error) {
    fault(version, (error as InputError).problems[0]);
  }
  return lines.slice(1);
}

/** The lines that have any words, without comments and bullets. */
export function linesOf(text: string, read: Read): Words[] {
  const lines = text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .map((written, i) => {
      const line = written.replace(COMMENT, '').replace(BULLET, (bullet) => ' '.repeat(bullet.length));
      if (line.length > LIMITS.expressionLength)
        fault({ line: i + 1, column: 1 }, `a line may have at most ${LIMITS.expressionLength} characters`);
      const comma = line.search(COMMA_IN_NUMBER);
      if (comma >= 0)
        fault(
          { line: i + 1, column: comma + 1 },
          'write a number as 1.5 or 1000, and a list with a space after each comma',
        );
      return read(line, i + 1);
    });
  return afterFormat(lines.filter((words) => words.length > 0));
}

export function sentencesOf(text: string, glossary: Glossary): Sentence[] {
  const sentences: Sentence[] = [];
  // The lines that are indented alike under "then", or under a colon, are one conclusion after another.
  let block: number | undefined;
  for (const piece of linesOf(text, glossary.read).flatMap(pieces)) {
    const last = sentences.at(-1);
    const length = labelLength(piece);
    // "Rule 2 if ..." needs no colon.
    const numbered =
      length === 0 && is(piece[0], 'rule|event|r|e') && numberOf(piece[1]) !== undefined && piece.length > 3;
    const indent = indentOf(piece);
    const isInBlock =
      indent === block && length === 0 && !is(piece[0], `${OPENERS}|${JOINERS}`) && !is(last!.words.at(-1), JOINERS);
    if (last && is(last.words.at(-1), 'then|else|:') && indent > indentOf([...last.label, ...last.words]))
      block = indent;
    else if (indent !== block || length > 0 || is(piece[0], OPENERS)) block = undefined;
    if (isInBlock) last!.words = [...last!.words, { ...implied(piece[0], ';'), joint: '' }, ...piece];
    else if (numbered) sentences.push({ label: piece.slice(0, 2), words: skip(piece.slice(2), ')|,') });
    else if (last && carriesOn(last, piece, !!glossary.crowdAt(piece))) last.words = [...last.words, ...piece];
    else sentences.push({ label: piece.slice(0, Math.max(length - 1, 0)), words: piece.slice(length) });
    if (sentences.at(-1)!.words.length > LIMITS.sentenceWords)
      fault(piece[0], `a sentence may have at most ${LIMITS.sentenceWords} words`);
  }
  return sentences.filter(({ words }) => words.length > 0);
}

export function checkBrackets(words: Words): void {
  const open: Word[] = [];
  for (const word of words) {
    if (word.stem === '(' && open.push(word) > LIMITS.nesting) fault(word, 'brackets are nested too deeply');
    if (word.stem === ')' && !open.pop()) fault(word, 'this bracket closes nothing');
  }
  if (open.length > 0) fault(open[0], 'this bracket is never closed');
}
