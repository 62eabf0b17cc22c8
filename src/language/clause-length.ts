// Where one clause of a sentence ends.
import { after, is, numberOf, timeAt, type Words } from './words.ts';

const SEPARATORS = 'and|or|but|nor|unless|while|then|after that|afterwards|,|;';

/** How many words there are before the next separator or closing bracket. */
export function clauseLength(words: Words): number {
  const isInNumbers = (i: number): boolean =>
    numberOf(words[i - 1]) !== undefined && numberOf(words[i + 1]) !== undefined;
  for (let i = 0, depth = 0; i < words.length; i++) {
    const { stem } = words[i];
    if (stem === '(') depth++;
    else if (stem === ')' && depth-- === 0) return i;
    if (depth > 0 || (stem === ',' && isInNumbers(i)) || after(words.slice(i), 'or more|or less|or fewer|or equal'))
      continue;
    if (after(words.slice(i), SEPARATORS) || (is(words[i], 'before') && words[i + 1] && !timeAt(words.slice(i + 1))))
      return i;
  }
  return words.length;
}
