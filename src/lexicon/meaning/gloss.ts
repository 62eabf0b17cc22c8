// What a definition says: the words that describe the thing, and the verbs for its use.
import pluralize from 'pluralize';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { wordSet } from '../words/asset-name.ts';
import type { PartOfSpeech, Synset, WordNet } from '../words/wordnet.ts';

/** Words that hold a definition together and describe nothing. */
const FILLERS = wordSet(
  'a an the any some one two three four more most many much several various other another such same its his her their ' +
    'your you it they of for with without in on at by to from into onto over under up down out off through between ' +
    'as or and but not no than that which who where when while so is are was be been being has have having can may ' +
    'used use using usually often especially typically chiefly sometimes very made designed intended consisting ' +
    'consists containing kind type form piece part thing things something someone person people way etc each all ' +
    'about around above like resembling similar particular certain trade name trademark',
);
/** Verbs that say nothing without their object. */
const LIGHT_VERBS = wordSet('be have do make get give take use put go come become consist provide serve form resemble');

const PURPOSES = [
  /\b(?:for|used in) (?<verbs>\w+ing(?: (?:or|and) \w+ing)*)\b/g,
  /\b(?:used|designed|made|intended|serves|serving) to (?<verbs>\w+(?: (?:or|and) \w+)*)/g,
  /\b(?:that|which) (?<verbs>\w+s(?: (?:or|and) \w+s)*)\b/g,
  /\b(?:can be|which (?:\w+ ){1,3}(?:is|are)|where (?:\w+ ){1,3}(?:is|are)) (?<verbs>\w+ed(?: (?:or|and) \w+ed)*)\b/g,
  /\b(?:you|people) (?:can |go to )?(?<verbs>\w+)/g,
];

export class GlossReader {
  constructor(private readonly wordnet: WordNet) {}

  /** How often a lemma was met as this part of speech, plus one; 0 if it is not one. */
  frequency(lemma: string, pos: PartOfSpeech): number {
    const senses = this.wordnet.synsets(lemma, pos).flatMap(({ senses }) => senses);
    return senses.reduce((sum, sense) => sum + (sense.lemma === lemma ? sense.count : 0), Math.min(senses.length, 1));
  }

  /** The plain form of a regular verb: "cut" for "cutting", and "bake" for "baked". */
  readonly verbOf = remembering((word: string): string | undefined => {
    const stem = word.replace(/(?<=..)(?:ing|ed|es|s)$/, '');
    const forms =
      stem === word ? [word] : [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y'), word];
    const verbs = [...new Set(forms)].filter((form) => this.wordnet.synsets(form, 'v').length > 0);
    return verbs.length > 1 ? verbs.sort((a, b) => this.frequency(b, 'v') - this.frequency(a, 'v'))[0] : verbs[0];
  });

  private readonly isAdjective = remembering((word: string): boolean => {
    return this.wordnet.synsets(word, 'a').length > 0 && 2 * this.frequency(word, 'a') >= this.frequency(word, 'n');
  });

  private readonly describing = remembering((word: string): string | undefined => {
    if (this.wordnet.synsets(word, 'a').length > 0) return word;
    return [pluralize.singular(word), word].find((form) => this.wordnet.synsets(form).length > 0);
  });

  /** The adjectives that open the definition, which also hold for what lies below: "a long seat". */
  adjectives({ gloss }: Synset): string[] {
    const words = (/^[a-z -]+/i.exec(gloss)?.[0] ?? '').toLowerCase().split(' ').slice(0, 6);
    const opening = words.slice(words.findIndex((word) => !FILLERS.has(word)));
    return opening.slice(
      0,
      Math.max(
        opening.findIndex((word) => FILLERS.has(word) || !this.isAdjective(word)),
        0,
      ),
    );
  }

  /** Its nouns and adjectives, but for those in brackets and those that it denies. */
  descriptors({ gloss }: Synset): string[] {
    const plain = gloss.toLowerCase().replace(/\(.*?\)|\b(?:without|not|no|lacking)\b[^;]*/g, ' ');
    const words = plain.match(/[a-z][a-z-]{2,}/g) ?? [];
    return words.flatMap((word) => (FILLERS.has(word) ? [] : (this.describing(word) ?? [])));
  }

  purposes({ gloss }: Synset): string[] {
    const phrases = PURPOSES.flatMap((pattern) => [...gloss.matchAll(pattern)].map(({ groups }) => groups!.verbs));
    const words = phrases.flatMap((phrase) => phrase.split(/ (?:or|and) /)).filter((word) => !FILLERS.has(word));
    return words.flatMap((word) => this.verbOf(word) ?? []).filter((verb) => !LIGHT_VERBS.has(verb));
  }

  /** The verbs that the noun comes from or gives, where they name its use: a toaster toasts, and one saws with a saw. */
  derivedVerbs(synset: Synset): { verb: string; sense: Synset }[] {
    return synset.pointers.flatMap(({ relation, target, from, to }) => {
      const sense = relation === 'derivation' && target.startsWith('v') && from >= 0 && this.wordnet.synset(target);
      if (!sense) return [];
      const [noun, verb] = [synset.words[from].toLowerCase(), sense.words[to].toLowerCase()];
      const isTool =
        noun !== verb ? /[eo]r$/.test(noun) && noun.length > verb.length : /\b(with|using)\b/.test(sense.gloss);
      return isTool && !/^(provide|furnish|supply|equip)/.test(sense.gloss) && !verb.includes('_')
        ? [{ verb, sense }]
        : [];
    });
  }
}
