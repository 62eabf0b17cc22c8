// The words in a name such as `SM_VendingMachine_02_LOD1`.

export interface NameWord {
  /** In lower case, without accents. */
  text: string;
  /** A lone letter, or a few capitals at the start of an asset's name: most likely a studio's prefix. */
  isTag: boolean;
  /** Comes after the serial number, a bracket, a comma or a preposition, so it describes the thing. */
  isAside: boolean;
  /** Follows the word before it with nothing between, as in `DeskChair`. */
  isJoined: boolean;
}

export const wordSet = (words: string): Set<string> => new Set(words.split(' '));

/** What modelling tools and naming conventions add, which says nothing of the thing. */
const TOOL_WORDS = wordSet(
  'sm sk skm bp pf pre mi mdl geo grp obj fbx glb gltf env lod ucx ubx lp hp prefab prop props mesh static staticmesh ' +
    'model asset poly lowpoly highpoly collider collision clone copy instance inst variant var version ver final',
);
const PREPOSITIONS = wordSet('of for with without in on at by near to from under behind beside');
/** Before "of", these only count what follows: a pile of books. */
const AMOUNTS = wordSet('pile stack heap row line set pair group cluster bunch bank piece slice loaf');
/** Their "in" or "on" starts no aside: a walk-in fridge. */
const PHRASAL = wordSet('built walk check drive sign plug ride clip');
const ARTICLES = wordSet('the an');

export const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

/** Written as people write, and not as files are named. */
export const isProse = (name: string): boolean => !/_|\p{Ll}\p{Lu}/u.test(name);

/** A run of capitals ends before the one that starts a word, unless that word is only a plural's s. */
const PIECES = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+|[(,[]/gu;

export function wordsOfName(name: string): NameWord[] {
  const plain = withoutAccents(name)
    .replace(/['’]/g, '')
    .replace(/(?<=^|[^\p{L}])(?:\p{L}\.){2,}/gu, (initials) => initials.replaceAll('.', '') + ' ')
    .replace(/\b[23]D\b|(?<=\d)(?:st|nd|rd|th|[cm]m)(?!\p{Ll})/gu, ' ');
  const pieces = [...plain.matchAll(PIECES)];
  const mayHavePrefix = !isProse(name) && /\p{Ll}{3}/u.test(plain);
  const words: NameWord[] = [];
  let [isAside, hasStarted] = [false, false];
  for (const { 0: piece, index } of pieces) {
    const [text, last] = [piece.toLowerCase(), words.at(-1)?.text ?? ''];
    if (!/\p{L}/u.test(text)) isAside ||= hasStarted;
    else if (text === 'of' && !isAside && AMOUNTS.has(last)) {
      words.pop();
      hasStarted = false;
    } else if (!TOOL_WORDS.has(text) && !ARTICLES.has(text)) {
      const isTag =
        text.length === 1 || (mayHavePrefix && !hasStarted && text.length <= 4 && piece === piece.toUpperCase());
      isAside ||= hasStarted && PREPOSITIONS.has(text) && !(PHRASAL.has(last) && /^[io]n$/.test(text));
      words.push({ text, isTag, isAside, isJoined: /\p{L}/u.test(plain[index - 1] ?? '') });
      hasStarted ||= !isTag;
    }
  }
  if (words.length > 0) return words;
  // A thing may be called just "model" or "mesh".
  const only = pieces.findLast(([piece]) => /^\p{L}{4}/u.test(piece))?.[0];
  return only ? [{ text: only.toLowerCase(), isTag: false, isAside: false, isJoined: false }] : [];
}
