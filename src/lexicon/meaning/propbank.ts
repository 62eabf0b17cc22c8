// PropBank describes each verb's roles in words, such as "clothing" for what is worn. Those words name classes of things.
import { addTo, remembering } from '../../engine/core/numeric/maps.ts';
import type { Synset, WordNet } from '../words/wordnet.ts';
import type { GlossReader } from './gloss.ts';

/** A verb's first roleset, then the roles of the thing acted on and of the instrument. The package's file is regular. */
const ROLESET = /<roleset id="([a-z]+)\.01".*?<\/roleset>/gs;
const ROLE = /<role descr="([^"]*)" f="(?:ppt|mnr)"/g;
/** Tagged uses, below which a verb is too rare to be worth an action. */
const COMMON = 5;

export class PropBank {
  private readonly verbsByNoun = new Map<string, string[]>();

  constructor(
    xml: string,
    private readonly wordnet: WordNet,
    private readonly reader: GlossReader,
  ) {
    for (const [roleset, verb] of xml.matchAll(ROLESET)) {
      const fillers = [...roleset.matchAll(ROLE)].flatMap(([, role]) => role.split(/ or |[,/()]/));
      for (const filler of fillers) addTo(this.verbsByNoun, filler.trim().replaceAll(' ', '_'), verb);
    }
  }

  /** A role's word is taken in its commonest sense only. */
  readonly verbsFor = remembering((synset: Synset): string[] => {
    const nouns = synset.senses.filter(
      ({ lemma }) => this.verbsByNoun.has(lemma) && this.wordnet.synsets(lemma)[0] === synset,
    );
    const verbs = nouns.flatMap(({ lemma }) => this.verbsByNoun.get(lemma)!);
    return verbs.filter((verb) => this.reader.frequency(verb, 'v') >= COMMON);
  });
}
