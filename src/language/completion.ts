// What may come next in a sentence that is being typed.
import { isMembership } from '../engine/core/expression/words.ts';
import type { Glossary } from './glossary.ts';
import { is, type Word } from './words.ts';

const OPENINGS = 'if|at|every|anyone who|everyone|take over|release|withdraw|why|rules|sound the alarm';
const VERBS = 'goes to|follows|is|has|has no|needs to|must|waits|leaves|stops';
const JOINERS = 'and|or|then|to|at|until';
const MOST = 50;

/** `said` are the names of the rules, and the phrases that have been used as facts. */
export function complete(
  text: string,
  glossary: Glossary,
  said: { rules: string[]; facts: string[] },
): { from: number; options: string[] } {
  const { crowds } = glossary;
  const places = [...glossary.places];
  const services = glossary.services.map(({ name }) => name);
  const attributes = glossary.attributes('agent').flatMap(({ name }) => (isMembership(name) ? [] : name));
  const fitting = (last: Word | undefined, isAfterName: boolean): string[] => {
    if (!last || is(last, ':|.')) return [...crowds, ...OPENINGS.split('|')];
    if (is(last, 'withdraw|why') && !isAfterName) return [...said.rules, ...attributes];
    if (is(last, 'if|then|and|or|(|;|,|over|release|follow')) return [...crowds, 'anyone', 'everyone', ...services];
    if (isAfterName || is(last, 'who|anyone|everyone|he|she|they|must'))
      return [...VERBS.split('|'), ...services, ...said.facts];
    if (is(last, 'to|at|in|near')) return [...places, ...services, ...said.facts];
    return is(last, 'have|no|be|not') ? [...attributes, ...said.facts] : JOINERS.split('|');
  };

  // A name may have several words, so the longest ending that begins one is tried first.
  const start = Math.max(text.lastIndexOf('\n') + 1, text.length - 200);
  const starts = [...text.slice(start).matchAll(/(?<![^\s(;,])(?=[^\s(]|$)/g)].map(({ index }) => start + index);
  for (const isStrict of [true, false]) {
    for (const from of starts.slice(-4)) {
      const words = glossary.read(`${text.slice(start, from)} x`).slice(0, -1);
      const isAfterName = [1, 2, 3].some((length) => glossary.crowdAt(words.slice(-length))?.[1].length === 0);
      const all = isStrict ? fitting(words.at(-1), isAfterName) : [...crowds, ...places, ...services, ...attributes];
      const typed = text.slice(from).toLowerCase();
      const options = [...new Set(all)].filter(
        (option) => option.toLowerCase().startsWith(typed) && option.length > typed.length,
      );
      if (options.length > 0) return { from, options: options.slice(0, MOST) };
    }
  }
  return { from: text.length, options: [] };
}
