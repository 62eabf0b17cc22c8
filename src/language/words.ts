// From text to words, each reduced to a stem so that verb forms, plurals and letter case agree.
import { stemmer } from 'stemmer';
import { readClock, readQuantity } from '../engine/core/input/quantity.ts';

export interface Word {
  /** As typed, and in lower case. */
  text: string;
  lower: string;
  stem: string;
  /** Articles are optional, so they are no words of their own. This is the one that stood before it. */
  article?: string;
  /** What joins it to the word before, if that is no space: nothing in "Rule1", and a hyphen in "check-in". */
  joint?: string;
  line: number;
  column: number;
}

export type Words = readonly Word[];

/** Each row is a stem and its other forms. */
const FORMS = `be is are am was were been being 're 'm,have has had having 've own owns owned,do does did done,go goes went gone,
buy bought,get got gotten,take took taken,sit sat,eat ate eaten,drink drank drunk,leave left,make made,pay paid,
come came,see saw seen,lose lost,feel felt,become became,give gave given,find found,run ran,stand stood,sleep slept,
ring rang rung,begin began begun,draw drew drawn,withdraw withdrew withdrawn,meet met,hear heard,ride rode ridden,
lie lies lying,use uses used using,bus buses,child children,person people persons agent agents,man men,woman women,
not n't never,and & &&,or ||,group gr,close shut shuts,can ca,will wo shall 'll,1 one ones,12 dozen,anyone anybody whoever,
someone somebody,everyone everybody,nobody noone,if when whenever,towards toward,until till,else otherwise,then -> => →,cash money dollar dollars euro euros $ € £`;
const NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred`;

const IRREGULAR = new Map([
  ...FORMS.split(/,\s*/).flatMap((row) => row.split(' ').map((form, _, [base]) => [form, base] as const)),
  ...NUMBERS.split(/\s/).map((word, i) => [word, String(i > 20 ? 10 * (i - 18) : i)] as const),
]);

export function stemOf(lower: string): string {
  const base = IRREGULAR.get(lower) ?? lower.normalize('NFD').replace(/(?<=[a-z])\p{M}+/gu, '');
  if (base.length < 4 || /\d/.test(base)) return base.replace(/(?<=[^aeiou])y$/, 'i');
  // The stemmer writes "buys" as "bui", and leaves "buy" alone.
  return stemmer(base)
    .replace(/(?<=[aeou])i$/, 'y')
    .replace(/(?<=[^aeiou])y$/, 'i');
}

const TOKEN =
  /\d\d?:\d\d(?::\d\d)?|(?:(?<![\p{L}\d])-)?(?:\d+(?:\.\d+)?|(?<!\S)\.\d+)|\p{L}+?(?=n't\b)|n't\b|can(?=not\b)|(?<=[\p{L}\d])'(?:s|re|ve|ll|m)\b|\p{L}[\p{L}\p{M}]*|[<>=!]=|[-=]>|→|&&|\|\||[.!?](?![\p{L}\d])|[(),;:<>=&%≤≥≠$€£]/giu;

/** Endings that add nothing, and ways of saying "they". */
const IDLE =
  /\b(?:any more|as well|instead|first|too|each|together|right away|at once)(?= *(?:[,;.!)]|$|and\b|then\b))|(?<=\b(?:must|should) )(?:each|all|both|first)\b|(?<=\bhe) or she\b|(?<=\bs?he)\/s?he\b/gi;
const ARTICLES = /^(the|an?|some|another|his|her|their|its|my|your|our)$/;
const FILLERS = /^(please|now|also|still|just|immediately|again|already|currently|yet|anymore|will|shall|'ll|wo)$/;

/**
 * The words of one line. `isKept` says where an `a` or an `and` is part of a name, as in "gate A", given the stem
 * before it and its own.
 */
export function wordsOf(text: string, line = 1, isKept: (pair: string) => boolean = () => false): Word[] {
  const plain = text
    .replace(IDLE, (idle) => ' '.repeat(idle.length))
    .replace(/[’‘]/g, "'")
    .replace(/[[{]/g, '(')
    .replace(/[\]}]/g, ')');
  const tokens = [...plain.matchAll(TOKEN)];
  const words: Word[] = [];
  let article: string | undefined;
  tokens.forEach(({ 0: typed, index }, i) => {
    const lower = typed.normalize().toLowerCase();
    const last = words.at(-1);
    let stem = stemOf(lower);
    const isInName = last !== undefined && !article && isKept(`${last.stem} ${stem}`);
    if (isInName && stem === 'and') stem = '+';
    const next = tokens[i + 1]?.[0] ?? '';
    const isPronoun = lower === 'her' && /^(and|then|to|for|if|when|until)$/i.test(next);
    if (!isInName && !isPronoun && ARTICLES.test(lower) && /^[\p{L}\d]/u.test(next)) article = typed;
    else if (last?.stem === 'no' && (lower === 'one' || lower === 'longer'))
      Object.assign(last, { text: `${last.text} ${typed}`, stem: lower === 'one' ? stemOf('nobody') : 'not' });
    else if (/^[2-9]0$/.test(last?.stem ?? '') && /^[1-9]$/.test(stem) && !/\d/.test(last!.text + typed))
      Object.assign(last!, { text: `${last!.text} ${typed}`, stem: last!.stem[0] + stem });
    else if (!FILLERS.test(lower) || (isKept(lower) && (typed[0] === 'W' || !last || is(last, 'if|then|and')))) {
      const gap = last?.line === line ? plain.slice(last.column - 1 + last.text.length, index) : ' ';
      words.push({
        text: typed,
        lower,
        stem,
        article,
        joint: /^[-_./]?$/.test(gap) ? gap : undefined,
        line,
        column: index + 1,
      });
      article = undefined;
    }
  });
  return words;
}

export const keyOf = (words: Words): string => words.map(({ stem }) => stem).join(' ');

/** The same for the ways of writing one label. */
export const labelKey = (label: string): string => keyOf(wordsOf(label));

/** A word that was not typed, at the place of one that was. */
export const implied = ({ line, column }: Word, text: string): Word => ({
  text,
  lower: text,
  stem: text,
  line,
  column,
});

/** Words as they were typed, near enough. */
export const quote = (words: Words): string =>
  words
    .map(({ article, text, joint }, i) => (i === 0 ? '' : (joint ?? ' ')) + (article ? `${article} ${text}` : text))
    .join('')
    .replaceAll('( ', '(');

const patterns = new Map<string, string[][]>();

/** What follows the first of some phrases, written `like this|or this`, that the words begin with. */
export function after(words: Words, phrases: string): Words | undefined {
  if (!patterns.has(phrases))
    patterns.set(
      phrases,
      phrases.split('|').map((phrase) => phrase.split(' ').map(stemOf)),
    );
  const found = patterns.get(phrases)!.find((stems) => stems.every((stem, i) => words[i]?.stem === stem));
  return found && words.slice(found.length);
}

export const is = (word: Word | undefined, choices: string): boolean => !!word && !!after([word], choices);

/** Whether the words are one of the phrases and no more. */
export const isJust = (words: Words, phrases: string): boolean => after(words, phrases)?.length === 0;

export function skip(words: Words, phrases: string): Words {
  const rest = after(words, phrases);
  return rest ? skip(rest, phrases) : words;
}

export const without = (words: Words, choices: string): Words => words.filter((word) => !is(word, choices));

/** The words on both sides of the first of some phrases that stands outside any brackets. */
export function around(words: Words, phrases: string, from = 0): [before: Words, after: Words] | undefined {
  for (let i = 0, depth = 0; i < words.length; i++) {
    const rest = depth === 0 && i >= from && after(words.slice(i), phrases);
    if (rest) return [words.slice(0, i), rest];
    depth += depthChange(words[i]);
  }
  return undefined;
}

export const depthChange = ({ stem }: Word): number => (stem === '(' ? 1 : stem === ')' ? -1 : 0);

export const numberOf = (word: Word | undefined): number | undefined =>
  word && /^-?[\d.]*\d$/.test(word.stem) ? Number(word.stem) : undefined;

export interface Time {
  /** Since midnight, if it is on the clock. */
  seconds: number;
  isClock?: boolean;
  rest: Words;
}

const unitOf = (word: Word | undefined): number | undefined => {
  const read = word && /^\D/.test(word.lower) ? readQuantity(`1 ${word.lower}`) : undefined;
  return read?.dimension === 'time' ? read.value : undefined;
};

/** Reads `15`, `2 min 30 s`, `a minute`, `08:30` or `3 pm` from the start of the words. A bare number is seconds. */
export function timeAt(words: Words): Time | undefined {
  const [first, second] = words;
  if (!first) return undefined;
  const half = is(second, 'am|pm') && second.lower.endsWith('m') ? second.lower : '';
  const onTheHour = after(words.slice(1), 'o clock');
  const clock = readClock(
    (half || onTheHour) && !first.text.includes(':') ? `${first.stem}:00${half}` : first.text + half,
  );
  if (clock !== undefined) return { seconds: clock, isClock: true, rest: onTheHour ?? words.slice(half ? 2 : 1) };
  const count = is(first, 'half') ? 0.5 : numberOf(first);
  const unit = unitOf(count === undefined ? first : second);
  if ((count ?? unit ?? -1) < 0) return undefined;
  const rest = words.slice(count !== undefined && unit ? 2 : 1);
  const more = skip(rest, 'and');
  const smaller = unit && numberOf(more[0]) !== undefined && (unitOf(more[1]) ?? unit) < unit && timeAt(more);
  const seconds = (count ?? 1) * (unit ?? 1);
  return smaller ? { seconds: seconds + smaller.seconds, rest: smaller.rest } : { seconds, rest };
}

/** Splits off a time that ends the words, with the phrase that leads to it. */
export function timeEnding(words: Words, phrases: string): Time | undefined {
  for (let i = Math.max(words.length - 7, 1); i < words.length; i++) {
    const time = timeAt(after(words.slice(i), phrases) ?? []);
    if (time?.rest.length === 0) return { ...time, rest: words.slice(0, i) };
  }
  return undefined;
}
